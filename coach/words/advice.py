"""The advice and the grade in words: what to do, why, and how sure the coach is."""

from coach.grades import Excuse, Grade, Verdict, judge
from coach.playout.sound_play import IN_THE_MIX, stood_in_for
from coach.playout.values import TRIFLE
from coach.words.adjustment import adjustment, habit_text, sound_play, sound_points
from coach.words.chart import chart_says
from coach.words.reasons import reason_for
from coach.words.reasons.betting import is_for_value
from coach.words.wording import Wording
from core.words import count, listed
from holdem.rules import RAISE, Move


def advice(wording: Wording) -> str:
    adjusted = adjustment(wording)
    parts = (
        f"{wording.label(wording.analysis.advice)}: {reason_for(wording).text}",
        how_close(wording),
        f"Sound play: {sound_play(wording)}.",
        adjusted and f"Adjustment: {adjusted}",
    )
    return " ".join(filter(None, parts))


def how_close(wording: Wording) -> str:
    """A word on another move, when it is sound too or is clearly worth more."""
    analysis = wording.analysis
    if analysis.is_plain_fold:
        return ""
    is_tempting = analysis.sound.get(RAISE, 0) >= IN_THE_MIX or analysis.highest is RAISE
    if is_tempting and analysis.bluff_is_hopeless:
        return _against_a_hopeless_bet(wording)
    others = [move for move in analysis.legal if move is not analysis.advice]
    for move in sorted(others, key=lambda move: -analysis.sound[move]):
        verdict, doing = judge(analysis, move), wording.doing(move)
        if verdict.excuse is Excuse.SOUND and not verdict.is_missed_adjustment:
            more = _clearly_more(wording, move)
            shows = f", and shows {more} more" if more else ""
            if analysis.sound[analysis.advice] >= IN_THE_MIX:
                return f"{doing.capitalize()} is sound too{shows}."
            if analysis.follows_chart:
                return f"Sound play is to {wording.verb(move)}, which is also fine{shows}."
        if verdict.excuse is Excuse.DRAW:
            return f"With your draw, {doing} is fine too."
        if verdict.excuse is Excuse.PRICE:
            return "A call is fine too, if you give up when you miss."
        if verdict.excuse is Excuse.PREMIUM:
            return "Raising is fine too with a group 1 hand."
    highest = analysis.highest
    return _shows_more(wording, highest) if highest is not analysis.advice else ""


def _against_a_hopeless_bet(wording: Wording) -> str:
    chances = wording.analysis.sound
    doing, why = wording.doing(RAISE).capitalize(), "the coach does not count on so many folding"
    if chances[RAISE] == max(chances.values()):
        doing = f"The sound player would {wording.verb(RAISE)}, but that"
    if wording.analysis.all_in_opponents:
        why = "a player who is all-in cannot fold"
    return f"{doing} seldom wins when called, and {why}."


def _clearly_more(wording: Wording, move: Move) -> str:
    """How much more it is worth than the advice. Empty unless that is enough to mention."""
    gap = wording.analysis.gap(move, wording.analysis.advice)
    least = 2 * TRIFLE * wording.analysis.view.betting.setup.big_bet
    return wording.money(gap.mean) if gap.mean > max(gap.band, least) else ""


def _shows_more(wording: Wording, move: Move) -> str:
    """Why a move that is clearly worth more is not the advice."""
    if not (amount := _clearly_more(wording, move)):
        return ""
    analysis, more = wording.analysis, f"{wording.doing(move).capitalize()} shows {amount} more"
    if analysis.follows_chart:
        return f"{more} than the chart's play against these players."
    if analysis.is_barred(move) and is_for_value(analysis):
        return f"{more} against these players, but a stranger who raises has you beaten more often."
    if analysis.is_barred(move):
        return f"{more}, but only by counting on folds that people seldom make."
    return f"{more} against these players, which is not enough to leave sound play for."


def what_it_rests_on(wording: Wording) -> str:
    """How much is known of the people in the hand, and which bots had a stand-in."""
    view, reads, said = wording.analysis.view, wording.analysis.reads, []
    people = [wording.names[seat] for seat in view.opponents if reads.styles[seat].is_human]
    known = wording.hands_seen
    people, seen = ([], []) if known is None else (people, [known.get(name) for name in people])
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
    if stood_in_for(view, reads) and wording.analysis.sequels:
        said.append("In the later betting, bots learned from people stand in for the older ones.")
    return " ".join(said)


def explain_grade(wording: Wording, verdict: Verdict) -> str:
    if verdict.grade is Grade.BEST:
        text = reason_for(wording).text
        text = text if text.startswith(wording.names) else text[0].upper() + text[1:]
        is_adjusted = wording.analysis.is_adjustment
        return f"{text} This is an adjustment. {adjustment(wording)}" if is_adjusted else text
    if verdict.grade is Grade.FINE:
        return f"{_why_fine(wording, verdict)} {_missed(wording, verdict)}".rstrip()
    return f"{_why_an_error(wording, verdict)} {_missed(wording, verdict)}".rstrip()


def why_plain(wording: Wording) -> str:
    """For advice that took too few deals to give figures for its reason."""
    chart = f"The chart says {wording.verb(wording.analysis.advice)}. "
    return f"{chart * wording.analysis.follows_chart}Sound play: {sound_play(wording)}."


def _missed(wording: Wording, verdict: Verdict) -> str:
    if verdict.instead is None:
        return ""
    doing, more = wording.doing(wording.analysis.advice), wording.amount(verdict.missed)
    is_whole_gap = verdict.missed == wording.analysis.gap(wording.analysis.advice, verdict.chose)
    gains = f"{more} more" if is_whole_gap else f"{more} more than sound play"
    if not (habit := wording.habit_against(verdict.instead)):
        return f"Here, {doing} was worth {gains}."
    return f"As an adjustment, {doing} was worth {gains}. {habit_text(wording, habit)}"


def _why_fine(wording: Wording, verdict: Verdict) -> str:
    analysis, move = wording.analysis, verdict.chose
    advised, cost = wording.verb(analysis.advice), wording.amount(verdict.cost)
    if verdict.excuse is Excuse.SOUND:
        points = sound_points(analysis)[move]
        often = "every time" if points == 100 else f"{points}% of the time"
        sound = f"A sound player {wording.verb(move)}s here {often}."
        return f"{sound} The chart says {advised}." if analysis.follows_chart else sound
    if verdict.excuse is Excuse.PREMIUM:
        return f"The chart says {advised}, but a raise with a group 1 hand is never an error."
    if verdict.excuse is Excuse.DRAW and analysis.draw:
        slack = wording.money(analysis.draw.slack)
        return (
            f"It cost {cost}, which is inside the {slack} of slack that a call with your draw gets."
        )
    if verdict.excuse is Excuse.PRICE:
        return (
            f"At {wording.price} a call is fine, if you give up when you miss. Played on to the "
            f"end, it loses {cost}."
        )
    price = f"costs only {cost}"
    if verdict.cost.mean < 0.005 * wording.unit:
        is_level = analysis.gap(analysis.advice, move).mean < 0.005 * wording.unit
        price = "is worth at least as much" if is_level else "averages no less than sound play"
    elif verdict.excuse is Excuse.NOISE:
        price = f"costs {cost}, which is too little to be sure of"
    rule = f"Sound play is to {_sound_moves(wording)}"
    rule = f"The chart says {advised}" if analysis.follows_chart else rule
    if move not in sound_points(analysis):
        rule += f", and a sound player never {wording.verb(move)}s here"
    return f"{rule}. Against these players, though, {wording.doing(move)} {price}."


def _sound_moves(wording: Wording) -> str:
    chances = wording.analysis.sound
    return listed([wording.verb(move) for move in chances if chances[move] >= IN_THE_MIX], "or")


def _why_an_error(wording: Wording, verdict: Verdict) -> str:
    analysis, cost = wording.analysis, wording.amount(verdict.cost)
    if analysis.chart and analysis.follows_chart:
        off = f"{count(verdict.groups_off or 0, 'group')} off the chart"
        price = "though the values find little in it" if verdict.excuse else f"and it cost {cost}"
        return f"{off}, {price}. {chart_says(analysis.chart)}"
    text, better = reason_for(wording).text, f"It cost {cost}. Better to"
    if analysis.is_adjustment:
        better = f"It cost {cost}. Sound play is to {_sound_moves(wording)}. Here it is best to"
    if text.startswith("a check-raise "):
        return f"{better} {text.removeprefix('a ')}"
    joiner = " " if text.startswith(("for ", "as a ", "to ")) else ": "
    return f"{better} {wording.verb(analysis.advice)}{joiner}{text}"
