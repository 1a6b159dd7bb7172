"""The kinds of adjustment that a player can miss. None is an error, so none is a leak."""

from coach.adjustments import Tendency
from coach.grades import Verdict
from coach.leak_names import Leak
from coach.words.reasons.betting import is_for_value, is_often_ahead
from coach.words.wording import Wording
from holdem.rules import FOLD, RAISE

_LESSON = "when-to-leave-sound-play"

# The keys are stored with grades, so they never change.
ADJUSTMENTS = {
    "bluffing-callers": Leak(
        "Bluffing players who do not fold",
        "Against a player who calls too much, give up the bluffs that sound play would make.",
        _LESSON,
    ),
    "paying-off-passive-players": Leak(
        "Paying off passive players",
        "A player who seldom bets seldom bluffs. Fold the hands that beat only a bluff.",
        _LESSON,
    ),
    "calling-into-more-bets": Leak(
        "Staying in against players who keep betting",
        "When another bet is sure to follow, a weak hand cannot get to the showdown cheaply.",
        _LESSON,
    ),
    "folding-to-loose-players": Leak(
        "Not calling loose or passive players",
        "When a player's bets mean little, or they let you draw cheaply, go on with more hands.",
        _LESSON,
    ),
    "not-bluffing-folders": Leak(
        "Not betting into players who fold too much",
        "When a player gives up easily, bet and raise hands that sound play would check or call.",
        _LESSON,
    ),
    "not-betting-thin": Leak(
        "Not attacking weak hands",
        "When a player bets or calls with too much, or will not bet for you, bet and raise more.",
        _LESSON,
    ),
    "betting-too-soon": Leak(
        "Betting when worse hands will not pay",
        "If they fold their weak hands to a bet, check or call, and let those hands put chips in.",
        _LESSON,
    ),
    "raising-into-strength": Leak(
        "Betting into stronger hands than usual",
        "When a player's line means more than a sound player's would, check or call instead.",
        _LESSON,
    ),
    "not-attacking-before-the-flop": Leak(
        "Not attacking weak players before the flop",
        "Against players who come in with too much, or give up too soon, play and raise more.",
        _LESSON,
    ),
    "not-giving-way-before-the-flop": Leak(
        "Not giving way before the flop",
        "Against a tight raiser, or players who will not fold, put in less with marginal hands.",
        _LESSON,
    ),
    "no-clear-habit": Leak(
        "Plays that no habit explains",
        "Another move won more when it was played out, though no one habit accounts for it.",
        _LESSON,
    ),
}


def adjustment_of(wording: Wording, verdict: Verdict) -> str:
    """Empty unless the move missed an adjustment that is worth naming."""
    analysis, instead = wording.analysis, verdict.instead
    if instead is None:
        return ""
    if not (habit := wording.habit_against(instead)):
        return "no-clear-habit"
    advice = analysis.advice
    if not analysis.view.board:
        return f"not-{'attacking' if advice > instead else 'giving-way'}-before-the-flop"
    is_about_ranges = habit.tendency in (Tendency.BLUFFS, Tendency.ACTED, Tendency.GIVES_EQUITY)
    if advice is RAISE:
        is_about_folds = habit.tendency in (Tendency.FOLDS_NOW, Tendency.FOLDS_LATER)
        folds_more = is_about_folds and habit.theirs > habit.sound
        return "not-bluffing-folders" if folds_more else "not-betting-thin"
    if instead is RAISE and is_about_ranges:
        return "raising-into-strength"
    if instead is RAISE:
        has_a_hand = is_for_value(analysis) or is_often_ahead(analysis)
        return "betting-too-soon" if has_a_hand else "bluffing-callers"
    if advice is not FOLD:
        return "folding-to-loose-players"
    return "paying-off-passive-players" if is_about_ranges else "calling-into-more-bets"
