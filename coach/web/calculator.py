"""The calculator page, and its addresses.

A question is written in the first of these forms that fits a request line.

1. As it was typed.
2. The same, compressed.
3. Compressed, with each long range as its 1,326 weights, since their order names the holdings.
4. That after a #, which a browser does not send. The page's script posts it.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode, urlsafe_base64_decode, urlsafe_base64_encode
from django.views.decorators.csrf import csrf_exempt

from coach.calculator import EquityQuestion, answer_within_limit, by_next_card, question_about
from core.limits import Cost, serves
from holdem.cards import DECK, Card, Cards, suit_of
from holdem.equity import Estimate, Showing, Spot
from holdem.equity.calculate import DEALS
from holdem.errors import PokerError
from holdem.hand_names import make_up, name_hand
from holdem.holdings import (
    CELL_OF,
    CELL_SIZES,
    CELLS,
    COUNT,
    Range,
    avoiding,
    cards_of,
    cell_totals,
)
from holdem.notation import LONGEST, parse_range, range_text
from holdem.rules import MOST_SEATS

_SUIT_ROWS = [[card for card in reversed(DECK) if suit_of(card) == suit] for suit in (3, 2, 1, 0)]
_EXAMPLES = {
    "A big draw against a strong range": EquityQuestion(("AhKh", "QQ+,AQs,77"), "Qh 7h 2c"),
    "Eights against a random hand": EquityQuestion(("8h8d", "random"), "Ac Kd 2s 9h 4c"),
    "Three ranges before the flop": EquityQuestion(("TT+,AK", "15%", "22-99,T9s-54s,AJo:0.5")),
}

LONGEST_ADDRESS = 4_000  # gunicorn refuses a request line past 4,094 bytes
_LONGEST_READABLE = 500
_LONGEST_KEPT = 2_000  # a range's text is shorter than its weights up to about here
_LONGEST_UNPACKED = 3 * MOST_SEATS * LONGEST + 1_000  # with every character escaped
_WEIGHTS = "weights:"  # which starts no range
_DAMAGED = "This address was cut short or changed. Copy the whole of it."


@csrf_exempt  # A post changes nothing: it is only for text that is too long for an address.
@serves(get=Cost.CALCULATION, post=Cost.CALCULATION)
def calculator(request: HttpRequest) -> HttpResponse:
    question, context = EquityQuestion(()), dict[str, Any]()
    try:
        question = question_in(request.POST or request.GET)
        if request.POST or request.GET:
            spot = question.spot(skip_blanks=True)  # first, so that an error names the right field
            filled = replace(question, players=tuple(filter(str.strip, question.players)))
            address = address_of(filled)
            is_long = len(address) > LONGEST_ADDRESS
            if request.POST and not is_long:
                return redirect(address + "#answer")
            question, context = filled, _answer(filled, spot)
            context |= {"address": request.build_absolute_uri(address), "is_long": is_long}
    except PokerError as error:
        context["error"] = str(error)
    if request.POST:
        context["posted_address"] = context.get("address") or address_as_typed(question)
    players = [*question.players, *[""] * (MOST_SEATS - len(question.players))]
    context |= {
        "question": question,
        "players": players,
        "shown": max([2, *(n for n, text in enumerate(question.players, 1) if text.strip())]),
        "examples": {about: address_of(example) for about, example in _EXAMPLES.items()},
    }
    status = 400 if "error" in context else 200
    return render(request, "coach/calculator.html", context, status=status)


@csrf_exempt
@serves(post=Cost.FREE)
def paint(request: HttpRequest) -> JsonResponse:
    """Give some starting hands a weight. The grid asks here so that there is only one parser."""
    text = request.POST.get("range", "")
    try:
        weights = parse_range(text) if text.strip() else np.zeros(COUNT)
        weight = float(request.POST.get("weight", 1))
        cells = [CELLS[hand] for hand in request.POST.getlist("hand")]
    except PokerError as error:
        return JsonResponse({"error": str(error)})
    except (KeyError, ValueError):
        return JsonResponse({"error": "That is not a starting hand and a weight."}, status=400)
    if cells:
        weights[np.isin(CELL_OF, cells)] = weight if 0 < weight <= 1 else 0
        text = range_text(weights)
    shares = (cell_totals(weights) / CELL_SIZES).tolist()
    return JsonResponse({"range": text, "cells": shares, "combos": float(weights.sum())})


def _answer(question: EquityQuestion, spot: Spot) -> dict[str, Any]:
    equity, next_cards = answer_within_limit(spot), by_next_card(spot)
    possible, players = avoiding(set(DECK) - set(spot.deck.tolist())), []
    for number, (weights, showing) in enumerate(zip(spot.ranges, equity.players, strict=True)):
        combos = int(np.count_nonzero(weights))
        hole = cards_of(int(weights.argmax())) if combos == 1 else ()
        players.append(
            {
                "text": question.players[number],
                "showing": showing,
                "combos": combos,
                "hole": hole,
                "hand_name": name_hand(hole, spot.board) if hole else "",
                "weights": weights,
                "make_up": make_up(weights, spot.board) if spot.board and not hole else {},
                "next_cards": _next_cards(next_cards, number, showing.equity) if next_cards else [],
            }
        )
    return {
        "equity": equity,
        "board": spot.board,
        "results": players,
        "possible": possible,
        "was_limited": equity.method == "sampled" and equity.showdowns < DEALS,
        "next_band": max(
            (each.equity for row in next_cards.values() for each in row),
            key=lambda estimate: estimate.band,
            default=None,
        ),
    }


def _next_cards(
    showings: dict[Card, tuple[Showing, ...]], player: int, now: Estimate
) -> list[list[dict[str, Any]]]:
    def cell(card: Card) -> dict[str, Any]:
        if card not in showings:
            return {"card": card}
        after = showings[card][player].equity
        change = after.value - now.value
        steps = sum(abs(change) - after.band > step for step in (0.02, 0.1, 0.25))
        return {"card": card, "equity": after, "shade": f"{'up' if change > 0 else 'down'}-{steps}"}

    return [[cell(card) for card in row] for row in _SUIT_ROWS]


def address_as_typed(question: EquityQuestion) -> str:
    cards = [pair for pair in (("board", question.board), ("dead", question.dead)) if pair[1]]
    query = urlencode([*(("p", text) for text in question.players), *cards])
    query = query.replace("%2C", ",").replace("%3A", ":")
    if len(query) > _LONGEST_READABLE:
        query = "packed=" + urlsafe_base64_encode(zlib.compress(query.encode(), 9))
    address = f"{reverse('calculator')}?{query}"
    return address if len(address) <= LONGEST_ADDRESS else address.replace("?", "#")


def address_of(question: EquityQuestion) -> str:
    """For a question whose ranges can be read."""
    address = address_as_typed(question)
    if len(address) <= LONGEST_ADDRESS:
        return address
    players = (
        _as_weights(text) if len(text) > _LONGEST_KEPT else text for text in question.players
    )
    return min(address, address_as_typed(replace(question, players=tuple(players))), key=len)


def address_of_spot(hole: Cards, ranges: Sequence[Range], board: Cards) -> str:
    """With the ranges as exact as will fit."""
    for longest in (8_000, 4_000, 2_500, 1_500, 700):
        address = address_as_typed(question_about(hole, ranges, board, longest))
        if len(address) <= LONGEST_ADDRESS:
            break
    return address


def question_in(query: QueryDict) -> EquityQuestion:
    if packed := query.get("packed"):
        try:
            unpacker = zlib.decompressobj()
            text = unpacker.decompress(urlsafe_base64_decode(packed), _LONGEST_UNPACKED).decode()
        except (ValueError, zlib.error):
            text = ""
        if not text or not unpacker.eof or text.count("&") > 100:
            raise PokerError(_DAMAGED)
        query = QueryDict(text)
    texts = query.getlist("p")
    players = [*map(_as_text, texts[:MOST_SEATS]), *texts[MOST_SEATS:]]
    return EquityQuestion(tuple(players), query.get("board", ""), query.get("dead", ""))


def _as_weights(text: str) -> str:
    numbers = (repr(weight).removesuffix(".0") for weight in parse_range(text).tolist())
    return _WEIGHTS + ",".join(numbers).replace(",0.", ",.")


def _as_text(text: str) -> str:
    if not text.startswith(_WEIGHTS):
        return text
    try:
        weights = np.array(text.removeprefix(_WEIGHTS).split(","), np.float64).reshape(COUNT)
    except ValueError:
        raise PokerError(_DAMAGED) from None
    return range_text(weights)  # which is then read, and so checked, like any other
