"""Sending less: text is compressed, and the browser keeps static files and posted pages."""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

_Handler = Callable[[HttpRequest], HttpResponseBase]
_VERSIONED = re.compile(rf"{settings.STATIC_URL}v-(\w+)/")
_FOR_EVER = "public, max-age=31536000, immutable"


class CompressText(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "image/svg"))
        if not is_text or "Content-Range" in response:
            return response
        return super().process_response(request, response)


def keep_posted_pages(get_response: _Handler) -> _Handler:
    """Back to a page that answered a form is the browser's own error, unless it could keep a copy.

    No cache between it and the server keeps the answer to a post.
    """

    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.method == "POST" and response.status_code in (200, 400):
            for header in ("Cache-Control", "Expires", "Vary"):
                del response[header]
        return response

    return handle


@cache
def static_version() -> str:
    """One hash of every static file, so that scripts can import each other by relative paths."""
    found = (storage.path(name) for each in get_finders() for name, storage in each.list([]))
    return sha256(b"".join(Path(path).read_bytes() for path in sorted(found))).hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"v-{static_version()}/{name}")


def versioned_static(get_response: _Handler) -> _Handler:
    """A page from before an upgrade gets today's files, but the browser does not keep them."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        if not (version := _VERSIONED.match(request.path_info)):
            return get_response(request)
        request.path_info = settings.STATIC_URL + request.path_info[version.end() :]
        response = get_response(request)
        if version[1] == static_version() and response.status_code < 400:
            response["Cache-Control"] = _FOR_EVER
        return response

    return handle
