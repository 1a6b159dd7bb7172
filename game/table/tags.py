"""Seats, bots' faces and the moves so far, in templates."""

from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from msgspec import json

from bots.names import face_of
from game.table.felt import Frame, SeatFrame
from game.table.move_list import move_list
from holdem.rules import View

register = template.Library()

_GAP = "<!-- gap -->"  # No name can hold it, since names are escaped.
_GAPS = SeatFrame(*[mark_safe(_GAP)] * 4)


@register.simple_tag
def avatar(name: str) -> SafeString:
    return mark_safe(face_of(name))


@register.simple_tag
def draw_seat(seat: dict[str, Any]) -> SafeString:
    lasting = seat | {"cards": tuple(seat["cards"]), "now": _GAPS}
    parts, now = _around_the_gaps(tuple(lasting.items())), seat["now"]
    changing = (escape(each) for each in (now.kind, now.stack, now.label, now.bet, ""))
    return mark_safe("".join(part + text for part, text in zip(parts, changing, strict=True)))


@lru_cache(maxsize=2048)  # Seats are half of the table's markup, and little of one changes.
def _around_the_gaps(seat: tuple[tuple[str, Any], ...]) -> list[str]:
    return render_to_string("table/_seat.html", {"seat": dict(seat)}).split(_GAP)


@register.simple_tag
def log_items(log: list[Frame]) -> SafeString:
    items = ((' class="dealt"' * (each.actor is None), escape(each.narration)) for each in log)
    return mark_safe("".join(f"<li{kind}>{text}</li>" for kind, text in items))


@register.simple_tag
def moves_so_far(view: View) -> SafeString:
    return move_list(view.betting, view.board, view.seat)


@register.simple_tag
def animation(frames: list[dict[str, Any]]) -> SafeString:
    """As `json_script` would write it, in a fifth of the time."""
    text = json.encode(frames).decode().replace("<", "\\u003C")
    return mark_safe(f'<script id="script" type="application/json">{text}</script>')
