"""Why to raise, call or fold before the flop."""

import numpy as np

from coach import chart
from coach.analysis import Analysis
from coach.words.chart import chart_says
from coach.words.reasons.betting import folds, is_for_value, when_called, without_an_edge
from coach.words.reasons.reason import (
    Reason,
    ReasonName,
    all_in_call,
    by_the_values,
    reverse_implied_odds,
)
from coach.words.wording import Wording, percent
from core.words import count
from holdem.cards import rank_of
from holdem.holdings import HOLDINGS
from holdem.rules import CALL, FOLD, RAISE

_STEALS = 0.2  # the chance that everyone folds
_OFTEN_DOMINATED = 0.3
_NINE, _JACK, _ACE = 7, 9, 12


def why_before_the_flop(wording: Wording) -> Reason:
    analysis = wording.analysis
    reason = {FOLD: _why_fold, CALL: _why_call, RAISE: _why_raise}[analysis.advice](wording)
    if not (analysis.chart and analysis.follows_chart):
        return reason
    line = chart_says(analysis.chart)
    if reason.name and analysis.playout_values.advice is analysis.advice:
        return Reason(reason.name, f"{reason.text} {line}")
    return Reason(None, line)


def _why_raise(wording: Wording) -> Reason:
    analysis, bet, spot = wording.analysis, wording.analysis.bet, wording.analysis.chart
    assert bet
    if is_for_value(analysis):
        return Reason(ReasonName.VALUE, f"for value, since {when_called(bet)}.")
    if spot and spot.row.facing == chart.UNOPENED and bet.all_fold.value >= _STEALS:
        return Reason(
            ReasonName.STEAL, f"as a steal, since {folds(wording, bet)}, and {when_called(bet)}."
        )
    return without_an_edge(wording, bet)


def _why_call(wording: Wording) -> Reason:
    analysis, spot = wording.analysis, wording.analysis.chart
    assert spot
    if FOLD not in analysis.legal:
        if RAISE not in analysis.legal or analysis.gap(CALL, RAISE).mean <= 0:
            return Reason(None, "see the flop for nothing.")
        less = wording.money(analysis.gap(CALL, RAISE).mean)
        return Reason(
            None, f"see the flop for nothing. Raising with {spot.hand} earns {less} less."
        )
    if CALL not in analysis.playout_values.playouts:
        return all_in_call(wording)
    if (worth := analysis.values[CALL].mean) <= 0:
        return by_the_values(wording)
    earns = f"earns {wording.money(worth)}"
    if analysis.textbook_values[CALL].mean < 0 and spot.likes_a_crowd:
        crowd = count(spot.opponents_in, "opponent")
        return Reason(
            ReasonName.IMPLIED_ODDS,
            f"for the implied odds. With {crowd} in to pay off a big hand, {spot.hand} {earns}.",
        )
    if len(analysis.view.betting.waiting) == 1 or analysis.view.betting.bets[analysis.view.seat]:
        return Reason(
            ReasonName.POT_ODDS,
            f"the pot odds are {wording.price}, and at that price {spot.hand} {earns}.",
        )
    return by_the_values(wording)


def _why_fold(wording: Wording) -> Reason:
    analysis, spot = wording.analysis, wording.analysis.chart
    assert spot
    if CALL not in analysis.playout_values.playouts:
        return all_in_call(wording)
    if analysis.values[CALL].mean > -0.005 * wording.unit:
        return by_the_values(wording)
    if analysis.has_the_price and analysis.textbook_values[CALL].mean > 0:
        return reverse_implied_odds(wording)
    loses = f"a call loses {wording.money(-analysis.values[CALL].mean)}"
    if (dominated := _dominated(analysis)) >= _OFTEN_DOMINATED:
        return Reason(
            ReasonName.REVERSE_IMPLIED_ODDS,
            f"reverse implied odds. The raiser has {spot.hand} dominated {percent(dominated)} of "
            f"the time, and {loses}.",
        )
    if (behind := len(analysis.view.betting.waiting) - 1) >= 3:
        return Reason(
            None, f"{spot.hand} is too weak with {behind} players still to act, and {loses}."
        )
    return Reason(None, f"{spot.hand} is too weak for pot odds of {wording.price}, and {loses}.")


def _dominated(analysis: Analysis) -> float:
    """For high cards: how often the raiser shares one with a better kicker, or has a big pair."""
    view = analysis.view
    low, high = sorted(map(rank_of, view.hole))
    raisers = [action.seat for action in view.betting.outline if action.move is RAISE]
    is_tempting = low < high and (high == _ACE or (high >= _JACK and low >= _NINE))
    if not raisers or raisers[-1] not in view.opponents or not is_tempting:
        return 0.0
    first, second = HOLDINGS.T >> 2
    dominates = (
        ((first == second) & (first >= low))
        | ((first == high) & (second > low))
        | ((first > high) & ((second == high) | (second == low)))
    )
    return float(np.average(dominates, weights=analysis.ranges[raisers[-1]]))
