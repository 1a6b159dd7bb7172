"""The advice in words: what to do, why, and how sure the coach is."""

from coach.grading.grades import INACCURACY_UP_TO, Excuse, Grade, judge
from coach.playout.model import stood_in_for
from coach.words.reasons import reason_for
from coach.words.wording import Wording, count, listed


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
    if stood_in_for(view, reads) and wording.analysis.whole_hand.played:
        said.append("In the later betting, bots learned from people stand in for the older ones.")
    return " ".join(said)
