"""The form in which the solver's two ranges are edited.

A range can be too long for an address as it is typed, so the form is posted. That stores nothing:
it leads back to the board, with the ranges in its address.
"""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt

from coach.calculator import read_field
from coach.web.calculator import LONGEST_ADDRESS
from core.limits import Cost, serves
from game.analysis.address import query_of
from game.analysis.solver_choices import for_an_address
from holdem.cards import parse_cards
from holdem.errors import BadRange, PokerError

_ROOM_TO_GO_ON = 100  # characters, for the moves and choices that come after


class RangeField(NamedTuple):
    key: str
    label: str
    text: str
    unedited: str  # the text of the range that the line left


@csrf_exempt
@serves(post=Cost.CALCULATION)
def edit_ranges(request: HttpRequest) -> HttpResponse:
    form, edits = request.POST, {}
    back, board_text = form.get("back", ""), form.get("board", "")
    if not (back.startswith("/") and "?" in back and url_has_allowed_host_and_scheme(back, None)):
        return redirect("board")
    columns = (form.getlist(name)[:2] for name in RangeField._fields)
    fields = [RangeField(*each) for each in zip(*columns, strict=False)]
    try:
        board = parse_cards(board_text)
        for key, label, text, unedited in fields:
            if text.strip() not in ("", unedited):
                edits[key] = read_field(label, lambda text: for_an_address(text, board), text)
        path, _, query = back.partition("?")  # An address that lacks its last field has been cut.
        address = f"{path}?{query_of(edits)}{'&' * bool(edits)}{query}"
        if len(address) > LONGEST_ADDRESS - _ROOM_TO_GO_ON:
            raise BadRange("These ranges are too long for this hand's address. Simplify one.")
    except PokerError as error:
        editor: dict[str, Any] = {"back": back, "board": board_text, "fields": fields}
        context = {"error": str(error), "editor": editor}
        return render(request, "analysis/ranges.html", context, status=400)
    return redirect(address)
