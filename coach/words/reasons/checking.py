"""Why to check after the flop."""

from coach.values.odds import aggressor_behind
from coach.words.reasons.betting import (
    instead_of_a_bluff,
    is_drawing,
    is_for_value,
    when_called,
    wins_at_once,
)
from coach.words.reasons.reason import Name, Reason, by_the_values
from coach.words.wording import Wording, percent
from holdem.rules import CALL, RAISE, Move

_LIKELY_BET, _OFTEN_RAISED = 0.4, 0.1
_COULD_RAISE = 0.3  # the chance of being ahead
_SLOW_PLAY, _SCARES_OFF = 0.7, 0.1  # an equity, and the chance that all fold


def why_check(wording: Wording) -> Reason:
    analysis, ahead = wording.analysis, wording.analysis.standing.ahead
    bet, betting = analysis.bet, analysis.view.betting
    if not bet or not bet.equity_when_called:
        return by_the_values(wording)
    works = wins_at_once(wording, bet)
    if len(betting.waiting) == 1 and is_drawing(analysis):
        text = f"take the free card. You have {wording.outs}, and a bet {works}."
        return Reason(Name.FREE_CARD, text)

    if (is_bet := _comes_back(wording, CALL)) >= _LIKELY_BET:
        who = wording.everyone if len(analysis.view.opponents) == 1 else "someone"
        bets = f"{who} bets {percent(is_bet)} of the time"
        back = wording.comeback if ahead >= _COULD_RAISE or is_drawing(analysis) else None
        if back and back.reply.advice is RAISE and instead_of_a_bluff(back) is None:
            aim = "go for a check-raise" if back.answers == [RAISE] else "you can check-raise"
            return Reason(Name.CHECK_RAISE, f"{aim}, since {bets}.")
        if is_for_value(analysis):
            return Reason(None, f"{bets} after a check, so your hand still gets paid.")
        if (raiser := aggressor_behind(betting)) is not None:
            standing = (
                f"ahead {percent(ahead)} of the time" if ahead >= 0.01 else "almost never ahead"
            )
            return Reason(
                None, f"{wording.names[raiser]} has the initiative, and you are {standing}."
            )
    if not is_for_value(analysis):
        return Reason(None, f"a bet {works}, and {when_called(bet)}.")
    gap, is_raised = analysis.gap(CALL, RAISE), _comes_back(wording, RAISE)
    less = f"earns {wording.money(gap.mean)} less"
    if gap.mean > gap.band and analysis.equity.value >= _SLOW_PLAY:
        does = f"{works}, and {less}" if bet.all_fold.value >= _SCARES_OFF else f"now {less}"
        text = f"slow-play. With {percent(analysis.equity)} equity you can wait. A bet {does}."
        return Reason(None, text)
    if gap.mean > gap.band and is_raised >= _OFTEN_RAISED:
        return Reason(None, f"a bet is raised {percent(is_raised)} of the time, and {less}.")
    return by_the_values(wording)


def _comes_back(wording: Wording, move: Move) -> float:
    played = wording.analysis.whole_hand.played.get(move)
    return played.comes_back if played else 0.0
