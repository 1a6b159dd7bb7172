"""The calculator page."""

from dataclasses import replace
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from coach.calculator import EquityQuestion, answer_within_limit, by_next_card
from coach.web.addresses import LONGEST_ADDRESS, address_as_typed, address_of, question_in
from core.limits import Cost, serves
from holdem.cards import DECK, Card, suit_of
from holdem.equity import Estimate, Showing, Spot
from holdem.equity.calculate import DEALS
from holdem.errors import PokerError
from holdem.hand_names import make_up, name_hand
from holdem.holdings import CELL_OF, CELL_SIZES, CELLS, COUNT, GRID, avoiding, cards_of, cell_totals
from holdem.notation import parse_range, range_text
from holdem.rules import MOST_SEATS

_SUIT_ROWS = [[card for card in reversed(DECK) if suit_of(card) == suit] for suit in (3, 2, 1, 0)]
_EXAMPLES = {
    "A big draw against a strong range": EquityQuestion(("AhKh", "QQ+,AQs,77"), "Qh 7h 2c"),
    "Eights against a random hand": EquityQuestion(("8h8d", "random"), "Ac Kd 2s 9h 4c"),
    "Three ranges before the flop": EquityQuestion(("TT+,AK", "15%", "22-99,T9s-54s,AJo:0.5")),
}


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
        "grid": GRID,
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
