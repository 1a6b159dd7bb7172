"""Why the chart and the model give different answers before the flop."""

from coach.grading.grades import TRIFLE
from coach.preflop import chart
from coach.preflop.spots import ChartSpot
from coach.words.wording import Wording, count
from holdem.cards import rank_of
from holdem.rules import FOLD, RAISE


def disagreement(wording: Wording) -> str:
    """Empty if they agree, or differ by no more than noise."""
    analysis = wording.analysis
    if not (spot := analysis.chart):
        return ""
    gap = analysis.gap(analysis.best, spot.advice)
    if gap.mean <= max(gap.band, TRIFLE * analysis.view.betting.setup.big_bet):
        return ""
    why = _why_tighter if analysis.best > spot.advice else _why_looser
    return (
        f"The sums prefer {wording.doing(analysis.best)} by {wording.amount(gap)}, "
        f"but the chart says {wording.verb(spot.advice)}. {why(wording, spot)}"
    )


def _is_speculative(wording: Wording) -> bool:
    """A small pair, or middling cards that are close enough to make straights."""
    low, high = sorted(map(rank_of, wording.analysis.view.hole))
    return high <= 9 and high - low <= 2 and (high != low or high <= 7)


def _why_tighter(wording: Wording, spot: ChartSpot) -> str:
    analysis = wording.analysis
    betting, high = analysis.view.betting, rank_of(max(analysis.view.hole))
    if analysis.textbook(analysis.best).realised == 1:
        return "The chart assumes chips left to bet. With none left, the sums are the better guide."
    if len(betting.stacks) <= 3:
        return (
            f"The chart is made for a full table, and is too tight for {len(betting.stacks)} "
            "players. Here the sums are the better guide."
        )
    if spot.hand.endswith("o") and high >= 9 and not _is_speculative(wording):
        return (
            f"Kicker trouble: when {spot.hand} makes a pair, the hands that keep betting often "
            "have the same pair with a better kicker, and the sums stop before those bets."
        )
    needs_a_crowd = _is_speculative(wording) and not spot.hand.endswith("o")
    if needs_a_crowd and spot.advice is FOLD and spot.opponents_in < 2:
        return (
            f"{spot.hand} usually misses the flop, and with {count(spot.opponents_in, 'opponent')} "
            "in there are too few to pay off the times that it hits."
        )
    if spot.position in (chart.SMALL_BLIND, chart.BIG_BLIND):
        discount = (
            "The blind's discount makes the price look good"
            if spot.advice is FOLD
            else "A raise builds the pot"
        )
        return (
            f"{discount}, but you would act early on every later street, which costs more "
            "than the sums allow."
        )
    if behind := len(betting.waiting) - 1:
        return (
            f"Position: {count(behind, 'player')} would still act after you. The sums assume that "
            "none of them raises, and that you never pay off a better hand later."
        )
    return f"The sums stop here, but {spot.hand} often makes the second-best hand and pays it off."


def _why_looser(wording: Wording, spot: ChartSpot) -> str:
    betting = wording.analysis.view.betting
    behind = len(betting.waiting) - 1
    if wording.analysis.textbook(spot.advice).realised == 1:
        return "The chart counts on later bets. With none to come, the sums are the better guide."
    if spot.advice is RAISE:
        return (
            "Initiative: the raiser often wins with a bet on the flop when nobody has hit, and a "
            "good hand earns more on later streets. The sums see neither."
        )
    if behind:
        return (
            f"The sum for a call keeps the {count(behind, 'player')} behind you in the hand "
            "without their paying. Really each will fold or add to the pot."
        )
    if not spot.hand.endswith("o"):
        return f"{spot.hand} wins extra bets when it hits the flop, and the sums stop before those."
    if betting.bets[betting.to_act]:
        return (
            "The discount: your chips already in the pot make this a cheap flop, and you can fold "
            "when you miss it."
        )
    return "Position: acting late after the flop saves and earns bets that the sums do not see."
