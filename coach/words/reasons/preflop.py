"""Why to raise, call or fold before the flop: position, domination, price and how a hand plays.

No reason here needs the hand played out, so a plain fold costs no play-outs.
"""

import numpy as np

from coach import chart
from coach.analysis import Analysis
from coach.chart import ChartSpot
from coach.playout.playouts import betting_can_follow
from coach.playout.sound_play import IN_THE_MIX
from coach.words.chart import chart_says
from coach.words.reasons.betting import folds, is_for_value, when_called
from coach.words.reasons.reason import Reason, ReasonName, all_in_call
from coach.words.starting_hands import strength_of, weakness_of
from coach.words.wording import Wording, percent
from core.words import count
from holdem.cards import rank_of
from holdem.holdings import HOLDINGS
from holdem.rules import CALL, FOLD, RAISE

_STEALS = 0.2  # the chance that everyone folds
_OFTEN_DOMINATED = 0.3
_STRONG_GROUPS, _FEW_BEHIND = 4, 3
_NINE, _JACK, _ACE = 7, 9, 12


def why_before_the_flop(wording: Wording) -> Reason:
    analysis, spot = wording.analysis, wording.analysis.chart
    assert spot
    if analysis.follows_chart and analysis.sound[analysis.advice] < IN_THE_MIX:
        return Reason(None, chart_says(spot))
    is_all_in = analysis.odds.to_call and not betting_can_follow(analysis.view.betting, CALL)
    if is_all_in and analysis.advice is not RAISE:
        return all_in_call(wording)
    return {FOLD: _why_fold, CALL: _why_call, RAISE: _why_raise}[analysis.advice](wording, spot)


def _behind(analysis: Analysis) -> int:
    return len(analysis.view.betting.waiting) - 1


def _has_position(analysis: Analysis) -> bool | None:
    """On everyone who has come in, or on everyone if nobody has. None if on only some of them."""
    view = analysis.view
    entered = {action.seat for action in view.betting.outline} & {*view.opponents}
    after = {seat > view.seat for seat in entered or view.opponents}
    return None if len(after) > 1 else not after.pop()


def _plays(analysis: Analysis, spot: ChartSpot) -> str:
    likely_to_join = (_behind(analysis) + (not spot.opponents_in)) // 2
    opponents = spot.opponents_in + likely_to_join
    return f"{spot.hand} {strength_of(analysis.view.hole, opponents)}"


def _and_position(analysis: Analysis) -> str:
    if not _has_position(analysis):
        return ""
    is_last = analysis.view.seat == analysis.view.betting.live[-1]
    return f" You have position {'after the flop' if is_last else 'on those who are in'}."


def _why_raise(wording: Wording, spot: ChartSpot) -> Reason:
    analysis, bet = wording.analysis, wording.analysis.bet
    assert bet
    plays, behind, position = _plays(analysis, spot), _behind(analysis), _and_position(analysis)
    if spot.row.facing == chart.UNOPENED:
        if spot.group <= _STRONG_GROUPS:
            return Reason(ReasonName.VALUE, f"for value. {plays}, so make weaker hands pay.")
        left = f"only {count(behind, 'player')} to get past"
        if behind <= _FEW_BEHIND and bet.all_fold.value >= _STEALS:
            text = f"as a steal, with {left}: {folds(wording, bet)}. If not, {plays}.{position}"
            return Reason(ReasonName.STEAL, text)
        if behind <= _FEW_BEHIND:
            return Reason(None, f"you have {left}, and {plays}.{position}")
        return Reason(
            None, f"{plays}. Raise, and do not limp, to thin the field and take the lead."
        )
    if is_for_value(analysis):
        return Reason(ReasonName.VALUE, f"for value. {plays}, and {when_called(bet)}.")
    if behind and spot.opponents_in <= 2:
        alone = "the limper" if spot.row.facing == chart.LIMPED else "the raiser"
        aim = f"play {alone} alone" if spot.opponents_in == 1 else "keep the field small"
        others = "player" if behind == 1 else "players"
        return Reason(None, f"to shut out the {others} behind you and {aim}. {plays}.{position}")
    if spot.likes_a_crowd:
        return Reason(None, f"to build the pot. {plays}, and a crowd pays those hands off.")
    text = f"for the initiative. {plays}, and the last raiser often wins when everyone misses."
    return Reason(ReasonName.INITIATIVE, text)


def _why_call(wording: Wording, spot: ChartSpot) -> Reason:
    analysis, betting = wording.analysis, wording.analysis.view.betting
    plays = _plays(analysis, spot)
    if FOLD not in analysis.legal:
        if RAISE not in analysis.legal or analysis.sound[RAISE] >= IN_THE_MIX:
            return Reason(None, "see the flop for nothing.")
        pot = "a larger pot" + " out of position" * (_has_position(analysis) is False)
        return Reason(None, f"see the flop for nothing. {spot.hand} is not worth {pot}.")
    closes = "" if _behind(analysis) else ", and your call closes the betting"
    price = f"the pot odds are {wording.price}{closes}"
    if RAISE not in analysis.legal:
        return Reason(ReasonName.POT_ODDS, f"{price}. {plays}.")
    if spot.likes_a_crowd and spot.group >= _STRONG_GROUPS:
        crowd = f"{spot.opponents_in} opponents are in to pay you when it does"
        return Reason(ReasonName.IMPLIED_ODDS, f"for the implied odds. {plays}, and {crowd}.")
    if betting.bets[betting.to_act]:
        return Reason(ReasonName.POT_ODDS, f"{price}. {plays}.{_against_raising(analysis, spot)}")
    against = _against_raising(analysis, spot) or _and_position(analysis)
    return Reason(None, f"{plays}, which is worth a flop at this price.{against}")


def _against_raising(analysis: Analysis, spot: ChartSpot) -> str:
    """Only for a hand that is good enough to tempt a raise."""
    if spot.group > _STRONG_GROUPS or analysis.sound[RAISE] >= IN_THE_MIX:
        return ""
    if is_for_value(analysis):
        return " Keep the pot small until you see the flop."
    return " It is not far enough ahead of these hands to raise."


def _why_fold(wording: Wording, spot: ChartSpot) -> Reason:
    analysis, betting = wording.analysis, wording.analysis.view.betting
    weak, behind = f"{spot.hand} {weakness_of(analysis.view.hole)}", _behind(analysis)
    if (dominated := _dominated(analysis)) >= _OFTEN_DOMINATED:
        return Reason(
            ReasonName.REVERSE_IMPLIED_ODDS,
            f"reverse implied odds. The raiser has {spot.hand} dominated {percent(dominated)} of "
            "the time, so when you make a pair you often pay off a better one.",
        )
    if spot.row.facing == chart.UNOPENED and behind > 1:
        return Reason(None, f"{weak}. With {behind} players still to act, that is not enough.")
    if spot.row.facing == chart.UNOPENED:
        return Reason(None, f"{weak}. That is not enough, even against one player.")
    if betting.bets[betting.to_act]:
        first = ", and you would act first after the flop" * (_has_position(analysis) is False)
        return Reason(None, f"{weak}. Even {wording.price} is too short a price for that{first}.")
    if spot.row.facing == chart.LIMPED:
        limpers = "One limper does" if spot.opponents_in == 1 else "The limpers do"
        return Reason(None, f"{weak}. {limpers} not make it worth a bet.")
    raises = "a raise" if betting.bet_count == 2 else "so much raising"
    return Reason(None, f"{weak}. Against {raises}, it is not worth {betting.bet_count} bets.")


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
