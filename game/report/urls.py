from django.urls import path

from game.report import bankroll, notes, sessions, views

urlpatterns = [
    path("leaks/", views.leaks, name="leaks"),
    path("regrade/", views.regrade, name="regrade"),
    path("hands/", views.hand_list, name="hands"),
    path("hands/export/", views.export, name="export"),
    path("sessions/", sessions.table, name="sessions"),
    path("sessions/<uuid:session_id>/days/", sessions.days, name="session-days"),
    path("sessions/<uuid:session_id>/rename/", sessions.rename, name="rename-session"),
    path("sessions/<uuid:session_id>/delete/", sessions.delete, name="delete-session"),
    path("sessions/<uuid:session_id>/hands/<int:number>/note/", notes.save, name="save-note"),
    path("bankroll/", bankroll.page, name="bankroll"),
]
