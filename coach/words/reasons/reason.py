"""A reason, and the reasons that fit any street."""

from enum import StrEnum
from typing import NamedTuple

from coach.words.wording import Wording, percent
from holdem.rules import CALL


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


def all_in_call(wording: Wording) -> Reason:
    """For a call that buys every card at one price, or that plays for more than one pot."""
    analysis = wording.analysis
    calls, worth = analysis.advice is CALL, analysis.textbook_values[CALL].mean
    need, have = percent(analysis.odds.equity_needed), percent(analysis.equity)
    if analysis.textbook(CALL).has_side_pots:
        does = f"{'earns' if worth > 0 else 'loses'} {wording.money(abs(worth))}"
        text = f"counted pot by pot, a call {does} if the betting ends here."
    elif need == have:
        return Reason(ReasonName.POT_ODDS, f"your {have} equity is about what the pot odds ask.")
    else:
        text = f"no more can be bet. The pot odds ask for {need} equity, and you have {have}."
    if calls == (worth > 0):
        return Reason(ReasonName.POT_ODDS, text)
    if CALL in analysis.sequels:
        later = "win" if calls else "lose"
        return Reason(None, f"{text} But this hand stands to {later} in the betting still to come.")
    return Reason(
        None, f"{text} That is close enough for the read to be wrong, so play it soundly."
    )
