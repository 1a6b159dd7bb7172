"""Where a pupil stands in a lesson, a drill or the placement test, and what they may be asked next.

Answers are mixed, so that no habit of pressing buttons can pass for knowing them.
An answer lists the habits that would give it, with bars between them. The first is its button: a
move's name, or an option's number. An option adds its text, and a check or a fold adds `GIVE_UP`.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from coach.analysis import Analysis
from game.course.spots import LAST_HAND
from game.course.themes import Case, FactQuestion, MoveCase, Theme
from holdem.stored import Schema, Text
from holdem.streams import Stream

TO_PASS = 8  # of the last ten
TO_SHOW_KNOWLEDGE = 3  # right answers in a row that are not all alike
_KEPT = 30
_Count = Annotated[int, Meta(ge=0, le=LAST_HAND)]
_Marks = Annotated[tuple[bool, ...], Meta(max_length=_KEPT)]

_WAITS = (timedelta(minutes=2), *(timedelta(days=days) for days in (1, 3, 7, 21, 60)))

IN_A_ROW, MOST_ALIKE = 10, 6
GIVE_UP = "check or fold"  # whichever is the first button


def shows_knowledge(marks: tuple[bool, ...], answers: tuple[str, ...]) -> bool:
    """Of the run of right answers at the end. Each mark goes with an answer, from the last back."""
    run = next((place for place, mark in enumerate(reversed(marks)) if not mark), len(marks))
    return run >= TO_SHOW_KNOWLEDGE and not in_common(answers[-run:])


class Progress(Schema, omit_defaults=True):
    turn: _Count = 0  # the answers given so far
    hand: _Count = 0  # that of the last spot answered
    # For the latest spots, the right answer and whether the pupil gave it.
    answers: Annotated[tuple[Text, ...], Meta(max_length=_KEPT)] = ()
    marks: _Marks = ()
    # The rest is for lessons.
    is_known: bool = False  # by the placement test
    streak: _Count = 0  # 1 on passing, and one more for each review with no miss
    cleared: Annotated[datetime, Meta(tz=True)] | None = None  # when last passed or reviewed
    cleared_on: _Count = 0  # the turn that did it
    reviews: _Count = 0  # that are done
    review: _Marks = ()  # of the one under way

    def __post_init__(self) -> None:
        if not len(self.review) <= len(self.marks) == len(self.answers) == min(self.turn, _KEPT):
            raise ValueError("Its marks do not match its answers.")

    @property
    def latest(self) -> tuple[bool, ...]:
        return self.marks[-IN_A_ROW:]

    @property
    def due(self) -> datetime | None:
        return self.cleared and self.cleared + self.wait

    @property
    def wait(self) -> timedelta:
        return wait_after(self.streak)

    def is_due(self, now: datetime) -> bool:
        return bool(self.due and self.due <= now)

    def answered(self, hand: int, answer: str, is_right: bool) -> Self:
        answers, marks = (*self.answers, answer)[-_KEPT:], (*self.marks, is_right)[-_KEPT:]
        return replace(self, turn=self.turn + 1, hand=hand, answers=answers, marks=marks)

    def scheduled(self, now: datetime) -> Self:
        """A lesson, once its latest answer has counted toward passing it or toward its review."""
        if not self.cleared:
            return self._clear(1, now) if sum(self.latest) >= TO_PASS else self
        if not self.is_due(now):
            return self
        review = (*self.review, self.marks[-1])[-_KEPT:]
        if shows_knowledge(review, self.answers):
            return self._clear(self.streak + 1 if all(review) else 1, now)
        return replace(self, review=review)

    def _clear(self, streak: int, now: datetime) -> Self:
        done = {"cleared_on": self.turn, "reviews": self.reviews + bool(self.cleared)}
        return replace(self, streak=streak, cleared=now, review=(), **done)

    def joined(self, other: Self) -> Self:
        """As far on as either copy, and with the later pass or review. A tie goes to the other."""
        further = other if other.turn >= self.turn else self
        is_later = other.cleared and (not self.cleared or other.cleared >= self.cleared)
        passed = other if is_later else self
        return replace(
            further,
            is_known=self.is_known or other.is_known,
            streak=passed.streak,
            cleared=passed.cleared,
            cleared_on=passed.cleared_on,
            reviews=passed.reviews,
            review=further.review if further.cleared == passed.cleared else (),
        )


def wait_after(streak: int) -> timedelta:
    """`streak` is the run of successes. A miss starts it again."""
    return _WAITS[min(streak, len(_WAITS) - 1)]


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
