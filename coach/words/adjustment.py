"""Sound play in words, and any adjustment with the habit that earns it."""

from coach.adjustments import OpponentHabit, Tendency
from coach.analysis import Analysis
from coach.words.wording import Wording, percent
from holdem.rules import CALL, FOLD, RAISE, Move, Street


def sound_points(analysis: Analysis) -> dict[Move, int]:
    """The sound player's moves, likeliest first, in whole percentages that add up."""
    (first, _), *rest = sorted(analysis.sound.items(), key=lambda each: -each[1])
    points = {move: round(100 * chance) for move, chance in rest if chance > 0.005}
    return {first: 100 - sum(points.values())} | points


def sound_play(wording: Wording) -> str:
    """`call 70%, raise 30%`."""
    points = sound_points(wording.analysis)
    return ", ".join(f"{wording.verb(move)} {each}%" for move, each in points.items())


def adjustment(wording: Wording) -> str:
    """Empty unless the advice leaves the sound player's likeliest move."""
    analysis = wording.analysis
    if not analysis.is_adjustment:
        return ""
    gain = wording.money(analysis.gap(analysis.advice, None).mean)
    gains = f"{wording.doing(analysis.advice).capitalize()} gains {gain} over sound play."
    if habit := wording.habit_against(analysis.usual):
        return f"{habit_text(wording, habit)} {gains}"
    if analysis.advice is FOLD:
        return f"{gains} That rests on how they have bet this hand, and on no one habit."
    return f"{gains} No one habit of theirs stands out, so do not count on it against others."


def habit_text(wording: Wording, habit: OpponentHabit) -> str:
    theirs, sound, view = percent(habit.theirs), percent(habit.sound), wording.analysis.view
    if (action := habit.action) and habit.tendency is Tendency.BLUFFS:
        made = f"When {wording.names[action.seat]} {action.verb}s here"
        return f"{made}, it is with no pair {theirs} of the time. For a sound player it is {sound}."
    if action:
        does = "limps" if _is_a_limp(wording, habit) else f"{action.verb}s"
        where = f"on that {action.street.text}" if action.street else "from that seat"
        where = "here" if action.street is view.betting.street else where
        name, other = wording.names[action.seat], "A sound player"
        other += " almost never does." if habit.sound < 0.005 else f" {does} {sound}."
        return f"{name} {does} {where} {theirs} of the time. {other}"

    is_one = len(view.opponents) == 1
    they, s = (wording.everyone, "s") if is_one else ("These players", "")
    other = "A sound player" if is_one else "Sound players"
    if habit.tendency is Tendency.GIVES_EQUITY:
        kind, holds = "weaker" if habit.theirs > habit.sound else "stronger", f"{they} hold{s}"
        against = f"you have {theirs} equity, and would have {sound}"
        return f"{holds} {kind} hands here than {other.lower()} would: {against}."
    if habit.tendency is Tendency.FOLDS_NOW:
        fold, bet = "folds" if is_one else "all fold", wording.verb(RAISE)
        return f"{they} {fold} to this {bet} {theirs} of the time. {other} {fold} {sound}."
    if habit.tendency is Tendency.BETS_NOW:
        bet, after = "raise" if view.betting.price else "bet", wording.verb(CALL)
        return f"{they} {bet}{s} after your {after} {theirs} of the time. {other} {bet}{s} {sound}."
    later = "on the river" if view.betting.street is Street.TURN else "later in the hand"
    if habit.tendency is Tendency.FOLDS_LATER:
        return f"{they} fold{s} to {theirs} of bets {later}. {other} fold{s} to {sound}."
    return f"{they} bet{s} {theirs} of the time {later}. {other} bet{s} {sound}."


def _is_a_limp(wording: Wording, habit: OpponentHabit) -> bool:
    action, small_bet = habit.action, wording.analysis.view.betting.setup.small_bet
    return bool(
        action and action.verb == "call" and not action.street and action.price == small_bet
    )
