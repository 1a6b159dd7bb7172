"""A visitor's progress through lessons, drills by situation and the placement test."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from coach.analysis import VERSION
from game.course.lesson import Lesson
from game.course.lessons import LESSONS
from game.course.progress import Progress
from game.course.search import Found, Searched
from game.course.shipped import shipped
from game.course.spots import PracticeSpot
from game.course.tracks import PLACEMENT, Practice, Track
from game.models import Visitor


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


def standings(visitor: Visitor, now: datetime) -> list[LessonStanding]:
    """For every lesson, in order."""
    keys = {Practice.of_lesson(lesson).key: lesson for lesson in LESSONS.values()}
    rows = visitor.progress.filter(track__in=[*keys, PLACEMENT.key])
    states = dict(rows.values_list("track", "state"))
    missed = PLACEMENT.missed(Progress.load(states.get(PLACEMENT.key, {})))
    found = [(lesson, Progress.load(states.get(key, {}))) for key, lesson in keys.items()]
    return [LessonStanding(each, own, own.is_due(now), each in missed) for each, own in found]


def lessons_begun(visitor: Visitor) -> int:
    return visitor.progress.filter(track__startswith="lesson/").exclude(state={}).count()


def would_count(track: Track, spot: PracticeSpot, turn: int, progress: Progress) -> bool:
    """Only for the spot that the pupil has reached, and so only once."""
    return turn == progress.turn and track.is_next(spot, progress)


@transaction.atomic
def answer(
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
    if not would_count(track, spot, turn, progress):
        return False
    progress = progress.answered(spot.hand, right, is_right)
    change(visitor, track.key, lambda _: progress.scheduled(now) if track.lesson else progress)
    for lesson in PLACEMENT.just_shown(progress) if track is PLACEMENT else ():
        change(visitor, Practice.of_lesson(lesson).key, lambda old: replace(old, is_known=True))
    return True


def change(visitor: Visitor, key: str, changed: Callable[[Progress], Progress]) -> None:
    """The caller holds the visitor's lock."""
    row, _ = visitor.progress.get_or_create(track=key)
    row.state = changed(Progress.load(row.state)).dump()
    row.save(update_fields=["state"])


def next_for(visitor: Visitor, track: Track, progress: Progress, after: int = 0) -> Searched:
    ahead = visitor.progress.filter(track=track.key).values_list("ahead", flat=True).first()
    if ahead and ahead[0] == _place(progress):
        return Searched(found := Found(*ahead[1]), found.hand)
    return track.next(progress, after)


def look_ahead(visitor: Visitor | None, track: Track, progress: Progress) -> None:
    """Find the spot that follows this progress, and keep it for whichever worker is asked.

    A stranger has nowhere to keep it, but this process's searches remember it.
    """
    found = next_for(visitor or Visitor(), track, progress).found
    if visitor and found and found not in shipped(track.series(progress.turn)):
        visitor.progress.update_or_create(
            track=track.key, defaults={"ahead": [_place(progress), found]}
        )


def _place(progress: Progress) -> list[int]:
    return [VERSION, progress.turn, progress.hand]
