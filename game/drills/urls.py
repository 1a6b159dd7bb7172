from django.urls import include, path

from game.drills import spots, views

_spot = [
    path("", spots.show, name="spot"),
    path("next/", spots.following, name="next-spot"),
    path("ahead/", spots.look_ahead, name="look-ahead"),
    path("on/", spots.play_on, name="play-on"),
]
urlpatterns = [
    path("drills/", views.index, name="drills"),
    path("drills/mistakes/", views.next_mistake, name="mistakes"),
    path("drills/mistakes/<int:decision_id>/", views.mistake, name="mistake"),
    path("drills/situations/<slug:theme>/", spots.drill, name="situation"),
    path("drills/<slug:drill>/", views.quiz, name="quiz"),
    path("spots/<slug:theme>/<str:token>/", include(_spot)),
]
