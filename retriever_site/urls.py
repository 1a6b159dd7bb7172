from django.urls import include, path

from game.home import home

handler400 = "retriever_site.errors.bad_request"
handler500 = "retriever_site.errors.server_error"

urlpatterns = [
    path("", home, name="home"),
    path("", include("game.table.urls")),
    path("", include("game.course.urls")),
    path("", include("game.drills.urls")),
    path("", include("game.analysis.urls")),
    path("", include("game.imports.urls")),
    path("", include("game.report.urls")),
    path("", include("game.sharing.urls")),
    path("", include("game.data_files.urls")),
    path("clubs/", include("game.clubs.web.urls")),
    path("", include("coach.web.urls")),
]
