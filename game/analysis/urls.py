from django.urls import include, path

from game.analysis import chart, replayer

_hand = [
    path("", replayer.stored_hand, name="replayer"),
    path("delete/", replayer.delete, name="delete-hand"),
    path("<int:turn>/calculator/", replayer.in_calculator, name="spot-in-calculator"),
]
urlpatterns = [
    path("chart/", chart.chart, name="chart"),
    path("sessions/<uuid:session_id>/hands/<int:number>/", include(_hand)),
]
