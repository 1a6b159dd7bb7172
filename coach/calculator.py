"""The calculator's questions and answers, for the page and for the `equity` command."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from holdem.cards import Card, Cards, cards_text, parse_cards
from holdem.equity import Equity, Showing, Spot, calculate
from holdem.equity.calculate import COUNT_UP_TO, DEALS, count, sample
from holdem.equity.counter import ShowdownCounter
from holdem.equity.sampler import Sampler
from holdem.equity.spot import check_players
from holdem.errors import ImpossibleDeal, PokerError
from holdem.holdings import Range
from holdem.notation import fitted_text, parse_range
from holdem.rules import MOST_SEATS

_Parsed = TypeVar("_Parsed")

# What a page may spend, in steps of `Sampler.steps_per_deal`. It is about 2 s, all told.
_STEPS_FOR_THE_SPOT = 160_000_000
_STEPS_FOR_A_CARD = 1_500_000
_DEALS_FOR_A_CARD = 20_000
_SHOWDOWNS_FOR_A_CARD = 250_000


@dataclass(frozen=True)
class EquityQuestion:
    """As typed."""

    players: tuple[str, ...]
    board: str = ""
    dead: str = ""

    def spot(self, skip_blanks: bool = False) -> Spot:
        typed = {
            f"Player {number}": text
            for number, text in enumerate(self.players, start=1)
            if text.strip() or not skip_blanks
        }
        if len(typed) > MOST_SEATS:  # before reading them, which is work too
            check_players(len(typed))
        ranges = [read_field(name, parse_range, text) for name, text in typed.items()]
        board = read_field("Board", parse_cards, self.board)
        return Spot(ranges, board, read_field("Dead cards", parse_cards, self.dead), list(typed))


def read_field(field: str, parse: Callable[[str], _Parsed], text: str) -> _Parsed:
    try:
        return parse(text)
    except PokerError as error:
        raise type(error)(f"{field}: {error}") from None


def question_about(
    hole: Cards, ranges: Sequence[Range], board: Cards, longest: int
) -> EquityQuestion:
    """A spot from the table, with each range cut down to `longest` characters if it can be."""
    texts = (fitted_text(weights, hole + board, longest) for weights in ranges)
    return EquityQuestion((cards_text(hole), *texts), cards_text(board, " "))


def as_json(question: EquityQuestion, spot: Spot, equity: Equity) -> dict[str, Any]:
    players = [
        {
            "range": text,
            "combos": int(np.count_nonzero(weights)),
            "equity": showing.equity.value,
            "win": showing.win.value,
            "tie": showing.tie.value,
            "low": showing.equity.low,
            "high": showing.equity.high,
            "win_low": showing.win.low,
            "win_high": showing.win.high,
            "tie_low": showing.tie.low,
            "tie_high": showing.tie.high,
        }
        for text, weights, showing in zip(
            question.players, spot.ranges, equity.players, strict=True
        )
    ]
    return {"method": equity.method, "showdowns": equity.showdowns, "players": players}


def answer_within_limit(spot: Spot) -> Equity:
    """Work is limited by a count, not by the clock, so an address always gives the same figures."""
    affordable = _STEPS_FOR_THE_SPOT // Sampler(spot).steps_per_deal
    if affordable >= DEALS or ShowdownCounter(spot).showdowns(COUNT_UP_TO):
        return calculate(spot)
    return calculate(spot, samples=affordable // 1000 * 1000)


def by_next_card(spot: Spot) -> dict[Card, tuple[Showing, ...]]:
    """Everyone's showing after each card that can come next, on the flop or the turn."""
    showings = {}
    for card in spot.deck.tolist() if len(spot.board) in (3, 4) else ():
        try:
            after = Spot(spot.ranges, (*spot.board, card), spot.dead)
            sampler, counter = Sampler(after), ShowdownCounter(after)
            if counter.showdowns(_SHOWDOWNS_FOR_A_CARD):
                showings[card] = count(counter).players
            else:
                deals = min(_DEALS_FOR_A_CARD, _STEPS_FOR_A_CARD // sampler.steps_per_deal)
                showings[card] = sample(sampler, deals, seed=card).players
        except ImpossibleDeal:
            continue  # the ranges need this card, so it cannot come
    return showings
