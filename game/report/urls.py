from django.urls import path

from game.report import bankroll, views

urlpatterns = [
    path("leaks/", views.leaks, name="leaks"),
    path("regrade/", views.regrade, name="regrade"),
    path("hands/", views.hand_list, name="hands"),
    path("hands/export/", views.export, name="export"),
    path("sessions/", views.session_list, name="sessions"),
    path("sessions/<uuid:session_id>/rename/", views.rename_session, name="rename-session"),
    path("sessions/<uuid:session_id>/delete/", views.delete_session, name="delete-session"),
    path("bankroll/", bankroll.page, name="bankroll"),
]
