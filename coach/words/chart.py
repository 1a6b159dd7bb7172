"""What the preflop chart says, and why the values may say otherwise."""

from coach import chart
from coach.chart import FEWEST_FOR_THE_CHART, WORST, ChartSpot
from coach.words.wording import Wording
from core.words import count
from holdem.rules import FOLD, RAISE

_FACING = {
    chart.UNOPENED: "with nobody in yet",
    chart.LIMPED: "against limpers",
    chart.EARLY_RAISE: "against an early raise",
    chart.EARLY_RAISE_CALLED: "against an early raise and a caller",
    chart.MIDDLE_RAISE: "against a raise from middle position",
    chart.LATE_RAISE: "against a late raise",
    chart.RERAISED: "against a re-raise",
    chart.RAISED_ONE_MORE: "after raising, for one more bet,",
    chart.RAISED_TWO_MORE: "after raising, for two or more bets,",
    chart.CALLED_ONE_MORE: "after calling, for one more bet,",
    chart.CALLED_TWO_MORE: "after calling, for two or more bets,",
}
_SEATS = {
    chart.EARLY: "in early position",
    chart.MIDDLE: "in middle position",
    chart.CUTOFF: "in the cutoff",
    chart.BUTTON: "on the button",
    chart.SMALL_BLIND: "in the small blind",
    chart.BIG_BLIND: "in the big blind",
}


def _groups(worst: int) -> str:
    return "group 1" if worst == 1 else f"groups 1 {'and' if worst == 2 else 'to'} {worst}"


def chart_says(spot: ChartSpot) -> str:
    row = spot.row
    where = _FACING[row.facing]
    if row.positions != chart.POSITIONS:
        where = f"{_SEATS[spot.position]} {where}"
    opening = f"{spot.hand} is in group {spot.group}, and {where} the chart"
    if spot.advice is RAISE:
        return f"{opening} raises {_groups(row.raise_with)}."
    if spot.advice is FOLD:
        return f"{opening} plays only {_groups(max(row.raise_with, row.call_with))}."
    if spot.group <= row.raise_with:
        if RAISE in spot.legal:
            return f"Past four bets only aces and kings keep raising, and you hold {spot.hand}."
        return f"{spot.hand} is in group {spot.group} and would raise, but no raise is allowed."
    if FOLD not in spot.legal:
        return f"{opening} raises only {_groups(row.raise_with)}."
    if spot.calls_for_the_crowd:
        return (
            f"{spot.hand} is in group {spot.group}, but with {spot.opponents_in} opponents in it "
            f"counts as group {spot.group - 1}, which the chart calls with."
        )
    if row.call_with == WORST:
        return f"{opening} calls with anything."
    return f"{opening} calls down to group {row.call_with}."


def disagreement(wording: Wording) -> str:
    """Empty if the chart and the values agree, or differ by no more than noise."""
    analysis, spot = wording.analysis, wording.analysis.chart
    if not spot or analysis.is_plain_fold or (move := analysis.move_values.advice) is spot.advice:
        return ""
    if (gap := analysis.gap(move, spot.advice)).mean <= gap.band:
        return ""
    why = _why_looser(wording, spot) if move > spot.advice else _why_tighter(wording, spot)
    return (
        f"The chart says {wording.verb(spot.advice)}, and the values prefer {wording.doing(move)} "
        f"by {wording.amount(gap)}. {why}"
    )


def _why_looser(wording: Wording, spot: ChartSpot) -> str:
    """Why the values put in more than the chart does."""
    analysis, betting = wording.analysis, wording.analysis.view.betting
    if analysis.move_values.advice not in analysis.sequels:
        return "The chart counts on later bets, and none can follow here."
    if (seats := len(betting.stacks)) < FEWEST_FOR_THE_CHART:
        return f"The chart was made for a full table, and is too tight for {seats} players."
    if analysis.move_values.advice is RAISE:
        return "A raise takes the initiative, which the chart counts for little."
    if spot.likes_a_crowd:
        return f"{count(spot.opponents_in, 'opponent')} are in to pay off a big hand."
    if betting.bets[betting.to_act]:
        return "Your chips already in the pot make this a cheap flop."
    return "The chart does not know who is in the pot, and the values do."


def _why_tighter(wording: Wording, spot: ChartSpot) -> str:
    analysis, betting = wording.analysis, wording.analysis.view.betting
    if spot.advice not in analysis.sequels:
        return "The chart counts on later bets, and none can follow here."
    if analysis.move_values.advice is not FOLD:
        return f"{spot.hand} is worth a flop here, but not a larger pot against those who stay."
    if spot.hand.endswith("o") and spot.hand[0] in "AKQ" and betting.bet_count > 1:
        return f"Kicker trouble: when {spot.hand} makes a pair, a raiser often has it beaten."
    if spot.position in (chart.SMALL_BLIND, chart.BIG_BLIND) and len(betting.stacks) > 2:
        return "Position: you would act early on every later street."
    if not spot.hand.endswith("o") and spot.group > 3 and spot.opponents_in < 2:
        return f"Too few opponents are in to pay off the times that {spot.hand} hits."
    return "The chart does not know who is in the pot, and the values do."
