"""An analysis laid out for the coach's panel."""

from typing import Any

import numpy as np

from bots.reads import Reads
from coach.people import read_text
from coach.preflop.groups import GROUP_OF, WORST
from coach.words import formulas
from coach.words.advice import also_fine, reason
from coach.words.disagreement import disagreement
from coach.words.wording import Wording, percent
from holdem.hand_names import make_up
from holdem.holdings import ANY_TWO, CELL_OF, GRID, Range, avoiding
from holdem.rules import RAISE, Seat, View

_PREFLOP_KINDS = ("strong", "pairs", "suited", "offsuit")
_PREFLOP_KIND = np.array(
    [0 if GROUP_OF[hand] <= 3 else {"s": 2, "o": 3}.get(hand[-1], 1) for hand in GRID]
)[CELL_OF]


def panel(wording: Wording) -> dict[str, Any]:
    analysis, chart = wording.analysis, wording.analysis.chart
    bet = analysis.textbook(RAISE).fold_equity if RAISE in analysis.legal else None
    slack = analysis.draw and analysis.draw.slack
    played = min((each.deals for each in analysis.played_out.values()), default=0)
    return {
        "analysis": analysis,
        "action": wording.label(analysis.advice),
        "reason": reason(wording),
        "also_fine": also_fine(wording),
        "pot_odds": formulas.pot_odds(wording) if analysis.odds.to_call else None,
        "behind": len(analysis.view.betting.waiting) - 1,
        "slack": wording.money(slack) if slack else "",
        "big_bet": wording.money(analysis.view.betting.setup.big_bet),
        "values": _values(wording),
        "played_on": played if played < len(analysis.deals.weights) else 0,
        "bet": bet,
        "bet_verb": wording.verb(RAISE) if bet else "",
        "everyone": wording.everyone,
        "ladder": [(n, wording.verb(chart.move_for(n))) for n in range(1, WORST + 1)]
        if chart
        else [],
        "disagreement": disagreement(wording),
        **opponents(analysis.view, analysis.reads, wording.names, bet.folds if bet else {}),
    }


def _values(wording: Wording) -> list[dict[str, Any]]:
    analysis = wording.analysis
    means = [worth.mean for worth in analysis.values.values()]
    left = min(0, *means)
    span = max(0, *means) - left or 1
    return [
        {
            "move": move,
            "label": wording.label(move),
            "is_advice": move is analysis.advice,
            "worth": wording.money(worth.mean or 0, signed=True),
            "band": wording.band(worth),
            "gap": wording.amount(analysis.gap(analysis.best, move))
            if move is not analysis.best
            else "",
            "is_loss": worth.mean < 0,
            "zero": -left / span,  # these three are fractions of the bar's width
            "start": (min(worth.mean, 0) - left) / span,
            "length": abs(worth.mean) / span,
            "formula": formulas.formula(wording, move),
            "rest": formulas.rest_of_street(wording, move),
        }
        for move, worth in analysis.values.items()
    ]


def opponents(
    view: View, reads: Reads, names: tuple[str, ...], folds: dict[Seat, Range]
) -> dict[str, Any]:
    possible = avoiding(view.hole + view.board)
    read: list[dict[str, Any]] = []
    unread: list[dict[str, Any]] = []
    for seat, weights in reads.seen_from(view).items():
        style = reads.styles[seat]
        opponent = {
            "name": names[seat],
            "kind": read_text(style.profile) if style.is_human else style.kind,
            "folds": percent(round(weights @ folds[seat] / weights.sum(), 9))
            if seat in folds
            else "",
        }
        if reads.ranges[seat] is ANY_TWO and not view.board:
            unread.append(opponent)
            continue
        shares = make_up(weights, view.board) if view.board else _preflop_make_up(weights)
        read.append(opponent | {"weights": weights, "possible": possible, "make_up": shares})
    has_people = any(reads.styles[seat].is_human for seat in view.opponents)
    about = {"is_preflop": not view.board, "has_people": has_people}
    return {"opponents": read, "yet_to_act": unread, **about}


def _preflop_make_up(weights: Range) -> dict[str, float]:
    totals = np.bincount(_PREFLOP_KIND, weights, minlength=len(_PREFLOP_KINDS))
    return dict(zip(_PREFLOP_KINDS, (totals / totals.sum()).tolist(), strict=True))
