"""What a lesson is made of."""

from dataclasses import dataclass
from enum import StrEnum

from bots.style import parse_style
from coach.words.reasons import Name
from game.course.themes import Theme
from game.training import TrainingTable


class LessonGroup(StrEnum):
    """In the order of the course. The placement test asks three questions about each."""

    BASICS = "The basics"
    PREFLOP = "Before the flop"
    DRAWS_AND_VALUE = "Draws and value"
    LATER = "Later in the hand"
    OPPONENTS = "Your opponents"


@dataclass(frozen=True, kw_only=True)
class Lesson:
    number: float  # its place in the course
    group: LessonGroup
    theme: Theme
    aim: str
    # Blank lines part the paragraphs. `[outs]` or `[big bets|big bet]` is a term in the glossary.
    text: str
    example: int = 1  # the worked hand is the first case's first spot, from this hand on
    table: TrainingTable = TrainingTable.ready_made("default")  # noqa: RUF009
    leaks: tuple[str, ...] = ()  # those that it cures
    reasons: tuple[Name, ...] = ()  # those of the coach's that it explains

    @property
    def name(self) -> str:
        return self.theme.name

    @property
    def title(self) -> str:
        return self.theme.title

    @property
    def paragraphs(self) -> list[str]:
        return [" ".join(each.split()) for each in self.text.split("\n\n")]


def table_of(bots: str) -> TrainingTable:
    return TrainingTable(tuple(map(parse_style, bots.split())))


CROWDED = table_of("station average station regular station average station rock station")
