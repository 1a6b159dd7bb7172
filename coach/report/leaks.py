"""The habits that have names, and which one an error belongs to."""

from typing import NamedTuple

from coach.analysis import Analysis
from coach.preflop import chart
from coach.preflop.spots import ChartSpot
from holdem.holdings import holding_of
from holdem.rules import CALL, FOLD, RAISE, Move, Street
from holdem.texture import Made, texture_of


class Leak(NamedTuple):
    name: str
    cure: str


# The keys are stored with grades, so they never change.
LEAKS = {
    "limping-first-in": Leak(
        "Limping first in",
        "With nobody in yet, raise or fold. A limp cannot win the blinds, and invites a raise.",
    ),
    "limping-behind": Leak(
        "Limping behind with weak hands",
        "Limpers make room for pairs and suited hands, not for offsuit rags.",
    ),
    "too-loose-early": Leak(
        "Too loose early",
        "With most of the table to act, someone often has you beaten. Wait for the top groups.",
    ),
    "cold-calling": Leak(
        "Cold-calling raises",
        "It takes a better hand to call a raise than to make one. Re-raise or fold most of them.",
    ),
    "giving-up-the-big-blind": Leak(
        "Giving up the big blind",
        "One more bet buys a flop at 3 to 1 or better. Defend pairs, and connected cards.",
    ),
    "defending-too-wide": Leak(
        "Defending with too little",
        "Chips already in the pot are gone. Trash loses more by staying, even at a discount.",
    ),
    "too-tight": Leak(
        "Folding playable hands",
        "Play more hands as you near the button, and more pairs and suited hands in a crowd.",
    ),
    "too-passive": Leak(
        "Not raising good hands",
        "Raise while you have the best of it. Each loose caller pays you for it.",
    ),
    "raising-too-light": Leak(
        "Raising too light",
        "A raise into players who will call needs a hand that beats theirs.",
    ),
    "chasing": Leak(
        "Chasing without the price",
        "Count outs against the pot: four outs need about 11 to 1, and one bet buys one card.",
    ),
    "paying-off": Leak(
        "Calling down when beaten",
        "Ask what they bet like this. A raise from a passive player beats one pair.",
    ),
    "folding-with-the-price": Leak(
        "Folding with the price",
        "Limit pots offer long odds. At 9 to 1 you need win only one time in ten.",
    ),
    "missed-value": Leak(
        "Missed value bets",
        "With more than your share of the equity, every bet that goes in earns you money.",
    ),
    "missed-river-value": Leak(
        "Missed value on the river",
        "Bet if you win more than half the times you are called. Loose players pay with worse.",
    ),
    "missed-bluffs": Leak(
        "Leaving pots unclaimed",
        "One bet at a pot of five need work only one time in six. Bet when everyone is weak.",
    ),
    "bluffing-a-caller": Leak(
        "Bluffing a player who does not fold",
        "Look at who is still in. Against a calling station, bet only good hands.",
    ),
    "bluffing-too-much": Leak(
        "Betting without the hand or the odds",
        "A weak hand needs folds to bet. Count the opponents and the size of the pot first.",
    ),
    "overplaying": Leak(
        "Betting when waiting earns more",
        "Let an aggressive player bet for you, and stop raising once only better hands stay in.",
    ),
}
_STUBBORN = 65


def leak_of(analysis: Analysis, move: Move) -> str:
    """For a move that was graded as an error."""
    if spot := analysis.chart:
        return _before_the_flop(analysis, spot, move)
    if move is RAISE:
        if _is_for_value(analysis):
            return "overplaying"
        profiles = [analysis.reads.styles[seat].profile for seat in analysis.view.opponents]
        has_a_caller = any(profile.stubbornness >= _STUBBORN for profile in profiles)
        return "bluffing-a-caller" if has_a_caller else "bluffing-too-much"
    calling_pays = analysis.values[CALL].mean >= 0
    if move is FOLD:
        return "folding-with-the-price" if calling_pays else "missed-bluffs"
    view = analysis.view
    is_river = view.betting.street is Street.RIVER
    if not calling_pays and analysis.odds.to_call:
        made = texture_of(view.board).made[holding_of(view.hole)]
        return "paying-off" if is_river or made >= Made.SECOND_PAIR else "chasing"
    if not _is_for_value(analysis):
        return "missed-bluffs"
    return "missed-river-value" if is_river else "missed-value"


def _is_for_value(analysis: Analysis) -> bool:
    """Whether the hand has its share of the pot, even against those who would call."""
    bet = analysis.textbook(RAISE).fold_equity if RAISE in analysis.legal else None
    equity = (bet and bet.equity_when_called) or analysis.equity
    return min(equity.value, analysis.equity.value) >= 0.8 / (len(analysis.view.opponents) + 1)


def _before_the_flop(analysis: Analysis, spot: ChartSpot, move: Move) -> str:
    betting = analysis.view.betting
    is_raised = betting.bet_count > 1
    if move is FOLD:
        return "giving-up-the-big-blind" if spot.position == chart.BIG_BLIND else "too-tight"
    if move is CALL and spot.row.situation == chart.UNOPENED and spot.position != chart.SMALL_BLIND:
        return "limping-first-in"
    if spot.advice is RAISE:
        return "too-passive"
    if spot.advice is FOLD and spot.position == chart.EARLY and not is_raised:
        return "too-loose-early"
    if move is RAISE:
        return "raising-too-light"
    if not is_raised:
        return "limping-behind"
    has_paid = betting.bets[betting.to_act] >= betting.setup.small_bet
    return "defending-too-wide" if has_paid else "cold-calling"
