"""The habits that have names, and which one an error belongs to."""

from typing import NamedTuple

from coach import chart
from coach.analysis import Analysis
from coach.chart import ChartSpot
from coach.grades import GOOD, Verdict
from coach.values.odds import aggressor_behind
from coach.words.reasons import ReasonName, reason_for
from coach.words.reasons.betting import is_drawing, is_for_value, is_often_ahead
from coach.words.wording import Wording
from holdem.rules import CALL, FOLD, RAISE, Move, Street
from holdem.texture import Made


class Leak(NamedTuple):
    name: str
    cure: str
    lesson: str  # the name of the one in the course that teaches the cure


OFF_THE_CHART = "off-the-chart"  # never a habit, since the values find no cost in it

# The keys are stored with grades, so they never change.
LEAKS = {
    "limping-first-in": Leak(
        "Limping first in",
        "With nobody in yet, raise or fold. A limp cannot win the blinds, and invites a raise.",
        lesson="starting-hands",
    ),
    "limping-behind": Leak(
        "Limping behind with weak hands",
        "Limpers make room for pairs and good suited hands, not for any two cards.",
        lesson="limpers-and-raises",
    ),
    "too-loose-early": Leak(
        "Too loose early",
        "With most of the table still to act, someone often has you beaten. Wait for strong hands.",
        lesson="starting-hands",
    ),
    "cold-calling": Leak(
        "Cold-calling raises",
        "It takes a better hand to call a raise than to make one. Re-raise or fold most of them.",
        lesson="limpers-and-raises",
    ),
    "giving-up-the-big-blind": Leak(
        "Giving up the big blind",
        "Your blind is already in, so a flop is cheap. The later the raiser, the more you defend.",
        lesson="the-blinds",
    ),
    "defending-too-wide": Leak(
        "Defending with too little",
        "Chips already in the pot are gone. Trash loses more by staying, even at a discount.",
        lesson="the-blinds",
    ),
    "too-tight": Leak(
        "Folding playable hands",
        "Play strong hands from any seat, more near the button, and more pairs in a crowd.",
        lesson="starting-hands",
    ),
    "too-passive": Leak(
        "Not raising good hands",
        "Raise while you have the best of it. Each loose caller pays you for it.",
        lesson="limpers-and-raises",
    ),
    "missed-steals": Leak(
        "Not taking the initiative",
        "Against few opponents, a raise wins at once or on the flop. It needs no great hand.",
        lesson="the-blinds",
    ),
    "raising-too-light": Leak(
        "Raising too light",
        "A raise into players who will call needs a hand that beats theirs.",
        lesson="limpers-and-raises",
    ),
    OFF_THE_CHART: Leak(
        "Off the chart",
        "The chart plays this hand another way, though here the values find little in it.",
        lesson="starting-hands",
    ),
    "chasing": Leak(
        "Chasing without the price",
        "Count outs against the pot: four outs need about 11 to 1, and one bet buys one card.",
        lesson="draws",
    ),
    "paying-off": Leak(
        "Calling down when beaten",
        "Ask which worse hands would bet like this, and count the bets that you have still to pay.",
        lesson="when-the-turn-is-raised",
    ),
    "folding-with-the-price": Leak(
        "Folding with the price",
        "Limit pots offer long odds. At 9 to 1 you need win only one time in ten.",
        lesson="draws",
    ),
    "missed-value": Leak(
        "Missed value bets",
        "With more than your share of the equity, every bet that goes in earns you money.",
        lesson="betting-for-value",
    ),
    "missed-river-value": Leak(
        "Missed value on the river",
        "Bet if you win more than half the times you are called. Loose players pay with worse.",
        lesson="the-river",
    ),
    "giving-free-cards": Leak(
        "Letting them draw cheaply",
        "A hand that is best but fragile should bet or raise, so that weaker hands fold or pay.",
        lesson="betting-for-value",
    ),
    "missed-semi-bluffs": Leak(
        "Playing draws passively",
        "A bet with outs can win two ways, and a raise on the flop can buy a free turn.",
        lesson="the-free-card",
    ),
    "missed-bluffs": Leak(
        "Leaving pots unclaimed",
        "One bet at a pot of five need work only one time in six. Attack when they look weak.",
        lesson="after-you-raised",
    ),
    "bluffing-a-caller": Leak(
        "Bluffing a player who does not fold",
        "Look at who is still in. Against a stubborn player, bet only good hands.",
        lesson="players",
    ),
    "bluffing-too-much": Leak(
        "Betting without the hand or the odds",
        "A weak hand needs folds to bet. Count the opponents and the size of the pot first.",
        lesson="after-you-raised",
    ),
    "leading-into-the-raiser": Leak(
        "Leading into the raiser",
        "The last player to bet has the stronger range and seldom folds. Check, and then decide.",
        lesson="after-you-raised",
    ),
    "overplaying-draws": Leak(
        "Pushing draws that should wait",
        "A draw needs folds or many callers to bet. Without them, see the next card cheaply.",
        lesson="the-free-card",
    ),
    "scaring-them-off": Leak(
        "Playing monsters too fast",
        "When little can beat you, let them do the betting for a while, and then raise.",
        lesson="betting-for-value",
    ),
    "overplaying": Leak(
        "Overplaying made hands",
        "Stop raising once only better hands stay in, and let an aggressive player bet for you.",
        lesson="betting-for-value",
    ),
}
_STUBBORN, _MONSTER = 65, 0.8  # a slider, and an equity
_BEATS_SOME_CALLS = 0.05  # an equity
_MISSED = {
    ReasonName.VALUE: "missed-value",
    ReasonName.PROTECTION: "giving-free-cards",
    ReasonName.SEMI_BLUFF: "missed-semi-bluffs",
    ReasonName.FREE_CARD: "missed-semi-bluffs",
    ReasonName.BLUFF: "missed-bluffs",
}


def leak_of(wording: Wording, verdict: Verdict) -> str:
    """Empty unless the move was an error. It is named for the advice that was missed."""
    analysis, move = wording.analysis, verdict.chose
    if not verdict.is_costly:
        return "" if verdict.grade in GOOD else OFF_THE_CHART
    if spot := analysis.chart:
        return _before_the_flop(analysis, spot, move)
    if move is RAISE:
        return _needless_bet(analysis)
    if move is FOLD and (analysis.advice is CALL or analysis.values[CALL].mean > 0):
        return "folding-with-the-price"
    if analysis.advice is RAISE and not _is_mainly_a_bad_call(wording):
        return _missed_bet(wording)
    is_river = analysis.view.betting.street is Street.RIVER
    has_outs = analysis.standing.made < Made.SECOND_PAIR or analysis.draw
    return "chasing" if has_outs and not is_river else "paying-off"


def _is_mainly_a_bad_call(wording: Wording) -> bool:
    """Though a raise was best, a fold would have saved most of what the call cost."""
    analysis = wording.analysis
    if FOLD not in analysis.legal or (loss := -analysis.values[CALL].mean) <= 0:
        return False
    return loss > analysis.values[RAISE].mean


def _missed_bet(wording: Wording) -> str:
    analysis, name = wording.analysis, reason_for(wording).name
    is_river = analysis.view.betting.street is Street.RIVER
    if name is ReasonName.VALUE and is_river:
        return "missed-river-value"
    if name in _MISSED:
        return _MISSED[name]
    if is_drawing(analysis):
        return "missed-semi-bluffs"
    if is_river:
        # A hand that beats only bluffs is often ahead of a bluffer, but its own bet is a bluff too.
        called = analysis.bet.equity_when_called if analysis.bet else None
        beats_a_call = called is not None and called.value >= _BEATS_SOME_CALLS
        has_a_hand = is_for_value(analysis) or (is_often_ahead(analysis) and beats_a_call)
        return "missed-river-value" if has_a_hand else "missed-bluffs"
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


def _before_the_flop(analysis: Analysis, spot: ChartSpot, move: Move) -> str:
    betting = analysis.view.betting
    is_raised, is_blind = betting.bet_count > 1, spot.position.endswith("blind")
    is_in = any(action.seat == betting.to_act for action in betting.log)
    if move is FOLD:
        if is_in:
            return "folding-with-the-price"
        return "giving-up-the-big-blind" if spot.position == chart.BIG_BLIND else "too-tight"
    if move is CALL and spot.row.facing == chart.UNOPENED and not is_blind:
        return "limping-first-in"
    if analysis.advice is RAISE:
        is_good = analysis.follows_chart or is_for_value(analysis)
        return "too-passive" if is_good else "missed-steals"
    if analysis.advice is FOLD and spot.position == chart.EARLY and not is_raised:
        return "too-loose-early"
    if move is RAISE:
        return "raising-too-light"
    if is_in or spot.position == chart.BIG_BLIND or (is_blind and not is_raised):
        return "defending-too-wide"
    return "cold-calling" if is_raised else "limping-behind"
