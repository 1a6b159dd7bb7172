from django.urls import include, path

from game.analysis import board, chart, exercises, range_editor, replayer

_hand = [
    path("", replayer.stored_hand, name="replayer"),
    path("delete/", replayer.delete, name="delete-hand"),
    path("<int:turn>/calculator/", replayer.in_calculator, name="spot-in-calculator"),
]
urlpatterns = [
    path("analysis/", board.board, name="board"),
    path("analysis/practice/", exercises.practice, name="practice-spot"),
    path("analysis/question/", exercises.sent, name="sent-spot"),
    path("analysis/ranges/", range_editor.edit_ranges, name="edit-ranges"),
    path("chart/", chart.chart, name="chart"),
    path("sessions/<uuid:session_id>/hands/<int:number>/", include(_hand)),
]
