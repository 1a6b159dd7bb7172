"""Why to check after the flop."""

from coach.values.odds import aggressor_behind
from coach.values.textbook import FoldEquity
from coach.words.reasons.betting import (
    folds_needed,
    instead_of_a_bluff,
    is_drawing,
    is_for_value,
    when_called,
    wins_at_once,
)
from coach.words.reasons.reason import Reason, ReasonName
from coach.words.wording import Wording, percent
from holdem.rules import CALL, RAISE, Move, Street
from holdem.texture import Made

_LIKELY_BET, _OFTEN_RAISED = 0.4, 0.15
_HARDLY_EVER, _COULD_WIN, _MOSTLY_AHEAD = 0.05, 0.3, 0.5  # chances of being ahead
_SLOW_PLAY = 0.8  # an equity


def why_check(wording: Wording) -> Reason:
    analysis, ahead = wording.analysis, wording.analysis.standing.ahead
    bet, betting = analysis.bet, analysis.view.betting
    if not bet:
        return Reason(None, "there is no bet to make.")
    if len(betting.waiting) == 1 and is_drawing(analysis):
        text = (
            f"take the free card. You have {wording.outs}, and a bet {wins_at_once(wording, bet)}."
        )
        return Reason(ReasonName.FREE_CARD, text)

    if (is_bet := _comes_back(wording, CALL)) >= _LIKELY_BET:
        who = wording.everyone if len(analysis.view.opponents) == 1 else "someone"
        bets = f"{who} bets {percent(is_bet)} of the time"
        back = wording.comeback if ahead >= _COULD_WIN or is_drawing(analysis) else None
        if back and back.reply.advice is RAISE and instead_of_a_bluff(back) is None:
            aim = "go for a check-raise" if back.answers == [RAISE] else "you can check-raise"
            return Reason(ReasonName.CHECK_RAISE, f"{aim}, since {bets}.")
        if is_for_value(analysis):
            return Reason(None, f"{bets} after a check, so your hand still gets paid.")
    raiser = aggressor_behind(betting)
    if raiser is not None and not is_for_value(analysis):
        if ahead >= _MOSTLY_AHEAD:
            name = wording.names[raiser]
            return Reason(None, f"{name} has the initiative, so let them bet their worse hands.")
        standing = f"ahead {percent(ahead)} of the time" if ahead >= 0.01 else "almost never ahead"
        return Reason(None, f"{wording.names[raiser]} has the initiative, and you are {standing}.")
    return _with_a_hand(wording, bet) if is_for_value(analysis) else _without_one(wording, bet)


def _with_a_hand(wording: Wording, bet: FoldEquity) -> Reason:
    analysis = wording.analysis
    is_river, is_last = len(analysis.view.board) == 5, len(analysis.view.betting.waiting) == 1
    if analysis.equity.value >= _SLOW_PLAY and not (is_river and is_last):
        equity = f"With {percent(analysis.equity)} equity you can wait"
        others = "bet" if is_river else "bet or catch up"
        return Reason(None, f"slow-play. {equity}, and let weaker hands {others}.")
    if (is_raised := _comes_back(wording, RAISE)) >= _OFTEN_RAISED:
        return Reason(
            None, f"keep the pot small. A bet is raised {percent(is_raised)} of the time."
        )
    if (raiser := aggressor_behind(analysis.view.betting)) is not None:
        return Reason(None, f"{wording.names[raiser]} has the initiative, so let them bet for you.")
    aim = "take the showdown" if is_river and is_last else "keep the pot small"
    return Reason(None, f"{aim}. A bet would be thin, since {when_called(bet)}.")


def _without_one(wording: Wording, bet: FoldEquity) -> Reason:
    analysis, ahead = wording.analysis, wording.analysis.standing.ahead
    works, needed = wins_at_once(wording, bet), folds_needed(analysis)
    if ahead >= _COULD_WIN:
        best = f"you are ahead {percent(ahead)} of the time, but a bet folds mostly worse hands"
        return Reason(None, f"{best}: {when_called(bet)}.")
    if analysis.standing.made >= Made.SECOND_PAIR:
        how = "usually" if ahead >= _HARDLY_EVER else "almost surely"
        return Reason(None, f"your hand is {how} beaten, and {when_called(bet)}.")
    if bet.all_fold.value < needed - 0.01:
        return Reason(None, f"a bet {works}, and a bluff needs {percent(needed)}.")
    if analysis.bluff_is_hopeless:
        return Reason(None, "a bet would be a bluff, and must get past every one of them.")
    if is_drawing(analysis):
        return Reason(None, f"with {wording.outs}, try to see the next card cheaply.")
    if analysis.view.betting.street is not Street.RIVER:
        return Reason(None, f"{when_called(bet)}. Keep your bluffs for hands with more outs.")
    if analysis.equity.value >= needed:
        wins = f"your hand wins a showdown {percent(analysis.equity)} of the time"
        return Reason(None, f"{wins}, so it need not bluff.")
    return Reason(None, f"a bet {works}, but bluffing with every missed hand would get you called.")


def _comes_back(wording: Wording, move: Move) -> float:
    sequel = wording.analysis.sequels.get(move)
    return sequel.comes_back if sequel else 0.0
