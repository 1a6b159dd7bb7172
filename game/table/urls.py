from django.urls import include, path

from game.table import lobby, opponents, views

_session = [
    path("", views.table, name="table"),
    path("act/", views.act, name="act"),
    path("next/", views.next_hand, name="next-hand"),
    path("mode/", views.set_mode, name="set-mode"),
    path("guide/", views.set_guide, name="set-guide"),
    path("analyze/", views.analyze, name="analyze"),
    path("opponents/", opponents.index, name="table-opponents"),
]
urlpatterns = [
    path("table/", lobby.resume, name="resume"),
    path("play/", lobby.quick_start, name="quick-start"),
    path("setup/", lobby.setup, name="setup"),
    path("setup/measure/<int:chair>/", lobby.measure, name="measure"),
    path("setup/saved/<int:table_id>/delete/", lobby.forget_table, name="forget-table"),
    path("sessions/<uuid:session_id>/", include(_session)),
]
