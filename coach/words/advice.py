"""The advice and the grade in words: what to do, why, and how sure the coach is."""

from coach.grades import INACCURACY_UP_TO, Excuse, Grade, Verdict, judge
from coach.playout.model import stood_in_for
from coach.words.chart import chart_says
from coach.words.reasons import reason_for
from coach.words.reasons.betting import when_called, wins_at_once
from coach.words.wording import Wording, percent
from core.words import count, listed
from holdem.rules import CALL, FOLD, RAISE, Move


def advice(wording: Wording) -> str:
    said = f"{wording.label(wording.analysis.advice)}: {reason_for(wording).text}"
    return f"{said} {how_close(wording)}".rstrip()


def how_close(wording: Wording) -> str:
    """A word on the runner-up, when it is worth more or would not be marked down."""
    analysis = wording.analysis
    others = [move for move in analysis.legal if move is not analysis.advice]
    for move in sorted(others, key=lambda move: -analysis.values[move].mean):
        verdict, doing = judge(analysis, move), wording.doing(move)
        if verdict.grade is not Grade.FINE:
            continue
        if verdict.excuse is Excuse.DRAW:
            return f"With your draw, {doing} is fine too."
        if verdict.excuse is Excuse.PRICE:
            return "That is if you keep paying. A call is fine too, if you give up when you miss."
        if verdict.excuse is Excuse.PREMIUM:
            return "Raising is fine too with a group 1 hand."
        gap = analysis.gap(move, analysis.advice)
        if gap.band >= abs(gap.mean) > INACCURACY_UP_TO * analysis.view.betting.setup.big_bet:
            return f"The sample cannot tell it from {doing}, which is fine too."
        if verdict.excuse is not Excuse.WORTH_AS_MUCH or gap.mean < 0.005 * wording.unit:
            return f"It is close: {doing} is fine too."
        if gap.mean <= gap.band:
            return f"It is close: {doing} shows {wording.money(gap.mean)} more, and is fine too."
        more = f"{doing.capitalize()} shows {wording.money(gap.mean)} more here"
        if analysis.follows_chart:
            return f"{more} than the chart's play, so it is fine too."
        return f"{more}, but {wording.how_unusual(move)}. Either is fine."
    return ""


def what_it_rests_on(wording: Wording) -> str:
    """How much is known of the people in the hand, and which bots had a stand-in."""
    view, reads, said = wording.analysis.view, wording.analysis.reads, []
    people = [wording.names[seat] for seat in view.opponents if reads.styles[seat].is_human]
    seen = [wording.hands_seen.get(name) for name in people]
    if measured := [(n, hands) for n, hands in zip(people, seen, strict=True) if hands is not None]:
        if len(measured) > 3:
            fewest, most = min(n for _, n in measured), max(n for _, n in measured)
            span = count(most, "hand") if fewest == most else f"{fewest:,} to {most:,} hands"
            said.append(f"The reads rest on {span} of each player.")
        else:
            each = listed([f"{count(hands, 'hand')} of {name}" for name, hands in measured], "and")
            said.append(f"The read{'s rest' if measured[1:] else ' rests'} on {each}.")
    if chosen := [name for name, hands in zip(people, seen, strict=True) if hands is None]:
        said.append(f"The read of {listed(chosen, 'and')} is a label, and rests on no hands.")
    if stood_in_for(view, reads) and wording.analysis.playout_values.playouts:
        said.append("In the later betting, bots learned from people stand in for the older ones.")
    return " ".join(said)


def explain_grade(wording: Wording, verdict: Verdict) -> str:
    analysis, reason = wording.analysis, reason_for(wording)
    if verdict.grade is Grade.BEST:
        if reason.text.startswith(wording.names):
            return reason.text
        return reason.text[0].upper() + reason.text[1:]
    advised, cost = wording.verb(analysis.advice), wording.amount(verdict.cost)
    if verdict.excuse is Excuse.WORTH_AS_MUCH:
        return _worth_as_much(wording, verdict)
    if verdict.excuse is Excuse.PREMIUM:
        return f"The chart says {advised}, but a raise with a group 1 hand is never an error."
    if analysis.chart and analysis.follows_chart:
        off = f"{count(verdict.groups_off or 0, 'group')} off the chart"
        price = "though the values find little in it" if verdict.excuse else f"and it cost {cost}"
        return f"{off}, {price}. {chart_says(analysis.chart)}"
    better = wording.doing(analysis.advice).capitalize()
    if verdict.cost.mean < 0.005 * wording.unit:
        return f"{better} is worth the same."
    if verdict.excuse is Excuse.NOISE:
        return f"{better} came out {cost} ahead, which is too close to call."
    if verdict.excuse is Excuse.TRIFLE:
        return f"{better} was worth only {cost} more."
    if verdict.excuse is Excuse.DRAW and analysis.draw:
        return (
            f"{better} was worth {cost} more, which is inside the "
            f"{wording.money(analysis.draw.slack)} of slack that a call with your draw gets."
        )
    if verdict.excuse is Excuse.PRICE:
        return (
            f"At {wording.price} a call is fine, if you give up when you miss. Played on to the "
            f"end, it loses {cost}."
        )
    better = f"It cost {cost}. Better to"
    if reason.is_toss_up:  # with the third move, which is no reason against this one
        return f"{better} {advised}{_against(wording, verdict.chose)}."
    if reason.text.startswith("a check-raise "):
        return f"{better} {reason.text.removeprefix('a ')}"
    joiner = " " if reason.text.startswith(("for ", "as a ")) else ": "
    return f"{better} {advised}{joiner}{reason.text}"


def _against(wording: Wording, move: Move) -> str:
    analysis = wording.analysis
    if move is RAISE and analysis.bet:
        bet = analysis.bet
        return f": a {wording.verb(RAISE)} {wins_at_once(wording, bet)}, and {when_called(bet)}"
    if move is FOLD and analysis.equity.value > analysis.odds.equity_needed > 0:
        return f": the pot odds are {wording.price}, and you have {percent(analysis.equity)} equity"
    if move is CALL and FOLD in analysis.legal and analysis.values[CALL].mean < 0:
        return ": played to the end, a call shows no profit"
    return ""


def _worth_as_much(wording: Wording, verdict: Verdict) -> str:
    analysis, move = wording.analysis, verdict.chose
    gap, doing = analysis.gap(move, analysis.advice), wording.doing(move)
    who = "chart" if analysis.follows_chart else "coach"
    says = f"The {who} says {wording.verb(analysis.advice)}"
    if gap.mean <= gap.band:
        return f"{says}, but {doing} is worth as much here, as near as the sample can tell."
    if analysis.follows_chart:
        return f"{says}, but against these players {doing} shows {wording.amount(gap)} more."
    more = f"{doing.capitalize()} shows {wording.amount(gap)} more here"
    return f"{more}. {says} because {wording.how_unusual(move)}."
