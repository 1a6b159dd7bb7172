from django.urls import include, path

from game.web import hands, lobby, table

_session = [
    path("", table.table, name="table"),
    path("act/", table.act, name="act"),
    path("next/", table.next_hand, name="next-hand"),
    path("mode/", table.set_mode, name="set-mode"),
    path("hands/<int:number>/<int:turn>/", hands.decision, name="decision"),
    path(
        "hands/<int:number>/<int:turn>/calculator/", hands.in_calculator, name="spot-in-calculator"
    ),
]

urlpatterns = [
    path("", lobby.home, name="home"),
    path("play/", lobby.quick_start, name="quick-start"),
    path("setup/", lobby.setup, name="setup"),
    path("setup/measure/<int:chair>/", lobby.measure, name="measure"),
    path("setup/saved/<int:table_id>/delete/", lobby.forget_table, name="forget-table"),
    path("sessions/<uuid:session_id>/", include(_session)),
]
