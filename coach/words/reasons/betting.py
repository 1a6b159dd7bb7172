"""Why to bet or raise after the flop."""

from coach.analysis import Analysis
from coach.grades import GOOD, judge
from coach.values.textbook import FoldEquity
from coach.what_if import Comeback
from coach.words.reasons.reason import Reason, ReasonName
from coach.words.wording import Wording, percent
from holdem.rules import CALL, FOLD, RAISE, Move, Street
from holdem.texture import Made

_DRAWING_OUTS, _OUTS_OF_A_WEAK_DRAW = 4, 2
_OFTEN_AHEAD, _EQUITY_FOLDED = 0.4, 0.05  # for protection
_CHECKED_TO = 0.4  # for a free card
_SOME_FOLDS = 0.1  # for a bluff or a semi-bluff
_SOMETIMES_AHEAD = 0.25
_THIN_VALUE = 0.35  # an equity when called


def is_for_value(analysis: Analysis) -> bool:
    return bool(analysis.bet and analysis.bet.is_for_value)


def is_often_ahead(analysis: Analysis) -> bool:
    """Such a hand is no bluff, and no mere draw."""
    return analysis.standing.ahead >= _OFTEN_AHEAD


def is_drawing(analysis: Analysis) -> bool:
    fewest = _OUTS_OF_A_WEAK_DRAW if analysis.draw else _DRAWING_OUTS
    return analysis.standing.outs >= fewest and not is_often_ahead(analysis)


def instead_of_a_bluff(back: Comeback) -> Move | None:
    """Nobody need plan to raise back with a weak hand if a call or a fold would be graded fine."""
    reply = back.reply
    if not reply.view.board or RAISE not in back.answers or is_for_value(reply):
        return None
    plain = max((FOLD, CALL), key=lambda move: reply.values[move].mean)
    return plain if judge(reply, plain).grade in GOOD else None


def folds_needed(analysis: Analysis) -> float:
    """How often everyone must fold for a bet with no other way to win to break even."""
    book = analysis.textbook(RAISE)
    return book.risked / (book.risked + analysis.view.betting.pot - book.rake_if_all_fold)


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
    if all_in := wording.analysis.all_in_opponents:
        return f"cannot win at once, since {wording.names[all_in[0]]} is all-in"
    if bet.all_fold.value < 0.01:
        return "almost never wins at once"
    return f"wins at once {percent(bet.all_fold)} of the time"


def why_bet(wording: Wording) -> Reason:
    betting, bet = wording.analysis.view.betting, wording.analysis.bet
    assert bet
    reason = _with_a_hand(wording, bet) or _without_one(wording, bet)
    own = [a for a in betting.outline if a.seat == betting.to_act and a.street is betting.street]
    if [action.verb for action in own] == ["check"] and reason.text.startswith(("for ", "as a ")):
        return Reason(reason.name, f"a check-raise {reason.text}")
    return reason


def _with_a_hand(wording: Wording, bet: FoldEquity) -> Reason | None:
    analysis, ahead = wording.analysis, wording.analysis.standing.ahead
    share = bet.all_fold.value + (1 - bet.all_fold.value) * bet.called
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
    needed, is_behind = folds_needed(analysis), not is_often_ahead(analysis)
    if is_behind and analysis.standing.made < Made.TOP_PAIR and bet.all_fold.value > needed + 0.01:
        text = f"as a bluff, since {they_fold}, and a bluff needs only {percent(needed)}."
        return Reason(ReasonName.BLUFF, text)
    return _without_an_edge(wording, bet)


def _without_an_edge(wording: Wording, bet: FoldEquity) -> Reason:
    """For a bet that neither wins when it is called nor takes the pot often enough at once."""
    analysis, betting = wording.analysis, wording.analysis.view.betting
    they_fold, ahead = folds(wording, bet), percent(analysis.standing.ahead)
    has_a_pair = analysis.standing.made >= Made.SECOND_PAIR
    if betting.street is Street.RIVER:
        if bet.called >= _THIN_VALUE or has_a_pair:
            thin = f"A hand this good usually bets, though here {when_called(bet)}."
            return Reason(None, f"for thin value. {thin}")
        needs = f"a bluff needs {percent(folds_needed(analysis))}"
        text = f"as a thin bluff, since {they_fold}, and {needs}."
        text += " Your good hands get paid only if you sometimes bluff."
        return Reason(ReasonName.BLUFF, text)
    if betting.cost(RAISE) == betting.stacks[betting.to_act] or RAISE not in analysis.sequels:
        text = f"little is left to bet, and {they_fold}. {when_called(bet).capitalize()}."
        return Reason(None, text)
    if is_often_ahead(analysis):
        text = f"for protection. You are ahead {ahead} of the time, but many cards can beat you."
        return Reason(ReasonName.PROTECTION, text)
    if has_a_pair and not analysis.draw:
        if analysis.standing.ahead < _SOMETIMES_AHEAD:
            text = f"you are ahead only {ahead} of the time, but each fold raises your chances."
            return Reason(None, text)
        text = f"You are ahead {ahead} of the time, and each hand that folds raises your chances."
        return Reason(ReasonName.PROTECTION, f"for protection. {text}")
    if is_drawing(analysis):
        others = analysis.view.opponents
        has_all_paid = betting.price and all(betting.bets[seat] for seat in others)
        aim = "thins the field"
        if len(others) == 1 or has_all_paid:
            aim = "sets up a bet that can win on the next card"
        text = f"You have {wording.outs}, and though it seldom wins at once, it {aim}."
        return Reason(ReasonName.SEMI_BLUFF, f"as a semi-bluff. {text}")
    if bet.all_fold.value < _SOME_FOLDS:
        is_flop = betting.street is Street.FLOP
        aim = "buy a free card or win later" if is_flop else "set up a river bet that does"
        text = f"for the initiative. It seldom wins at once, but may {aim}."
        return Reason(ReasonName.INITIATIVE, text)
    raises = [action for action in betting.outline if action.move is RAISE]
    if raises and raises[-1].seat == betting.to_act and raises[-1].street == betting.street - 1:
        text = f"You showed strength last, so keep betting: {they_fold}, and some give up later."
        return Reason(ReasonName.INITIATIVE, f"for the initiative. {text}")
    return Reason(ReasonName.BLUFF, f"as a thin bluff, since {they_fold}, and {when_called(bet)}.")


def _free_card(analysis: Analysis) -> str:
    """Empty unless a raise with a draw on the flop often has the turn checked to the player."""
    betting, sequel = analysis.view.betting, analysis.sequels.get(RAISE)
    if betting.street is not Street.FLOP or not (betting.price and sequel and is_drawing(analysis)):
        return ""
    chance = sequel.checked_to
    return f"the turn is checked to you {percent(chance)} of the time" * (chance >= _CHECKED_TO)
