"""A visitor's stored progress in the course, and the next step that it suggests."""

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from django.db import models, transaction
from django.db.models import UniqueConstraint
from msgspec.structs import replace

from coach.analysis import VERSION
from coach.report.summary import Habit
from game.course.lessons import LESSONS, lesson_for_leak
from game.course.progress import Progress
from game.course.search import FoundSpot, SearchResult, shipped
from game.course.spots import PracticeSpot
from game.course.themes import Lesson
from game.course.tracks import PLACEMENT, Practice, Track
from game.models import Visitor

LONGEST_TRACK = 100


class TrackProgress(models.Model):
    """How far a visitor has come in a lesson, a drill by situation, or the placement test."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="progress")
    track = models.CharField(max_length=LONGEST_TRACK)  # a key from game.course.tracks
    state = models.JSONField(default=dict)  # game.course.progress.Progress
    ahead = models.JSONField(default=list)  # the next spot, if it has been found ahead of time

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "track"], name="one_progress_a_track")]

    def __str__(self) -> str:
        return self.track


class LessonStanding(NamedTuple):
    lesson: Lesson
    progress: Progress
    is_due: bool
    was_missed: bool = False  # in the last placement test

    @property
    def is_done(self) -> bool:
        return bool(self.progress.cleared or self.progress.is_known)


def progress_in(visitor: Visitor, track: Track) -> Progress:
    row = visitor.progress.filter(track=track.key).first()
    return Progress.load(row.state) if row else Progress()


def lesson_standings(visitor: Visitor, now: datetime) -> list[LessonStanding]:
    """For every lesson, in order."""
    keys = {Practice.of_lesson(lesson).key: lesson for lesson in LESSONS.values()}
    rows = visitor.progress.filter(track__in=[*keys, PLACEMENT.key])
    states = dict(rows.values_list("track", "state"))
    missed = PLACEMENT.missed(Progress.load(states.get(PLACEMENT.key, {})))
    found = [(lesson, Progress.load(states.get(key, {}))) for key, lesson in keys.items()]
    return [LessonStanding(each, own, own.is_due(now), each in missed) for each, own in found]


def lessons_begun(visitor: Visitor) -> int:
    return visitor.progress.filter(track__startswith="lesson/").exclude(state={}).count()


def is_spot_due(track: Track, spot: PracticeSpot, turn: int, progress: Progress) -> bool:
    """Only for the spot that the pupil has reached, and so only once."""
    return turn == progress.turn and track.is_next(spot, progress)


@transaction.atomic
def record_answer(
    visitor: Visitor,
    track: Track,
    spot: PracticeSpot,
    turn: int,
    right: str,
    is_right: bool,
    now: datetime,
) -> bool:
    """`right` is the spot's answer. Returns whether the pupil's counted."""
    visitor.lock()
    progress = progress_in(visitor, track)
    if not is_spot_due(track, spot, turn, progress):
        return False
    progress = progress.answered(spot.hand, right, is_right)
    change_progress(
        visitor, track.key, lambda _: progress.scheduled(now) if track.lesson else progress
    )
    for lesson in PLACEMENT.just_shown(progress) if track is PLACEMENT else ():
        change_progress(
            visitor, Practice.of_lesson(lesson).key, lambda old: replace(old, is_known=True)
        )
    return True


def change_progress(visitor: Visitor, key: str, changed: Callable[[Progress], Progress]) -> None:
    """The caller holds the visitor's lock."""
    row, _ = visitor.progress.get_or_create(track=key)
    row.state = changed(Progress.load(row.state)).dump()
    row.save(update_fields=["state"])


def next_spot_for(
    visitor: Visitor, track: Track, progress: Progress, after: int = 0
) -> SearchResult:
    ahead = visitor.progress.filter(track=track.key).values_list("ahead", flat=True).first()
    if ahead and ahead[0] == _place(progress):
        return SearchResult(found := FoundSpot(*ahead[1]), found.hand)
    return track.next(progress, after)


def keep_next_spot(visitor: Visitor | None, track: Track, progress: Progress) -> None:
    """Find the spot that follows this progress, and keep it for whichever worker is asked.

    A stranger has nowhere to keep it, but this process's searches remember it.
    """
    found = next_spot_for(visitor or Visitor(), track, progress).found
    if visitor and found and found not in shipped(track.series(progress.turn)):
        visitor.progress.update_or_create(
            track=track.key, defaults={"ahead": [_place(progress), found]}
        )


def _place(progress: Progress) -> list[int]:
    return [VERSION, progress.turn, progress.hand]


class StepKind(StrEnum):
    REVIEW = "review"
    LEAK = "leak"
    LESSON = "lesson"
    PLAY = "play"


class NextStep(NamedTuple):
    kind: StepKind
    lesson: Lesson | None = None
    habit: Habit | None = None
    due: int = 0  # reviews


def next_step(standings: list[LessonStanding], habits: list[Habit]) -> NextStep:
    """Old hands keep a leak in the report, so a leak whose lesson is passed is skipped."""
    if due := [each for each in standings if each.is_due]:
        return NextStep(StepKind.REVIEW, due[0].lesson, due=len(due))
    passed = {each.lesson.name for each in standings if each.progress.cleared}
    for habit in habits:
        if (lesson := lesson_for_leak(habit.key)).name not in passed:
            return NextStep(StepKind.LEAK, lesson, habit)
    if not (left := [each for each in standings if not each.is_done]):
        return NextStep(StepKind.PLAY)
    missed = (
        each for each in left if each.was_missed and each.lesson.group is left[0].lesson.group
    )
    return NextStep(StepKind.LESSON, next(missed, left[0]).lesson)
