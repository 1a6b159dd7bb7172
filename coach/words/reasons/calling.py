"""Why to check, call or fold after the flop."""

from coach.values.odds import aggressor_behind
from coach.words.reasons.betting import (
    instead_of_a_bluff,
    is_drawing,
    is_for_value,
    when_called,
    wins_at_once,
)
from coach.words.reasons.reason import (
    Reason,
    ReasonName,
    all_in_call,
    by_the_values,
    reverse_implied_odds,
)
from coach.words.wording import Wording, frequencies, odds_against, percent
from holdem.holdings import bits_of
from holdem.rules import CALL, RAISE, Move, Street
from holdem.texture import Made

_MOSTLY_BLUFFS = 0.6  # of the hands that a bluff-catcher beats
_WELL_AHEAD, _SCARED_OFF = 0.7, 0.1
_LITTLE_OF_THE_LOSS = 1 / 3

_LIKELY_BET, _OFTEN_RAISED = 0.4, 0.1
_COULD_RAISE = 0.3  # the chance of being ahead
_SLOW_PLAY, _SCARES_OFF = 0.7, 0.1  # an equity, and the chance that all fold


def why_call(wording: Wording) -> Reason:
    analysis, standing = wording.analysis, wording.analysis.standing
    need, price = analysis.odds.equity_needed, wording.price
    if analysis.textbook(CALL).has_side_pots or analysis.view.betting.street is Street.RIVER:
        return _at_the_end(wording)
    if CALL not in analysis.playout_values.playouts:
        return all_in_call(wording)
    ahead = f"you are ahead {percent(standing.ahead)} of the time"
    if standing.ahead >= _WELL_AHEAD:
        return Reason(None, f"{ahead}.{_against_raising(wording)}")
    is_a_draw = standing.next_card > max(need, standing.ahead)
    if is_a_draw and odds_against(standing.next_card) != price:
        return Reason(
            ReasonName.POT_ODDS, f"the pot odds are {price}, and {_draw(wording, 'only ')}."
        )
    if standing.ahead > need + 0.01:
        if standing.made < Made.TOP_PAIR and _catches_bluffs(wording):
            return Reason(
                ReasonName.BLUFF_CATCH,
                f"as a bluff-catch. You beat little but a bluff, yet {ahead} and get {price}.",
            )
        return Reason(ReasonName.POT_ODDS, f"the pot odds are {price}, and {ahead}.")
    if standing.ahead_or_hits >= need and standing.ahead >= 0.02 and standing.outs:
        return Reason(
            ReasonName.POT_ODDS,
            f"the pot odds are {price}, {ahead}, and you have {wording.outs} if not.",
        )
    extra = _won_later(wording)
    if standing.outs >= 1 and extra > 0 and analysis.values[CALL].mean > 0:
        return Reason(
            ReasonName.IMPLIED_ODDS,
            f"for the implied odds. The pot offers {price} and {_draw(wording)}, but when you "
            f"hit and win you collect {wording.money(round(extra))} more.",
        )
    return by_the_values(wording)


def why_fold(wording: Wording) -> Reason:
    analysis, standing = wording.analysis, wording.analysis.standing
    if analysis.textbook(CALL).has_side_pots or analysis.view.betting.street is Street.RIVER:
        return _at_the_end(wording)
    if CALL not in analysis.playout_values.playouts:
        return all_in_call(wording)
    if (loss := -analysis.values[CALL].mean) <= 0:
        return by_the_values(wording)
    ahead, price = f"{percent(standing.ahead)} of the time", wording.price
    if standing.ahead_or_hits >= analysis.odds.equity_needed:
        if analysis.textbook_values[CALL].mean > -_LITTLE_OF_THE_LOSS * loss:
            return reverse_implied_odds(wording)
        is_short = analysis.equity.value < analysis.odds.equity_needed - 0.02
        if standing.ahead <= analysis.equity.value + 0.05 or not is_short:
            return by_the_values(wording)
        equity = f"only {percent(analysis.equity)} equity at {price}"
        return Reason(None, f"you are ahead {ahead}, but so often outdrawn that you have {equity}.")
    behind = "you are " + ("almost never ahead" if standing.ahead < 0.01 else f"ahead only {ahead}")
    if standing.outs < 1:
        return Reason(
            ReasonName.POT_ODDS, f"{behind}, with hardly an out, and the pot odds are {price}."
        )
    return Reason(ReasonName.POT_ODDS, f"{behind}. The pot odds are {price}, and {_draw(wording)}.")


def _draw(wording: Wording, only: str = "") -> str:
    odds = odds_against(wording.analysis.standing.next_card)
    return f"with {wording.outs} you are {only}{odds} against on the next card"


def _at_the_end(wording: Wording) -> Reason:
    """A river call as a frequency. Side pots have no one price, so they go by the values."""
    analysis = wording.analysis
    if analysis.textbook(CALL).has_side_pots:
        return (
            by_the_values(wording)
            if CALL in analysis.playout_values.playouts
            else all_in_call(wording)
        )
    equity, needed = analysis.equity.value, analysis.odds.equity_needed
    is_split = analysis.standing.splits > equity / 2 and equity > needed / 2
    text = _as_a_share(wording) if is_split else _as_a_frequency(wording)
    calls = analysis.advice is CALL
    if calls != (equity > needed):
        if (analysis.values[CALL].mean > 0) != calls:
            return by_the_values(wording)
        does = "earns" if calls else "loses"
        worth = wording.money(abs(analysis.values[CALL].mean))
        return Reason(None, f"{text} But with the players behind you, a call {does} {worth}.")
    if calls and not is_split and _catches_bluffs(wording):
        return Reason(ReasonName.BLUFF_CATCH, f"as a bluff-catch. {text.replace('you', 'You', 1)}")
    is_strong = calls and equity >= _WELL_AHEAD
    return Reason(ReasonName.POT_ODDS, text + (_against_raising(wording) if is_strong else ""))


def _as_a_frequency(wording: Wording) -> str:
    need, have = frequencies(wording.analysis.odds.equity_needed, wording.analysis.equity.value)
    return f"you need the best hand {need}. The read says {have}."


def _as_a_share(wording: Wording) -> str:
    analysis = wording.analysis
    need, have = percent(analysis.odds.equity_needed), percent(analysis.equity)
    share = "about that" if need == have else have
    return f"you are playing for a split. A call needs {need} of the pot, and you average {share}."


def _against_raising(wording: Wording) -> str:
    analysis = wording.analysis
    if not analysis.bet or not (when_called := analysis.bet.equity_when_called):
        return ""
    if (gap := analysis.gap(CALL, RAISE)).mean <= gap.band:
        return ""
    if when_called.value < analysis.bet.even_share:
        return f" The hands that would call a raise leave you only {percent(when_called)} equity."
    less = wording.money(gap.mean)
    if analysis.bet.all_fold.value >= _SCARED_OFF:
        ends = percent(analysis.bet.all_fold)
        return f" A raise ends the hand {ends} of the time, and earns {less} less."
    return f" Raising now earns {less} less."


def _catches_bluffs(wording: Wording) -> bool:
    analysis, view = wording.analysis, wording.analysis.view
    bettor = next(action.seat for action in reversed(view.betting.log) if action.move is RAISE)
    if bettor not in view.opponents or analysis.equity.value >= 0.5:
        return False
    return (
        analysis.standing.wins_against_nothing(1 + view.opponents.index(bettor)) >= _MOSTLY_BLUFFS
    )


def _won_later(wording: Wording) -> float:
    """The chips won beyond today's pot, in the play-outs where an out came and won."""
    analysis, played = wording.analysis, wording.analysis.playout_values.playouts[CALL]
    outs = bits_of(card for cards in analysis.standing.improving.values() for card in cards)
    hit = (analysis.deals.boards[played.deals] & outs != 0) & (played.chips > 0)
    if not hit.any():
        return 0
    return played.mean(hit * played.chips) / played.mean(hit) - analysis.odds.prize


def why_check(wording: Wording) -> Reason:
    analysis, ahead = wording.analysis, wording.analysis.standing.ahead
    bet, betting = analysis.bet, analysis.view.betting
    if not bet or not bet.equity_when_called:
        return by_the_values(wording)
    works = wins_at_once(wording, bet)
    if len(betting.waiting) == 1 and is_drawing(analysis):
        text = f"take the free card. You have {wording.outs}, and a bet {works}."
        return Reason(ReasonName.FREE_CARD, text)

    if (is_bet := _comes_back(wording, CALL)) >= _LIKELY_BET:
        who = wording.everyone if len(analysis.view.opponents) == 1 else "someone"
        bets = f"{who} bets {percent(is_bet)} of the time"
        back = wording.comeback if ahead >= _COULD_RAISE or is_drawing(analysis) else None
        if back and back.reply.advice is RAISE and instead_of_a_bluff(back) is None:
            aim = "go for a check-raise" if back.answers == [RAISE] else "you can check-raise"
            return Reason(ReasonName.CHECK_RAISE, f"{aim}, since {bets}.")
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
    played = wording.analysis.playout_values.playouts.get(move)
    return played.comes_back if played else 0.0
