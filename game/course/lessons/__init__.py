"""The lessons. Each module here holds one, as `LESSON`."""

from importlib import import_module
from pkgutil import iter_modules

from coach.leak_names import LEAKS
from coach.words.reasons import ReasonName
from game.course.themes import Lesson
from holdem.rules import Street

_FOUND: list[Lesson] = [
    import_module(f"{__name__}.{module.name}").LESSON for module in iter_modules(__path__)
]
LESSONS = {lesson.name: lesson for lesson in sorted(_FOUND, key=lambda lesson: lesson.number)}


def lesson_for_leak(leak: str) -> Lesson:
    return LESSONS[LEAKS[leak].lesson]


def lesson_for_reason(reason: ReasonName | None, street: Street) -> Lesson | None:
    """The first that explains it on this street, or failing that on any."""
    explaining = [lesson for lesson in LESSONS.values() if reason in lesson.reasons]
    return min(explaining, key=lambda lesson: street not in lesson.theme.streets, default=None)
