"""The app's own error pages. They use no database."""

import re
import sys

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from holdem.errors import NewerVersion
from retriever_site import damage, sqlite

_IS_MISSING = re.compile(f"no such table|{sqlite.MISSING}")
_BAD_REQUESTS: dict[type[Exception], str] = {
    DisallowedHost: "This server does not answer to that name. Add it to ALLOWED_HOSTS.",
    RequestDataTooBig: "That is past the limit of 20 MB for pasted text. Send it as a file.",
    TooManyFilesSent: "That is past the limit of 20,000 files in one upload. Send it in parts.",
}


def problem(status: int, title: str, reason: str) -> HttpResponse:
    page = render_to_string("problem.html", {"title": title, "reason": reason})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = _BAD_REQUESTS.get(
        type(exception), "It could not be understood. Go back, reload the page and try again."
    )
    return problem(400, "That request was refused", reason)


def database_is_damaged() -> HttpResponse:
    reason = (
        "Some of what was stored cannot be read, and nothing more will be stored until it is "
        "mended. Tell whoever runs this server, who must restore it from a backup."
    )
    return problem(503, "The database is damaged", reason)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), NewerVersion):
        return problem(500, "This install needs an upgrade", str(error))
    if damage.is_shown_by(error) or damage.is_known():
        return database_is_damaged()
    if isinstance(error, OperationalError) and _IS_MISSING.search(str(error)):
        reason = (
            "Its file has been moved or deleted, or was never set up. Tell whoever runs this "
            "server, who must put it back or restore a backup."
        )
        return problem(503, "The database is missing", reason)
    if isinstance(error, (OperationalError, InterfaceError)):
        reason = (
            "The database is stopped, busy or out of disk space. Everything that was answered is "
            "saved, and play goes on from there when it is back."
        )
        return problem(503, "The database is not answering", reason)
    reason = "The fault is ours. Every action that was answered is saved, so reload to carry on."
    return problem(500, "Something went wrong", reason)
