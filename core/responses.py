"""What leaves the site: files that the browser saves, and addresses for someone else."""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header


def attachment(
    parts: Iterable[str] | Iterable[bytes], name: str, content_type: str
) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return StreamingHttpResponse(parts, content_type=content_type, headers=headers)


def _is_loopback(request: HttpRequest) -> bool:
    return request.get_host().startswith(("127.", "localhost", "[::1]"))


def is_local_only(request: HttpRequest) -> bool:
    return _is_loopback(request) and not settings.NETWORK_ADDRESS


def address_for_friends(request: HttpRequest, path: str) -> str:
    """The host plays at 127.0.0.1, which on a friend's phone would be the phone."""
    if settings.NETWORK_ADDRESS and _is_loopback(request):
        return f"{settings.NETWORK_ADDRESS}{path}"
    return request.build_absolute_uri(path)
