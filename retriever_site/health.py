"""`/healthz`, and the guard on a damaged database."""

import sqlite3
from collections.abc import Callable
from shutil import disk_usage
from time import time

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from retriever_site import damage, sqlite
from retriever_site.errors import database_is_damaged
from retriever_site.limits import count_request

_LEAST_FREE_BYTES = 2**20  # a probe's own write can fit where a click's does not
_Handler = Callable[[HttpRequest], HttpResponse]


def answer_probes(get_response: _Handler) -> _Handler:
    """It comes before all else, since a probe has no host name and no HTTPS."""

    def handle(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return get_response(request)
        fault = _fault()
        text, status = (f"{fault}\n", 503) if fault else ("ok\n", 200)
        return HttpResponse(text, "text/plain", status, headers={"Cache-Control": "no-store"})

    return handle


def protect_damaged_database(get_response: _Handler) -> _Handler:
    """Pages may still be read. What was stored now could spread the damage, and would be lost."""

    def handle(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and damage.is_known():
            return database_is_damaged()
        return get_response(request)

    return handle


def is_disk_full() -> bool:
    folder = sqlite.database_file().parent
    is_here = connection.vendor == "sqlite" and folder.is_dir()
    return is_here and disk_usage(folder).free < _LEAST_FREE_BYTES


def _fault() -> str:
    if is_disk_full():
        return "The database's disk is full."
    try:
        if not damage.look():
            count_request("probes", "", int(time() // 60))
            return ""
    except (Error, sqlite3.Error) as error:
        if not damage.is_shown_by(error):
            return "The database does not answer, or cannot be written to."
    return "The database is damaged."
