"""Mixing the answers, so that no habit of pressing buttons can pass for knowing them.

An answer is a move's name, or else an option's number and its text with a bar between them.
"""

from collections import Counter
from collections.abc import Sequence

from game.course.themes import Case, FactQuestion, MoveCase, Theme
from holdem.rules import Move
from holdem.streams import Stream

IN_A_ROW, MOST_ALIKE = 10, 6


def answer_to(asked: Move | FactQuestion) -> str:
    return asked.text if isinstance(asked, Move) else f"{asked.right}|{asked.options[asked.right]}"


def button_of(answer: str) -> str:
    return answer.partition("|")[0]


def are_alike(answers: Sequence[str]) -> bool:
    return len(set(map(button_of, answers))) == 1


def overused(recent: Sequence[str]) -> frozenset[str]:
    """The buttons, and the texts, that have been right too often to be right in the next spot."""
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
