from django.urls import path

from game.imports import live_views, play_against, views

urlpatterns = [
    path("import/", views.upload, name="import"),
    path("import/live/", live_views.enter, name="live"),
    path("import/<uuid:job_id>/", views.job_page, name="job"),
    path("opponents/", views.people, name="opponents"),
    path(
        "sessions/<uuid:session_id>/play-against/", play_against.play_against, name="play-against"
    ),
    path("sessions/<uuid:session_id>/hands/<int:number>/edit/", live_views.edit, name="edit-live"),
]
