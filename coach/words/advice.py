"""The first sentence: what to do and why."""

from coach.analysis import best_of
from coach.grading.grades import Excuse, Grade, judge
from coach.preflop import chart
from coach.preflop.groups import WORST
from coach.preflop.spots import ChartSpot
from coach.words.wording import Wording, count, percent
from holdem.rules import CALL, FOLD, RAISE, Move

_CLEARLY = 1.2  # times an even share, before a bet into a crowd is called a value bet
_SITUATIONS = {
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


def advice(wording: Wording) -> str:
    return f"{wording.label(wording.analysis.advice)}: {reason(wording)}"


def reason(wording: Wording) -> str:
    analysis = wording.analysis
    if analysis.chart:
        return _by_the_chart(analysis.chart) + _too_tight_here(wording)
    if analysis.advice is RAISE:
        return _why_bet(wording)
    if analysis.advice is FOLD:
        return _why_fold(wording)
    return _why_call(wording) if FOLD in analysis.legal else _why_check(wording)


def also_fine(wording: Wording) -> str:
    """A word on the runner-up, when it would not be marked down."""
    analysis = wording.analysis
    others = [move for move in analysis.legal if move is not analysis.advice]
    for move in sorted(others, key=lambda move: -analysis.values[move].mean):
        verdict, doing = judge(analysis, move), wording.doing(move).capitalize()
        if verdict.grade is not Grade.FINE:
            continue
        if verdict.excuse is Excuse.DRAW:
            return f"{doing} is fine too, for the later bets that your draw would win."
        if _too_tight_here(wording):
            return ""
        if analysis.chart:
            return f"{doing} is fine too: the chart is too strict here."
        return f"It is close: {wording.doing(move)} is fine too."
    return ""


def _too_tight_here(wording: Wording) -> str:
    analysis = wording.analysis
    players = len(analysis.view.betting.stacks)
    if players > 3 or analysis.advice is not FOLD:
        return ""
    if judge(analysis, analysis.best).grade is not Grade.FINE:
        return ""
    worth = wording.amount(analysis.values[analysis.best], signed=True)
    return (
        f" But that is a full-table rule, too tight for {players} players: "
        f"{wording.doing(analysis.best)} is worth {worth} here, and is fine."
    )


def _groups(worst: int) -> str:
    return "group 1" if worst == 1 else f"groups 1 {'and' if worst == 2 else 'to'} {worst}"


def _by_the_chart(spot: ChartSpot) -> str:
    row = spot.row
    where = _SITUATIONS[row.situation]
    if row.positions != chart.POSITIONS:
        where = f"{_SEATS[spot.position]} {where}"
    opening = f"{spot.hand} is in group {spot.group}, and {where} the chart"
    if spot.advice is RAISE:
        return f"{opening} raises {_groups(row.raise_with)}."
    if spot.advice is FOLD:
        return f"{opening} plays only {_groups(max(row.raise_with, row.call_with))}."
    if spot.group <= row.raise_with:
        if RAISE in spot.legal:
            return f"past four bets only aces and kings keep raising, and you hold {spot.hand}."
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


def _need_and_have(wording: Wording) -> tuple[str, str]:
    """If the two would look the same, with a decimal place where the equity has earned one."""
    needed, equity = wording.analysis.odds.equity_needed, wording.analysis.equity
    need, have = percent(needed), percent(equity)
    if need != have:
        return need, have
    if equity.places and f"{needed:.1%}" != equity.percent(1):
        return f"{needed:.1%}", equity.percent(1)
    return need, f"{'just over' if equity.value > needed else 'barely'} {have}"


def _why_fold(wording: Wording) -> str:
    analysis = wording.analysis
    need, have = _need_and_have(wording)
    loss = wording.money(-analysis.values[CALL].mean)
    if analysis.textbook(CALL).has_side_pots:
        return f"pot by pot, your share is too small for the price, and a call loses {loss}."
    if analysis.equity.value <= analysis.odds.equity_needed:
        price = wording.money(analysis.odds.to_call)
        return f"to call {price} you need {need} equity, and you have {have}."
    return (
        f"your {have} covers the {need} that a call needs now, but with players still to act "
        f"behind you it loses {loss}."
    )


def _why_call(wording: Wording) -> str:
    analysis = wording.analysis
    need, have = _need_and_have(wording)
    worth = wording.money(analysis.values[CALL].mean)
    if analysis.textbook(CALL).has_side_pots:
        return f"pot by pot, your share is worth {worth} more than the price."
    if analysis.equity.value < analysis.odds.equity_needed:
        return (
            f"your {have} is short of the {need} needed now, but those behind you will add to "
            f"the pot or leave it, which makes the call worth {worth}."
        )
    if RAISE in analysis.legal and analysis.values[RAISE].mean > 0:
        less = wording.money(analysis.gap(CALL, RAISE).mean)
        return f"you need {need} equity and have {have}; a raise would earn {less} less."
    return f"you need {need} equity, and you have {have}."


def _why_check(wording: Wording) -> str:
    analysis = wording.analysis
    bet = analysis.textbook(RAISE).fold_equity if RAISE in analysis.legal else None
    if not bet:
        return "there is no bet to make."
    played = analysis.played_out.get(CALL)
    reply = next(iter(played.comeback.replies.values())) if played and played.comeback else None
    textbook_bets = best_of(analysis.textbook_values) is RAISE
    if reply is RAISE or (reply is CALL and textbook_bets):
        return f"{comeback(wording, CALL)}."
    less = wording.money(analysis.gap(CALL, RAISE).mean)
    played = analysis.played_out[RAISE]
    if textbook_bets and played.comeback:
        raised = percent(played.comeback.chance)
        return f"a bet is raised {raised} of the time, and earns {less} less."
    when_called = percent(bet.equity_when_called or 0.0)
    if bet.all_fold.value < 0.005:
        return f"a bet is nearly always called, and with {when_called} equity it earns {less} less."
    return (
        f"a bet takes the pot only {percent(bet.all_fold)} of the time, and when it is "
        f"called you have {when_called} equity."
    )


def _why_bet(wording: Wording) -> str:
    analysis = wording.analysis
    book = analysis.textbook(RAISE)
    assert book.fold_equity
    all_fold, when_called = book.fold_equity.all_fold, book.fold_equity.equity_when_called
    folds = f"{wording.everyone} folds {percent(all_fold)} of the time"
    if not when_called:
        return f"{folds}."
    opponents, equity = len(analysis.view.opponents), percent(analysis.equity)
    if opponents == 1 and when_called.value > 0.5:
        share = percent(when_called)
        called = "" if share == equity else f", and {share} when called"
        return f"for value, since you have {equity} equity{called}."
    even_share = 1 / (opponents + 1)
    if opponents > 1 and min(analysis.equity.value, when_called.value) > _CLEARLY * even_share:
        return (
            f"for value, since you have {equity} equity, and an even share between "
            f"{opponents + 1} players is {percent(even_share)}."
        )
    if all_fold.value < 0.05:
        if opponents > 1 and when_called.low > analysis.equity.high:
            return (
                f"to thin the field, since you have {equity} equity against them "
                f"all, but {percent(when_called)} against those who would stay."
            )
        more = wording.money(analysis.gap(RAISE, _runner_up(wording)).mean)
        return (
            f"though you have only {equity} equity, with the betting still to come it earns "
            f"{more} more than {wording.doing(_runner_up(wording))}."
        )
    if analysis.draw:
        return (
            f"as a semi-bluff, since {folds}, and with {analysis.draw.outs} outs you have "
            f"{percent(when_called)} equity when called."
        )
    if when_called.value < 0.2:
        return (
            f"as a bluff, since {folds}, and you risk {wording.money(book.risked)} to win "
            f"{wording.money(analysis.odds.pot)}."
        )
    return f"{folds}, and when called you still have {percent(when_called)} equity."


def _runner_up(wording: Wording) -> Move:
    return best_of({m: worth for m, worth in wording.analysis.values.items() if m is not RAISE})


def comeback(wording: Wording, move: Move) -> str:
    """ "Rivet bets 78% of the time, and you can then raise". Empty if it never comes back."""
    played = wording.analysis.played_out.get(move)
    if not played or not (back := played.comeback):
        return ""
    who = "someone" if back.bettor is None else wording.names[back.bettor]
    does = "bets" if wording.verb(move) == "check" else "raises"
    (bets, reply), *others = back.replies.items()
    then = "can then raise" if reply is RAISE else f"then {reply.text}"
    fair_share = 1 / (len(wording.analysis.view.opponents) + 1)
    if reply is RAISE and wording.analysis.equity.value < fair_share:
        then += " as a semi-bluff" if wording.analysis.draw else " as a bluff"
    if other := next(((n, answer) for n, answer in others if answer is not reply), None):
        then += f" against {count(bets, 'bet')}, but {other[1].text} against {other[0]}"
    if reply is RAISE and back.bettor is None:  # one answer has to serve for every bettor
        then += ", depending on who it is"
    return f"{who} {does} {percent(back.chance)} of the time, and you {then}"
