from django.urls import path

from game.sharing import views

urlpatterns = [
    path("replay/", views.paste, name="paste-link"),
    path("replay/<str:token>/", views.replay, name="replay"),
    path("replay/<str:token>/hand/", views.linked_hand, name="linked-hand"),
    path("replay/<str:token>/grade/", views.grade, name="grade-link"),
    path("replay/<str:token>/play/", views.play_cards, name="challenge"),
    path("sessions/<uuid:session_id>/share/", views.share, name="share"),
    path("sessions/<uuid:session_id>/compare/", views.compare, name="compare"),
]
