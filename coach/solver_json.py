"""A solution as the JSON of the `solve` command. docs/commands.md describes it."""

from collections.abc import Sequence
from math import isnan
from typing import Any

import numpy as np

from holdem.cards import cards_text
from holdem.equity import Spot, calculate
from holdem.holdings import Range, avoiding, cards_of
from holdem.money import Currency
from holdem.rules import Move
from holdem.solver import Play, Solution, Subgame


def as_json(
    texts: Sequence[str],
    ranges: Sequence[Range],
    subgame: Subgame,
    solution: Solution,
    currency: Currency,
) -> dict[str, Any]:
    board = subgame.board
    showings = calculate(Spot(ranges, board), exact=True).players
    players = zip(texts, ranges, showings, solution.play.values, strict=True)
    return {
        "board": cards_text(board),
        "pot": currency.units(subgame.betting.pot),
        "exploitability": currency.units(solution.exploitability),
        "iterations": solution.iterations,
        "stopped_by": "accuracy" if solution.is_accurate else "iterations",
        "players": [
            {
                "range": text,
                "combos": int(np.count_nonzero(weights[avoiding(board)])),
                "equity": showing.equity.value,
                "value": currency.units(value),
            }
            for text, weights, showing, value in players
        ],
        **_by_line(subgame, solution.play, currency),
    }


def _by_line(subgame: Subgame, play: Play, currency: Currency) -> dict[str, Any]:
    """Only holdings that are in the range at the start, from the highest cards down."""
    found: dict[str, Any] = {"strategy": {}, "values": {}, "weights": {}}
    for line, choice in play.choices.items():
        holdings = np.flatnonzero(choice.policy.any(axis=0))[::-1]
        texts = [cards_text(cards_of(holding)) for holding in holdings.tolist()]
        moves = [move for move in Move if move.letter in choice.letters]
        scale = currency.chips_per_unit
        for key, figures in (("strategy", choice.policy), ("values", choice.values / scale)):
            found[key][line] = {
                text: {m.text: None if isnan(row[m]) else row[m] for m in moves}
                for text, row in zip(texts, figures[:, holdings].T.tolist(), strict=True)
            }
        weights = play.ranges_after(subgame.ranges, line)[choice.player, holdings]
        found["weights"][line] = dict(zip(texts, weights.tolist(), strict=True))
    return found
