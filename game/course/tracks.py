"""The three runs of spots that a pupil can work through: a lesson, a drill, and the placement test.

Each is the same for every pupil, since the next spot depends only on the spots before it.
"""

from dataclasses import dataclass
from typing import TypeAlias

from game.course.lessons import LESSONS
from game.course.progress import (
    GIVE_UP,
    TO_SHOW_KNOWLEDGE,
    Progress,
    case_for,
    cases_left,
    in_common,
    is_among,
    overused,
    shows_knowledge,
)
from game.course.search import SearchLimit, SearchResult, SpotSeries, search, shipped
from game.course.spots import PracticeSpot
from game.course.themes import Lesson, LessonGroup, Theme
from game.table.training_table import TrainingTable
from holdem.streams import Stream

FOR_ONE_CASE, FOR_ANY_CASE = SearchLimit(600, 30), SearchLimit(2_400, 120)
# A spot's seed says what it was dealt for, and no hand serves two purposes.
_DRILL_SEED, _EXAMPLE_SEED, _FIRST_PLACEMENT_SEED, _FIRST_LESSON_SEED = 2, 3, 100, 10**6
# Three for each group. Stored marks go by their place in this, so it never changes.
_PLACEMENT_ASKS = (
    *("reading-the-board", "counting-the-pot", "outs"),
    *("starting-hands", "limpers-and-raises", "the-blinds"),
    *("draws", "betting-for-value", "the-free-card"),
    *("after-you-raised", "when-the-turn-is-raised", "the-river"),
    *("players", "players", "players"),
)
PAPERS = 3  # the placement test's questions come round again after this many tries


def next_spot(
    series: SpotSeries,
    turn: int,
    after: int,
    barred: frozenset[str],
    effort: SearchLimit | None = FOR_ONE_CASE,
) -> SearchResult:
    """`effort` goes to the case whose turn it is, before any case will do."""
    for found in shipped(series):
        if found.hand > after and not is_among(found.answer, barred):
            return SearchResult(found, found.hand)
    cases, wanted = cases_left(series.theme, barred), case_for(series.theme, series.seed, turn)
    if effort and wanted in cases:
        # Only a spot shows whether its case is a check, and then every spot of that case is one.
        searched = search(series, after, (wanted,), barred - {GIVE_UP}, effort)
        if searched.found and not is_among(searched.found.answer, barred):
            return searched
    return search(series, after, cases, barred, FOR_ANY_CASE)


@dataclass(frozen=True)
class Practice:
    """One theme at one table, without end."""

    own: SpotSeries
    lesson: Lesson | None = None  # None for a drill

    @staticmethod
    def of_lesson(lesson: Lesson) -> "Practice":
        """Each has its own seed, or lessons at one table would ask about the same hands."""
        seed = _FIRST_LESSON_SEED + Stream("lesson", lesson.name).below(_FIRST_LESSON_SEED)
        return Practice(SpotSeries(lesson.theme, lesson.table, seed), lesson)

    @staticmethod
    def drill(theme: Theme, table: TrainingTable) -> "Practice":
        return Practice(SpotSeries(theme, table, _DRILL_SEED))

    @property
    def key(self) -> str:
        return f"lesson/{self.lesson.name}" if self.lesson else f"drill/{self.own.key}"

    def series(self, turn: int) -> SpotSeries:
        return self.own

    def next(
        self, progress: Progress, after: int = 0, effort: SearchLimit = FOR_ONE_CASE
    ) -> SearchResult:
        """Nothing can look ahead for a drill's first spot, so for that one any case will do."""
        is_awaited = not (self.lesson or progress.turn)
        after, barred = max(after, progress.hand), overused(progress.answers)
        return next_spot(self.own, progress.turn, after, barred, None if is_awaited else effort)

    def is_next(self, spot: PracticeSpot, progress: Progress) -> bool:
        return spot.seed == self.own.seed and spot.hand > progress.hand


@dataclass(frozen=True)
class Placement:
    """Three spots for each group of lessons, one after another."""

    key = "placement"
    lesson = None
    length = TO_SHOW_KNOWLEDGE * len(LessonGroup)

    def asks_about(self, turn: int) -> Lesson:
        return LESSONS[_PLACEMENT_ASKS[turn % self.length]]

    def series(self, turn: int) -> SpotSeries:
        lesson = self.asks_about(turn)
        seed = _FIRST_PLACEMENT_SEED + turn % (self.length * PAPERS)
        return SpotSeries(lesson.theme, lesson.table, seed)

    def next(
        self, progress: Progress, after: int = 0, effort: SearchLimit = FOR_ONE_CASE
    ) -> SearchResult:
        place = progress.turn % self.length
        answers = progress.answers[-place:] if place else ()
        barred, in_group = overused(answers), answers[place - place % TO_SHOW_KNOWLEDGE :]
        if len(in_group) == TO_SHOW_KNOWLEDGE - 1:
            barred |= in_common(in_group)
        return next_spot(self.series(progress.turn), 0, after, barred, effort)

    def is_next(self, spot: PracticeSpot, progress: Progress) -> bool:
        return spot.seed == self.series(progress.turn).seed

    def result(self, progress: Progress) -> tuple[bool, ...]:
        """The marks of the last try that was finished, if there is one."""
        end = len(progress.marks) - progress.turn % self.length
        return progress.marks[end - self.length : end]

    def missed(self, progress: Progress) -> list[Lesson]:
        return [
            self.asks_about(turn) for turn, mark in enumerate(self.result(progress)) if not mark
        ]

    def just_shown(self, progress: Progress) -> list[Lesson]:
        """The lessons that the latest answer has shown the pupil to know."""
        marks = progress.marks[-TO_SHOW_KNOWLEDGE:]
        if progress.turn % TO_SHOW_KNOWLEDGE or not shows_knowledge(marks, progress.answers):
            return []
        return lessons_in(self.asks_about(progress.turn - 1).group)


Track: TypeAlias = Practice | Placement
PLACEMENT = Placement()


def lessons_in(group: LessonGroup) -> list[Lesson]:
    return [lesson for lesson in LESSONS.values() if lesson.group is group]


def track_of(theme: Theme, spot: PracticeSpot) -> Track:
    """A spot that was dealt for nothing else leads on to the drill of its theme at its table."""
    series, lesson = SpotSeries(theme, spot.table, spot.seed), LESSONS.get(theme.name)
    if lesson and series in (Practice.of_lesson(lesson).own, _examples(lesson)):
        return Practice.of_lesson(lesson)
    if PLACEMENT.series(spot.seed - _FIRST_PLACEMENT_SEED) == series:
        return PLACEMENT
    return Practice.drill(theme, spot.table)


def _examples(lesson: Lesson) -> SpotSeries:
    return SpotSeries(lesson.theme, lesson.table, _EXAMPLE_SEED)


def example_of(lesson: Lesson) -> PracticeSpot | None:
    series, cases = _examples(lesson), lesson.theme.cases[:1]
    found = search(series, lesson.example - 1, cases, frozenset(), FOR_ANY_CASE).found
    return found and series.spot(found)
