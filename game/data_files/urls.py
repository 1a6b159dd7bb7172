from django.urls import path

from game.data_files import views

urlpatterns = [
    path("data/", views.index, name="data"),
    path("data/download/", views.download, name="download-data"),
    path("data/load/", views.load, name="load-data"),
    path("data/delete/", views.delete, name="delete-data"),
    path("data/link/replace/", views.replace_link, name="replace-link"),
    path("data/link/saved/", views.mark_saved, name="link-saved"),
    path("data/forget/", views.forget, name="forget-history"),
    path("me/<str:key>/", views.open_link, name="private-link"),
]
