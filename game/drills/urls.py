from django.urls import include, path

from game.drills import practice, views

_spot = [
    path("", practice.show, name="spot"),
    path("next/", practice.following, name="next-spot"),
    path("ahead/", practice.look_ahead, name="look-ahead"),
    path("on/", practice.play_on, name="play-on"),
]
urlpatterns = [
    path("drills/", views.index, name="drills"),
    path("drills/mistakes/", views.next_mistake, name="mistakes"),
    path("drills/mistakes/<int:decision_id>/", views.mistake, name="mistake"),
    path("drills/situations/<slug:theme>/", practice.drill, name="situation"),
    path("drills/<slug:drill>/", views.quiz, name="quiz"),
    path("spots/<slug:theme>/<str:token>/", include(_spot)),
]
