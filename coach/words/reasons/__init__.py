"""Why the advice is what it is, by its name in poker. docs/coach.md states each name's test."""

from coach.words.reasons.betting import why_bet
from coach.words.reasons.calling import why_call, why_fold
from coach.words.reasons.checking import why_check
from coach.words.reasons.preflop import why_before_the_flop
from coach.words.reasons.reason import Reason, ReasonName
from coach.words.wording import Wording
from holdem.rules import FOLD, RAISE

__all__ = ["Reason", "ReasonName", "reason_for"]


def reason_for(wording: Wording) -> Reason:
    analysis = wording.analysis
    if not analysis.view.board:
        return why_before_the_flop(wording)
    if analysis.advice is RAISE:
        return why_bet(wording)
    if analysis.advice is FOLD:
        return why_fold(wording)
    return why_call(wording) if FOLD in analysis.legal else why_check(wording)
