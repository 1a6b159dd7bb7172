from django.urls import include, path

urlpatterns = [
    path("", include("game.web.urls")),
    path("clubs/", include("game.clubs.web.urls")),
    path("", include("coach.web.urls")),
]
