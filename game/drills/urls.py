from django.urls import include, path

from game.drills import lists, practice, views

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
    path("drills/list/", lists.following, name="drill-list"),
    path("drills/list/<int:decision_id>/", lists.decision, name="listed-decision"),
    path("drills/situations/<slug:theme>/", practice.drill, name="situation"),
    path("drills/<slug:drill>/", views.quiz, name="quiz"),
    path("spots/<slug:theme>/<str:token>/", include(_spot)),
]
