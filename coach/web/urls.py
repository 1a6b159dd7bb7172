from django.urls import path

from coach.web import calculator, views

urlpatterns = [
    path("how-it-works/", views.how_it_works, name="how"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("calculator/paint/", calculator.paint, name="paint"),
]
