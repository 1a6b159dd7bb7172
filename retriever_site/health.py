"""`/healthz`. It comes before all else, since a probe has no host name and no HTTPS."""

from collections.abc import Callable

from django.db import Error
from django.http import HttpRequest, HttpResponse

from game.models import Visitor

_Handler = Callable[[HttpRequest], HttpResponse]


def answer_probes(get_response: _Handler) -> _Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return get_response(request)
        try:
            Visitor.objects.exists()
            text, status = "ok\n", 200
        except Error:
            text, status = "The database does not answer.\n", 503
        return HttpResponse(text, "text/plain", status, headers={"Cache-Control": "no-store"})

    return handle
