from django.urls import path

from coach.web import calculator
from coach.web.how_it_works import how_it_works

urlpatterns = [
    path("how-it-works/", how_it_works, name="how"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("calculator/paint/", calculator.paint, name="paint"),
]
