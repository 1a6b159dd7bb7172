"""Which named habit an error belongs to. Each has a lesson on its own situation."""

from coach import chart
from coach.analysis import Analysis
from coach.chart import FEWEST_FOR_THE_CHART, ChartSpot
from coach.grades import GOOD, Verdict
from coach.leak_names import OFF_THE_CHART
from coach.values.odds import aggressor_behind
from coach.words.reasons import ReasonName, reason_for
from coach.words.reasons.betting import is_drawing, is_for_value, is_often_ahead
from coach.words.wording import Wording
from holdem.rules import CALL, FOLD, RAISE, Move, Street
from holdem.texture import Made

_STUBBORN, _MONSTER = 65, 0.8  # a slider, and an equity
_BEATS_SOME_CALLS = 0.05  # an equity
_MISSED: dict[ReasonName | None, str] = {
    ReasonName.VALUE: "missed-value",
    ReasonName.PROTECTION: "giving-free-cards",
    ReasonName.SEMI_BLUFF: "missed-semi-bluffs",
    ReasonName.FREE_CARD: "missed-semi-bluffs",
    ReasonName.BLUFF: "missed-bluffs",
    ReasonName.INITIATIVE: "missed-bluffs",
}


def leak_of(wording: Wording, verdict: Verdict) -> str:
    """Empty unless the move was an error. It is named for the sound move that was missed."""
    analysis, move = wording.analysis, verdict.chose
    if not verdict.is_costly:
        return "" if verdict.grade in GOOD else OFF_THE_CHART
    better = analysis.usual if analysis.is_adjustment else analysis.advice
    if spot := analysis.chart:
        return _before_the_flop(analysis, spot, move, better)
    betting = analysis.view.betting
    is_a_missed_bet = better is analysis.advice is RAISE and not _is_mainly_a_bad_call(analysis)
    if betting.street is Street.RIVER:
        return _on_the_river(analysis, move, is_a_missed_bet)
    if move is RAISE:
        return _needless_bet(analysis)
    if move is FOLD and (not is_a_missed_bet or analysis.values[CALL].mean > 0):
        return "folding-with-the-price"
    if is_a_missed_bet or FOLD not in analysis.legal:
        return _missed_bet(wording)
    if analysis.standing.made < Made.SECOND_PAIR or analysis.draw:
        return "chasing"
    is_raised = betting.street is Street.TURN and betting.bet_count > 1
    return "calling-turn-raises" if is_raised else "calling-with-a-beaten-pair"


def _is_mainly_a_bad_call(analysis: Analysis) -> bool:
    """Though a raise was best, a fold would have saved most of what the call cost."""
    loss = -analysis.values[CALL].mean
    return FOLD in analysis.legal and loss > max(analysis.values[RAISE].mean, 0)


def _on_the_river(analysis: Analysis, move: Move, is_a_missed_bet: bool) -> str:
    # A hand that beats only bluffs is often ahead of a bluffer, but its own bet is a bluff too.
    beats_a_call = analysis.bet and analysis.bet.called >= _BEATS_SOME_CALLS
    has_a_hand = is_for_value(analysis) or (is_often_ahead(analysis) and beats_a_call)
    if move is RAISE:
        is_made = has_a_hand or analysis.standing.made >= Made.SECOND_PAIR
        return "overplaying-the-river" if is_made else "bluffing-the-river"
    if move is FOLD and (not is_a_missed_bet or analysis.values[CALL].mean > 0):
        return "folding-the-river"
    if is_a_missed_bet or FOLD not in analysis.legal:
        return "missed-river-value" if has_a_hand else "missed-river-bluffs"
    return "paying-off"


def _missed_bet(wording: Wording) -> str:
    analysis = wording.analysis
    if analysis.advice is RAISE and (name := reason_for(wording).name) in _MISSED:
        return _MISSED[name]
    if is_drawing(analysis):
        return "missed-semi-bluffs"
    return "giving-free-cards" if analysis.standing.made else "missed-bluffs"


def _needless_bet(analysis: Analysis) -> str:
    if analysis.equity.value >= _MONSTER and is_for_value(analysis):
        return "scaring-them-off"
    if analysis.standing.made >= Made.SECOND_PAIR:
        return "overplaying"
    if aggressor_behind(analysis.view.betting) is not None:
        return "leading-into-the-raiser"
    if analysis.draw:
        return "overplaying-draws"
    if is_for_value(analysis):
        return "overplaying"
    profiles = [analysis.reads.styles[seat].profile for seat in analysis.view.opponents]
    has_a_caller = any(profile.stubbornness >= _STUBBORN for profile in profiles)
    return "bluffing-a-caller" if has_a_caller else "bluffing-too-much"


def _before_the_flop(analysis: Analysis, spot: ChartSpot, move: Move, better: Move) -> str:
    betting = analysis.view.betting
    if len(betting.stacks) == 2:
        way = "tight" if move is FOLD else "passive" if move < better else "loose"
        return f"too-{way}-heads-up"
    is_raised, is_blind = betting.bet_count > 1, spot.position.endswith("blind")
    is_in = any(action.seat == betting.to_act for action in betting.log)
    if spot.row.facing == chart.UNOPENED and not is_blind:
        return _first_in(spot, move, len(betting.stacks) < FEWEST_FOR_THE_CHART)
    if move is FOLD:
        if is_in:
            return "folding-after-entering"
        return f"giving-up-the-{spot.position.replace(' ', '-')}" if is_blind else "folding-behind"
    if better is RAISE:
        is_good = analysis.follows_chart or is_for_value(analysis) or not is_blind
        return "too-passive" if is_good else "missed-steals"
    if move is RAISE:
        return "raising-too-light"
    if is_in or spot.position == chart.BIG_BLIND or (is_blind and not is_raised):
        return "defending-too-wide"
    return "cold-calling" if is_raised else "limping-behind"


def _first_in(spot: ChartSpot, move: Move, is_short_handed: bool) -> str:
    if move is CALL:
        return "limping-first-in"
    if is_short_handed:
        return "too-tight-short-handed" if move is FOLD else "too-loose-short-handed"
    if move is FOLD:
        return "too-tight"
    return "too-loose-early" if spot.position == chart.EARLY else "opening-too-light"
