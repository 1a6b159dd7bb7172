"""Why to bet or raise after the flop."""

from coach.analysis import Analysis
from coach.grades import GOOD, judge
from coach.values.textbook import FoldEquity
from coach.what_if import Comeback
from coach.words.reasons.reason import Reason, ReasonName, by_the_values
from coach.words.wording import Wording, percent
from holdem.rules import CALL, FOLD, RAISE, Move, Street

_DRAWING_OUTS, _OUTS_OF_A_WEAK_DRAW = 4, 2
_OFTEN_AHEAD, _EQUITY_FOLDED = 0.4, 0.05  # for protection
_CHECKED_TO = 0.4  # for a free card
_SOME_FOLDS = 0.1  # for a bluff or a semi-bluff
_MORE_POTS = 0.03  # for the initiative


def is_for_value(analysis: Analysis) -> bool:
    """Whether, when it is called, the bet wins more than its share of the chips that go in."""
    bet = analysis.bet
    return bool(bet and bet.equity_when_called and bet.equity_when_called.value > bet.even_share)


def is_often_ahead(analysis: Analysis) -> bool:
    """Such a hand is no bluff, and no mere draw."""
    return analysis.standing.ahead >= _OFTEN_AHEAD


def is_drawing(analysis: Analysis) -> bool:
    fewest = _OUTS_OF_A_WEAK_DRAW if analysis.draw else _DRAWING_OUTS
    return analysis.standing.outs >= fewest and not is_often_ahead(analysis)


def instead_of_a_bluff(back: Comeback) -> Move | None:
    """Nobody need plan to raise back with a weak hand if a call or a fold would be graded fine."""
    reply = back.reply
    if RAISE not in back.answers or reply.follows_chart or is_for_value(reply):
        return None
    plain = max((FOLD, CALL), key=lambda move: reply.values[move].mean)
    return plain if judge(reply, plain).grade in GOOD else None


def when_called(bet: FoldEquity) -> str:
    have, even = percent(bet.equity_when_called or 0.0), percent(bet.even_share)
    if even == have:
        return f"when called you have {have} equity, about your share of the chips"
    # Without the share beside it, a value bet with under half the equity would read as a loser.
    is_narrow = bet.equity_when_called and bet.even_share < bet.equity_when_called.value < 0.505
    if bet.even_share > 0.45 and not is_narrow:
        return f"when called you have {have} equity"
    return f"when called you have {have} equity and put in {even} of the chips"


def folds(wording: Wording, bet: FoldEquity) -> str:
    if bet.all_fold.value < 0.005:
        return "it is almost always called"
    return f"{wording.everyone} folds {percent(bet.all_fold)} of the time"


def wins_at_once(wording: Wording, bet: FoldEquity) -> str:
    """Follows "a bet"."""
    view = wording.analysis.view
    if all_in := [seat for seat in view.opponents if not view.betting.stacks[seat]]:
        return f"cannot win at once, since {wording.names[all_in[0]]} is all-in"
    if bet.all_fold.value < 0.01:
        return "almost never wins at once"
    return f"wins at once {percent(bet.all_fold)} of the time"


def why_bet(wording: Wording) -> Reason:
    betting, bet = wording.analysis.view.betting, wording.analysis.bet
    assert bet
    reason = _with_a_hand(wording, bet) or _without_one(wording, bet)
    own = [a for a in betting.outline if a.seat == betting.to_act and a.street is betting.street]
    if [action.verb for action in own] == ["check"] and reason.name:
        return Reason(reason.name, f"a check-raise {reason.text}")
    return reason


def _with_a_hand(wording: Wording, bet: FoldEquity) -> Reason | None:
    analysis, ahead = wording.analysis, wording.analysis.standing.ahead
    called = bet.equity_when_called.value if bet.equity_when_called else 0.0
    share = bet.all_fold.value + (1 - bet.all_fold.value) * called
    is_value = is_for_value(analysis)
    gains = is_often_ahead(analysis) and share - analysis.equity.value >= _EQUITY_FOLDED
    if gains and analysis.view.betting.street is not Street.RIVER:
        return Reason(
            ReasonName.VALUE if is_value else ReasonName.PROTECTION,
            f"for {'value and ' * is_value}protection. You are ahead {percent(ahead)} of the time, "
            f"and folds lift your share of the pot from {percent(analysis.equity)} to "
            f"{percent(share)}.",
        )
    if not is_value:
        return None
    if free := _free_card(analysis):
        return Reason(
            ReasonName.VALUE, f"for value and a free card, since {when_called(bet)}, and {free}."
        )
    draw = " on your draw" if analysis.draw and is_drawing(analysis) else ""
    return Reason(ReasonName.VALUE, f"for value{draw}, since {when_called(bet)}.")


def _without_one(wording: Wording, bet: FoldEquity) -> Reason:
    analysis, they_fold = wording.analysis, folds(wording, bet)
    if free := _free_card(analysis):
        return Reason(
            ReasonName.FREE_CARD, f"for a free card. You have {wording.outs}, and {free}."
        )
    if bet.all_fold.value >= _SOME_FOLDS and is_drawing(analysis):
        text = f"as a semi-bluff, since {they_fold}, and you have {wording.outs} if not."
        return Reason(ReasonName.SEMI_BLUFF, text)
    book = analysis.textbook(RAISE)
    risked, pot = book.risked, analysis.view.betting.pot - book.rake_if_all_fold
    needed, is_behind = risked / (risked + pot), not is_often_ahead(analysis)
    if is_behind and bet.all_fold.value > needed + 0.01:
        odds = f"risking {wording.money(risked)} to win {wording.money(pot)}"
        text = f"as a bluff, since {they_fold}, and {odds} needs only {percent(needed)}."
        return Reason(ReasonName.BLUFF, text)
    if is_behind and bet.all_fold.value >= _SOME_FOLDS:
        return Reason(
            ReasonName.BLUFF, f"as a thin bluff, since {they_fold}, and {when_called(bet)}."
        )
    return without_an_edge(wording, bet)


def without_an_edge(wording: Wording, bet: FoldEquity) -> Reason:
    """For a bet that neither wins when it is called nor takes the pot often enough at once."""
    analysis, played = wording.analysis, wording.analysis.playout_values.playouts
    if analysis.view.betting.street is not Street.RIVER and {CALL, RAISE} <= set(played):
        loses = analysis.deals.shares() == 0
        after = {m: each.mean(loses[each.deals] & (each.chips > 0)) for m, each in played.items()}
        if after[RAISE] >= after[CALL] + _MORE_POTS:
            return Reason(
                ReasonName.INITIATIVE,
                f"for the initiative. You go on to win with the worse hand {percent(after[RAISE])} "
                f"of the time, against {percent(after[CALL])} after a {wording.verb(CALL)}.",
            )
    if (gap := analysis.gap(RAISE, CALL)).mean <= gap.band or analysis.values[CALL].mean < 0:
        return by_the_values(wording)
    more = f"{wording.money(gap.mean)} more than {wording.doing(CALL)}"
    if bet.all_fold.value < _SOME_FOLDS:
        return Reason(None, f"played to the end, it earns {more}, though {when_called(bet)}.")
    return Reason(None, f"it earns {more}, since {folds(wording, bet)}, and {when_called(bet)}.")


def _free_card(analysis: Analysis) -> str:
    """Empty unless a raise with a draw on the flop often has the turn checked to the player."""
    betting, played = analysis.view.betting, analysis.playout_values.playouts.get(RAISE)
    if betting.street is not Street.FLOP or not (betting.price and played and is_drawing(analysis)):
        return ""
    chance = played.mean(played.checked_to)
    return f"the turn is checked to you {percent(chance)} of the time" * (chance >= _CHECKED_TO)
