"""An analysis laid out for the coach's panel."""

from typing import Any

import numpy as np

from bots.reads import Reads
from coach.chart import GROUP_OF, WORST, chart_applies
from coach.grades import is_close, judge
from coach.people import bot_kind, read_text
from coach.what_if import KINDS, SOUND, against
from coach.words import formulas
from coach.words.adjustment import adjustment, sound_play
from coach.words.advice import how_close, what_it_rests_on
from coach.words.chart import chart_says, disagreement
from coach.words.plan import plan
from coach.words.reasons import reason_for
from coach.words.wording import Wording, percent
from holdem.hand_names import make_up
from holdem.holdings import ANY_TWO, CELL_OF, GRID, Range, avoiding
from holdem.rules import CALL, RAISE, Move, Seat, Street, View

_NEEDS_NO_OUTS = 0.8  # the chance of being ahead
_PREFLOP_KINDS = ("strong", "pairs", "suited", "offsuit")
_PREFLOP_KIND = np.array(
    [0 if GROUP_OF[hand] <= 3 else {"s": 2, "o": 3}.get(hand[-1], 1) for hand in GRID]
)[CELL_OF]


def panel(wording: Wording, with_others: bool = False, is_brief: bool = False) -> dict[str, Any]:
    """`with_others` adds the advice against other kinds of opponent, which takes four analyses.

    `is_brief` leaves the values out of a plain fold, since its advice needs none.
    """
    analysis, bet = wording.analysis, wording.analysis.bet
    betting, slack = analysis.view.betting, analysis.draw and analysis.draw.slack
    street, behind = betting.street, len(betting.waiting) - 1
    has_outs = Street.PREFLOP < street < Street.RIVER and analysis.standing.ahead < _NEEDS_NO_OUTS
    is_priced, reason = analysis.odds.to_call > 0, reason_for(wording)
    has_values = not (is_brief and analysis.is_plain_fold)
    has_chart = analysis.follows_chart or chart_applies(len(betting.stacks), betting.setup.rake)
    chart = analysis.chart if has_chart else None
    return {
        "analysis": analysis,
        "currency": wording.currency,
        "action": wording.label(analysis.advice),
        "is_close": is_close(analysis) and not analysis.is_adjustment,
        "reason": reason.text,
        "reason_name": reason.name,
        "how_close": how_close(wording),
        "sound": sound_play(wording),
        "adjustment": adjustment(wording),
        "plan": plan(wording),
        "rests_on": what_it_rests_on(wording),
        "pot_odds": formulas.pot_odds(wording) if is_priced else None,
        "out_of_reach": formulas.out_of_reach(wording),
        "rake": formulas.about_the_rake(wording),
        "buys_one_card": is_priced and street is Street.FLOP and CALL in analysis.sequels,
        # With players still to act, equity against them all would put even jacks below the price.
        "sets_equity_against_price": bool(street or not behind),
        "standing": analysis.standing if has_outs else None,
        "behind": behind,
        "slack": wording.money(slack) if slack else "",
        "big_bet": wording.money(betting.setup.big_bet),
        "has_values": has_values,
        "values": [
            _sum(wording, move) | (_value(wording, move) if has_values else {})
            for move in analysis.legal
        ],
        "bet": bet,
        "bet_verb": wording.verb(RAISE) if bet else "",
        "everyone": wording.everyone,
        "chart": chart,
        "chart_says": chart_says(chart) if chart else "",
        "ladder": [(n, wording.verb(chart.move_for(n))) for n in range(1, WORST + 1)]
        if chart
        else [],
        "disagreement": disagreement(wording) if chart else "",
        "others": [_against(wording, kind) for kind in KINDS] if with_others else [],
        "against_sound": _worth_against_sound(wording) if with_others else "",
        **_opponents(analysis.view, analysis.reads, wording.names, bet.folds if bet else {}),
    }


def _against(wording: Wording, kind: str) -> dict[str, Any]:
    """It goes by the values under either guide, since the chart never looks at the players."""
    other, advice = against(wording.analysis, kind), wording.analysis.advice
    move = other.move_values.advice
    gap = other.gap(move, advice)
    return {
        "kind": kind,
        "preset": "no habits" if kind == SOUND else KINDS[kind],
        "label": wording.label(move),
        "is_same": move is advice,
        "gain": wording.amount(gap) if gap.mean > gap.band else "",
        "equity": other.equity,
    }


def _worth_against_sound(wording: Wording) -> str:
    """What an adjustment risks if the read is wrong."""
    analysis = wording.analysis
    if not adjustment(wording):
        return ""
    other, advice = against(analysis, SOUND), analysis.advice
    worth, gap = wording.amount(other.values[advice], signed=True), other.gap(advice, None)
    beside = "about the same as"
    if abs(gap.mean) > max(gap.band, 0.005 * wording.unit):
        size = wording.amount(gap._replace(mean=abs(gap.mean)))
        beside = f"{size} {'more' if gap.mean > 0 else 'less'} than"
    doing = wording.doing(advice)
    return f"Against sound opponents, {doing} is worth {worth}, which is {beside} sound play."


def _sum(wording: Wording, move: Move) -> dict[str, Any]:
    label, formula = wording.label(move), formulas.formula(wording, move)
    return {"move": move, "label": label, "formula": formula}


def _value(wording: Wording, move: Move) -> dict[str, Any]:
    analysis = wording.analysis
    worth, highest = analysis.values[move], analysis.highest
    loss, largest = analysis.gap(highest, move), min(analysis.values.values()).mean
    span = max(analysis.values[highest].mean - largest, analysis.view.betting.setup.big_bet)
    is_clear = loss.mean > max(loss.band, 0.005 * wording.unit)
    beside = f"{wording.money(loss.mean)} less" if is_clear else "about the same"
    return {
        "is_advice": move is analysis.advice,
        "worth": wording.money(worth.mean or 0, signed=True),
        "band": wording.band(worth),
        "loss": "highest" if move is highest else beside,
        "gap": wording.amount(loss) if move is not highest else "",
        "length": loss.mean / span,  # a fraction of the bar's width
        "is_error": judge(analysis, move).is_costly,
        "later": formulas.later_betting(wording, move),
    }


def _opponents(
    view: View, reads: Reads, names: tuple[str, ...], folds: dict[Seat, float]
) -> dict[str, Any]:
    possible = avoiding(view.hole + view.board)
    read: list[dict[str, Any]] = []
    unread: list[dict[str, Any]] = []
    for seat, weights in reads.seen_from(view).items():
        style = reads.styles[seat]
        opponent = {
            "name": names[seat],
            "kind": read_text(style.profile) if style.is_human else bot_kind(style),
            "folds": percent(round(folds[seat], 9)) if seat in folds else "",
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
