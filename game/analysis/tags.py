"""The board in other pages' templates: a link to any decision."""

from typing import Any

from django import template
from django.urls import reverse

from game.analysis.address import framed, query_of, spot_fields
from game.analysis.spots import StudySpot
from game.table.move_list import pips

register = template.Library()
register.filter(pips)


def address_of(spot: StudySpot, page: str = "board", **more: str) -> str:
    """Empty for a line that no address can hold."""
    fields = spot_fields(spot)
    return "" if fields is None else f"{reverse(page)}?{query_of(framed(fields | more))}"


@register.simple_tag(takes_context=True)
def board_address(context: Any, coach: dict[str, Any]) -> str:
    """Of the decision in a panel, unless the page has a better one in `board_url`."""
    own = context.get("board_url")
    return own or address_of(StudySpot.of(coach["analysis"], coach["currency"]))
