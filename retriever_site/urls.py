from django.urls import include, path

handler400 = "retriever_site.errors.bad_request"
handler500 = "retriever_site.errors.server_error"

urlpatterns = [
    path("", include("game.web.urls")),
    path("clubs/", include("game.clubs.web.urls")),
    path("", include("coach.web.urls")),
]
