from django.urls import path

from game.course import views

urlpatterns = [
    path("learn/", views.index, name="learn"),
    path("learn/placement/", views.placement, name="placement"),
    path("learn/placement/next/", views.placement_spot, name="placement-spot"),
    path("learn/<slug:name>/", views.lesson, name="lesson"),
    path("learn/<slug:name>/next/", views.practice, name="practice"),
]
