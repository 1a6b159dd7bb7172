"""An analysis laid out for the coach's panel."""

from typing import Any

import numpy as np

from bots.reads import Reads
from coach.chart import GROUP_OF, WORST
from coach.people import bot_kind, read_text
from coach.what_if import KINDS, against
from coach.words import formulas
from coach.words.advice import how_close, what_it_rests_on
from coach.words.chart import disagreement
from coach.words.plan import plan
from coach.words.reasons import reason_for
from coach.words.wording import Wording, percent
from holdem.hand_names import make_up
from holdem.holdings import ANY_TWO, CELL_OF, GRID, Range, avoiding
from holdem.rules import CALL, RAISE, Seat, Street, View

_NEEDS_NO_OUTS = 0.8  # the chance of being ahead
_PREFLOP_KINDS = ("strong", "pairs", "suited", "offsuit")
_PREFLOP_KIND = np.array(
    [0 if GROUP_OF[hand] <= 3 else {"s": 2, "o": 3}.get(hand[-1], 1) for hand in GRID]
)[CELL_OF]


def panel(wording: Wording, with_others: bool = False) -> dict[str, Any]:
    """`with_others` adds the advice against other kinds of opponent, which takes three analyses."""
    analysis, chart, bet = wording.analysis, wording.analysis.chart, wording.analysis.bet
    street, slack = analysis.view.betting.street, analysis.draw and analysis.draw.slack
    has_outs = Street.PREFLOP < street < Street.RIVER and analysis.standing.ahead < _NEEDS_NO_OUTS
    is_priced, reason = analysis.odds.to_call > 0, reason_for(wording)
    return {
        "analysis": analysis,
        "action": wording.label(analysis.advice),
        "reason": reason.text,
        "reason_name": reason.name,
        "how_close": how_close(wording),
        "plan": plan(wording),
        "rests_on": what_it_rests_on(wording),
        "pot_odds": formulas.pot_odds(wording) if is_priced else None,
        "out_of_reach": formulas.out_of_reach(wording),
        "rake": formulas.about_the_rake(wording),
        "buys_one_card": is_priced
        and street is Street.FLOP
        and CALL in analysis.playout_values.playouts,
        "standing": analysis.standing if has_outs else None,
        "behind": len(analysis.view.betting.waiting) - 1,
        "slack": wording.money(slack) if slack else "",
        "big_bet": wording.money(analysis.view.betting.setup.big_bet),
        "values": _values(wording),
        "bet": bet,
        "bet_verb": wording.verb(RAISE) if bet else "",
        "everyone": wording.everyone,
        "ladder": [(n, wording.verb(chart.move_for(n))) for n in range(1, WORST + 1)]
        if chart
        else [],
        "disagreement": disagreement(wording),
        "others": [_against(wording, kind) for kind in KINDS] if with_others else [],
        **opponents(analysis.view, analysis.reads, wording.names, bet.folds if bet else {}),
    }


def _against(wording: Wording, kind: str) -> dict[str, Any]:
    """It goes by the values under either guide, since the chart never looks at the players."""
    other, advice = against(wording.analysis, kind), wording.analysis.advice
    move = other.playout_values.advice
    gap = other.gap(move, advice)
    return {
        "kind": kind,
        "preset": KINDS[kind],
        "label": wording.label(move),
        "is_same": move is advice,
        "gain": wording.amount(gap) if gap.mean > gap.band else "",
        "equity": other.equity,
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
            "gap": wording.amount(analysis.gap(analysis.highest, move))
            if move is not analysis.highest
            else "",
            "is_loss": worth.mean < 0,
            "zero": -left / span,  # these three are fractions of the bar's width
            "start": (min(worth.mean, 0) - left) / span,
            "length": abs(worth.mean) / span,
            "formula": formulas.formula(wording, move),
            "later": formulas.later_betting(wording, move),
            "usual": percent(analysis.playout_values.chances[move]),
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
            "kind": read_text(style.profile) if style.is_human else bot_kind(style),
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
