"""Mixing the answers, so that no habit of pressing buttons can pass for knowing them.

An answer lists the habits that would give it, with bars between them. The first is its button: a
move's name, or an option's number. An option adds its text, and a check or a fold adds `GIVE_UP`.
"""

from collections import Counter
from collections.abc import Sequence

from coach.analysis import Analysis
from game.course.themes import Case, FactQuestion, MoveCase, Theme
from holdem.streams import Stream

IN_A_ROW, MOST_ALIKE = 10, 6
GIVE_UP = "check or fold"  # whichever is the first button


def answer_to(asked: Analysis | FactQuestion) -> str:
    if isinstance(asked, FactQuestion):
        return f"{asked.right}|{asked.options[asked.right]}"
    return asked.advice.text + f"|{GIVE_UP}" * (asked.advice is asked.legal[0])


def in_common(answers: Sequence[str]) -> frozenset[str]:
    """The habits that would give all of these answers."""
    return frozenset.intersection(*(frozenset(answer.split("|")) for answer in answers))


def overused(recent: Sequence[str]) -> frozenset[str]:
    """The habits that have been right too often to be right in the next spot."""
    counts = Counter(part for answer in recent[1 - IN_A_ROW :] for part in answer.split("|"))
    return frozenset(part for part, times in counts.items() if times >= MOST_ALIKE)


def is_among(answer: str, barred: frozenset[str]) -> bool:
    return not barred.isdisjoint(answer.split("|"))


def cases_left(theme: Theme, barred: frozenset[str]) -> tuple[Case, ...]:
    return tuple(c for c in theme.cases if not (isinstance(c, MoveCase) and c.move.text in barred))


def case_for(theme: Theme, seed: int, turn: int) -> Case:
    """Two of each case are shuffled together, again and again.

    Taken as they are dealt, the rare ones would never come, and the commonest could be guessed.
    """
    shuffle, place = divmod(turn, 2 * len(theme.cases))
    dice = Stream("cases", theme.name, seed, shuffle)
    return sorted(theme.cases * 2, key=lambda case: dice.word())[place]
