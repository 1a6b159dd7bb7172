"""Responses that the browser saves."""

from collections.abc import Iterable

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from holdem.histories import writable


def attachment(
    parts: Iterable[str] | Iterable[bytes], name: str, content_type: str
) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return StreamingHttpResponse(parts, content_type=content_type, headers=headers)


def history_file(hands: Iterable[str], stem: str, format: str) -> StreamingHttpResponse:
    return attachment(hands, stem + writable()[format].suffix, "text/plain; charset=utf-8")
