from django.urls import URLPattern, URLResolver, include, path

from game.clubs.web import club, joining, managing, table

app_name = "clubs"

_table = [
    path("", table.page, name="table"),
    path("poll/", table.poll, name="poll"),
    path("sit/", table.sit, name="sit"),
    path("act/", table.act, name="act"),
    path("leave/", table.leave, name="leave"),
    path("sit-out/", table.sit_out, name="sit-out"),
    path("top-up/", table.top_up, name="top-up"),
    path("start/", table.start, name="start"),
    path("say/", table.say, name="say"),
    path("pause/", table.pause, name="pause"),
    path("clock/", table.set_clock, name="clock"),
    path("log/", table.log, name="log"),
    path("close/", managing.close_table, name="close-table"),
]
_club: list[URLPattern | URLResolver] = [
    path("", club.front, name="club"),
    path("invitation/", club.replace_invitation, name="replace-invitation"),
    path("people/", club.people, name="people"),
    path("members/<int:member_id>/credit/", club.credit, name="credit"),
    path("members/<int:member_id>/role/", club.appoint, name="appoint"),
    path("members/<int:member_id>/remove/", club.remove, name="remove"),
    path("results/", club.results, name="results"),
    path("results/csv/", club.results_csv, name="results-csv"),
    path("hands/", club.export, name="export-hands"),
    path("hands/coach/", club.send_to_coach, name="send-to-coach"),
    path("bots/", managing.bots, name="bots"),
    path("bots/<int:member_id>/assign/", managing.assign, name="assign"),
    path("bots/<int:member_id>/remove/", managing.remove_bot, name="remove-bot"),
    path("tables/new/", managing.new_table, name="new-table"),
    path("tables/<int:table_id>/", include(_table)),
]

urlpatterns = [
    path("", joining.index, name="index"),
    path("join/<slug:key>/", joining.join, name="join"),
    path("me/<slug:key>/", joining.device, name="device"),
    path("<uuid:club_id>/", include(_club)),
]
