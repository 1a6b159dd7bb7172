from django.urls import URLPattern, URLResolver, include, path

from game.clubs.web import club, managing, results, table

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
    path("seats/", club.hold_seats, name="hold-seats"),
    path("people/", club.people, name="people"),
    path("members/<int:member_id>/credit/", managing.credit, name="credit"),
    path("members/<int:member_id>/correct/", managing.correct, name="correct"),
    path("members/<int:member_id>/own/", managing.hand_on, name="hand-on"),
    path("members/<int:member_id>/role/", managing.appoint, name="appoint"),
    path("members/<int:member_id>/remove/", managing.remove, name="remove"),
    path("results/", results.page, name="results"),
    path("results/csv/", results.night_csv, name="results-csv"),
    path("ledger/csv/", results.ledger_csv, name="ledger-csv"),
    path("hands/", results.export, name="export-hands"),
    path("hands/coach/", results.send_to_coach, name="send-to-coach"),
    path("hands/play-against/", results.play_against, name="play-against"),
    path("bots/", managing.bots, name="bots"),
    path("bots/<int:member_id>/assign/", managing.assign, name="assign"),
    path("bots/<int:member_id>/remove/", managing.remove_bot, name="remove-bot"),
    path("tables/new/", managing.new_table, name="new-table"),
    path("tables/<int:table_id>/", include(_table)),
]

urlpatterns = [
    path("", club.index, name="index"),
    path("join/<slug:key>/", club.join, name="join"),
    path("me/<slug:key>/", club.device, name="device"),
    path("<uuid:club_id>/", include(_club)),
]
