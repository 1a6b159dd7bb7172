"""Seats, and bots' faces, in templates."""

from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from bots.names import face_of

register = template.Library()


@register.simple_tag
def avatar(name: str) -> SafeString:
    return mark_safe(face_of(name))


@register.simple_tag
def draw_seat(seat: dict[str, Any]) -> SafeString:
    return _drawn(tuple((seat | {"cards": tuple(seat["cards"])}).items()))


@lru_cache(maxsize=4096)  # seats are half of the table's markup, and few change with a click
def _drawn(seat: tuple[tuple[str, Any], ...]) -> SafeString:
    return render_to_string("table/_seat.html", {"seat": dict(seat)})
