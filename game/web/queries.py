"""Reading what an address asks for. Nonsense is ignored, as a stale bookmark should be."""

from django.http import HttpRequest


def number_in(request: HttpRequest, name: str, default: int = 0) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else default
