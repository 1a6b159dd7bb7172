"""Why to call or fold after the flop."""

from coach.words.reasons.betting import is_often_ahead
from coach.words.reasons.reason import Reason, ReasonName, all_in_call
from coach.words.wording import Wording, frequencies, odds_against, percent
from holdem.rules import CALL, RAISE, Street
from holdem.texture import Made

_MOSTLY_BLUFFS = 0.6  # of the hands that a bluff-catcher beats
_WELL_AHEAD, _SCARED_OFF = 0.7, 0.1
_OFTEN_RAISED = 0.2


def why_call(wording: Wording) -> Reason:
    analysis, standing = wording.analysis, wording.analysis.standing
    need, price = analysis.odds.equity_needed, wording.price
    if reason := _with_no_card_to_buy(wording):
        return reason
    ahead = f"you are ahead {percent(standing.ahead)} of the time"
    if standing.ahead >= _WELL_AHEAD:
        return Reason(None, f"{ahead}.{_against_raising(wording)}")
    if -analysis.values[CALL].mean > analysis.values[CALL].band:
        return _thin_call(wording)
    is_a_draw = standing.next_card > max(need, standing.ahead)
    if is_a_draw and odds_against(standing.next_card) != price:
        return Reason(
            ReasonName.POT_ODDS, f"the pot odds are {price}, and {_draw(wording, 'only ')}."
        )
    if standing.ahead > need + 0.01:
        is_weak = standing.made < Made.TOP_PAIR and not is_often_ahead(analysis)
        if is_weak and _catches_bluffs(wording):
            return Reason(
                ReasonName.BLUFF_CATCH,
                f"as a bluff-catch. You beat little but a bluff, yet {ahead} and get {price}.",
            )
        return Reason(ReasonName.POT_ODDS, f"the pot odds are {price}, and {ahead}.")
    if standing.ahead_or_hits >= need and (standing.ahead >= 0.02 or standing.next_card >= need):
        return Reason(ReasonName.POT_ODDS, f"the pot odds are {price}, and {_chances(wording)}.")
    extra = _won_later(wording)
    if standing.outs >= 1 and extra >= wording.unit and analysis.values[CALL].mean > 0:
        return Reason(
            ReasonName.IMPLIED_ODDS,
            f"for the implied odds. The pot offers {price} and {_draw(wording)}, but when you "
            f"hit and win you collect {wording.money(round(extra))} more.",
        )
    return _thin_call(wording)


def _thin_call(wording: Wording) -> Reason:
    thin = f"it is a thin call. The pot odds are {wording.price}, and {_chances(wording)}."
    if len(wording.analysis.view.opponents) == 1:
        return Reason(None, f"{thin} Folding every such hand would make you easy to bluff.")
    return Reason(None, thin)


def why_fold(wording: Wording) -> Reason:
    analysis, standing = wording.analysis, wording.analysis.standing
    if reason := _with_no_card_to_buy(wording):
        return reason
    ahead, price = f"{percent(standing.ahead)} of the time", wording.price
    if (worth := analysis.values[CALL]).mean > worth.band:
        earns = f"A call earns {wording.money(worth.mean)} from these players"
        return Reason(None, f"{_chances(wording)}. {earns}, but a sound player would let it go.")
    if standing.ahead_or_hits >= analysis.odds.equity_needed:
        is_short = analysis.equity.value < analysis.odds.equity_needed - 0.02
        if is_short and standing.ahead > analysis.equity.value + 0.05:
            equity = f"only {percent(analysis.equity)} equity at {price}"
            text = f"you are ahead {ahead}, but so often outdrawn that you have {equity}."
            return Reason(None, text)
        raised = analysis.sequels[CALL].comes_back
        more = "this hand cannot stand the bigger bets still to come"
        if raised >= _OFTEN_RAISED:
            more = f"it is raised behind you {percent(raised)} of the time"
        elif analysis.view.betting.street is Street.TURN:
            more = "you would often pay another bet on the river with the worse hand"
        return Reason(
            ReasonName.REVERSE_IMPLIED_ODDS,
            f"reverse implied odds. Getting {price} might do if no more were bet, but {more}.",
        )
    behind = "you are " + ("almost never ahead" if standing.ahead < 0.01 else f"ahead only {ahead}")
    if standing.outs < 1:
        return Reason(
            ReasonName.POT_ODDS, f"{behind}, with hardly an out, and the pot odds are {price}."
        )
    return Reason(ReasonName.POT_ODDS, f"{behind}. The pot odds are {price}, and {_draw(wording)}.")


def _with_no_card_to_buy(wording: Wording) -> Reason | None:
    """On the river, when all-in, or with side pots, which have no one price."""
    analysis = wording.analysis
    if analysis.view.betting.street is Street.RIVER and not analysis.textbook(CALL).has_side_pots:
        return _on_the_river(wording)
    if analysis.textbook(CALL).has_side_pots or CALL not in analysis.sequels:
        return all_in_call(wording)
    return None


def _draw(wording: Wording, only: str = "") -> str:
    odds = odds_against(wording.analysis.standing.next_card)
    return f"with {wording.outs} you are {only}{odds} against on the next card"


def _chances(wording: Wording) -> str:
    standing = wording.analysis.standing
    ahead = f"you are ahead {percent(standing.ahead)} of the time"
    if not standing.outs:
        return ahead
    return f"{ahead}, with {wording.outs} if not" if standing.ahead >= 0.02 else _draw(wording)


def _on_the_river(wording: Wording) -> Reason:
    analysis = wording.analysis
    equity, needed = analysis.equity.value, analysis.odds.equity_needed
    is_split = analysis.standing.splits > equity / 2 and equity > needed / 2
    text = _as_a_share(wording) if is_split else _as_a_frequency(wording)
    calls = analysis.advice is CALL
    if calls != (equity > needed):
        return Reason(None, f"{text} {_despite_the_read(wording)}")
    if calls and not is_split and _catches_bluffs(wording):
        return Reason(ReasonName.BLUFF_CATCH, f"as a bluff-catch. {text.replace('you', 'You', 1)}")
    is_strong = calls and equity >= _WELL_AHEAD
    return Reason(ReasonName.POT_ODDS, text + (_against_raising(wording) if is_strong else ""))


def _despite_the_read(wording: Wording) -> str:
    analysis = wording.analysis
    calls, worth = analysis.advice is CALL, analysis.values[CALL].mean
    if (worth > 0) == calls:
        does = "earns" if calls else "loses"
        return f"But with the players behind you, a call {does} {wording.money(abs(worth))}."
    if calls:
        return "But a read can be wrong, and a bad fold costs the pot where a bad call costs a bet."
    return "That is too thin an edge to trust a read for."


def _as_a_frequency(wording: Wording) -> str:
    need, have = frequencies(wording.analysis.odds.equity_needed, wording.analysis.equity.value)
    return f"you need the best hand {need}. The read says {have}."


def _as_a_share(wording: Wording) -> str:
    analysis = wording.analysis
    need, have = percent(analysis.odds.equity_needed), percent(analysis.equity)
    share = "about that" if need == have else have
    return f"you are playing for a split. A call needs {need} of the pot, and you average {share}."


def _against_raising(wording: Wording) -> str:
    analysis, bet = wording.analysis, wording.analysis.bet
    if not bet or not (when_called := bet.equity_when_called):
        return ""
    if when_called.value < bet.even_share:
        return f" The hands that would call a raise leave you only {percent(when_called)} equity."
    if analysis.gap(CALL, RAISE).mean <= 0:
        return ""
    if bet.all_fold.value >= _SCARED_OFF:
        return f" A raise ends the hand {percent(bet.all_fold)} of the time, so keep them in."
    if analysis.view.betting.street is Street.FLOP:
        return " You can wait for the turn to raise, when the bets double."
    return " A raise risks a re-raise from the hands that beat you."


def _catches_bluffs(wording: Wording) -> bool:
    analysis, view = wording.analysis, wording.analysis.view
    bettor = next(action.seat for action in reversed(view.betting.log) if action.move is RAISE)
    if bettor not in view.opponents or analysis.equity.value >= 0.5:
        return False
    return (
        analysis.standing.wins_against_nothing(1 + view.opponents.index(bettor)) >= _MOSTLY_BLUFFS
    )


def _won_later(wording: Wording) -> float:
    """The chips won beyond today's pot, in the play-outs where an out came next and won."""
    analysis = wording.analysis
    outs = [card for cards in analysis.standing.improving.values() for card in cards]
    *_, wins, chips = analysis.sequels[CALL].by_next_card[analysis.spot.cards[outs]].sum(axis=0)
    return float(chips / wins - analysis.odds.prize) if wins else 0.0
