"""A reason, and the reasons that fit any street."""

from enum import StrEnum
from typing import NamedTuple

from coach.words.wording import Wording, percent
from holdem.rules import CALL, FOLD


class ReasonName(StrEnum):
    """Each is a term in the glossary."""

    VALUE = "value"
    PROTECTION = "protection"
    SEMI_BLUFF = "semi-bluff"
    BLUFF = "bluff"
    STEAL = "steal"
    INITIATIVE = "initiative"
    FREE_CARD = "free card"
    POT_ODDS = "pot odds"
    IMPLIED_ODDS = "implied odds"
    REVERSE_IMPLIED_ODDS = "reverse implied odds"
    CHECK_RAISE = "check-raise"
    BLUFF_CATCH = "bluff-catch"


class Reason(NamedTuple):
    name: ReasonName | None
    text: str  # follows "Call $8:", so it starts in lower case unless with a name
    is_toss_up: bool = False  # whether it says only that another move is worth about as much


def by_the_values(wording: Wording) -> Reason:
    """For when no name's test is met."""
    analysis, advice = wording.analysis, wording.analysis.advice
    if not (others := [move for move in analysis.legal if move is not advice]):
        return Reason(None, "there is no bet to make.")
    rival = max(others, key=lambda move: analysis.values[move].mean)
    if (gap := analysis.gap(advice, rival)).mean <= gap.band:
        if (usual := analysis.playout_values.chances[advice]) < 0.5:
            return Reason(None, "this is a marginal spot.", is_toss_up=True)
        does = f"{wording.verb(advice)} {percent(usual)} of the time"
        return Reason(None, f"it is the usual play, and good players {does}.", is_toss_up=True)
    if advice is FOLD:
        loss = wording.money(-analysis.values[CALL].mean)
        return Reason(None, f"played to the end, a call loses {loss}.")
    more = wording.money(gap.mean)
    return Reason(None, f"played to the end, it earns {more} more than {wording.doing(rival)}.")


def reverse_implied_odds(wording: Wording) -> Reason:
    analysis = wording.analysis
    would = "would do" if analysis.textbook_values[CALL].mean > 0 else "would nearly do"
    return Reason(
        ReasonName.REVERSE_IMPLIED_ODDS,
        f"reverse implied odds. Getting {wording.price} {would} if the betting ended here, but "
        f"with the bets still to come a call loses {wording.money(-analysis.values[CALL].mean)}.",
    )


def all_in_call(wording: Wording) -> Reason:
    """No betting can follow, so this one price buys every card."""
    analysis = wording.analysis
    worth = analysis.values[CALL]
    if abs(worth.mean) <= worth.band or (worth.mean > 0) != (analysis.advice is CALL):
        return by_the_values(wording)
    if analysis.textbook(CALL).has_side_pots:
        does = "earns" if worth.mean > 0 else "loses"
        return Reason(
            ReasonName.POT_ODDS,
            f"counted pot by pot, a call {does} {wording.money(abs(worth.mean))}.",
        )
    need, have = percent(analysis.odds.equity_needed), percent(analysis.equity)
    if need == have:
        return Reason(ReasonName.POT_ODDS, f"your {have} equity is about what the pot odds ask.")
    text = f"no more can be bet. The pot odds ask for {need} equity, and you have {have}."
    return Reason(ReasonName.POT_ODDS, text)
