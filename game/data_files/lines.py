"""The lines of a data file, whose first key says what each is. docs/formats.md describes it.

The fields of a session and of a decision have the names of their columns.
"""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType, field

from coach.chart import Guide
from coach.grades import Grade
from game.course.models import LONGEST_TRACK
from game.drills.models import DrillScore
from game.models import Mode
from holdem.rules import Move, Rake
from holdem.stored import Strict, Text, Version
from holdem.streams import LARGEST_SEED

FORMAT, VERSION = "holdem-retriever", 5
_Count = Annotated[int, Meta(ge=0, le=10**9)]
_CoachVersion = Annotated[int, Meta(ge=0, le=30_000)]
_BigBets = Annotated[float, Meta(ge=0, lt=1e9)]
_Chance = Annotated[float, Meta(ge=0, le=1)]
_Moment = Annotated[datetime, Meta(tz=True)]
_Guide = Annotated[str, Meta(pattern=rf"^(|{'|'.join(Guide)})\Z")]  # empty for the table's default


class Header(Struct):
    format: str
    version: Version


class TableLine(Strict):
    table: Text
    layout: dict[str, Any]
    mode: Annotated[str, Meta(pattern=rf"^(|{'|'.join(Mode.values)})\Z")] = ""
    guide: _Guide = ""


class ReadLine(Strict):
    read: Text
    preset: str
    chosen: _Moment | None = None


class DrillLine(Strict):
    drill: Text
    tries: _Count
    right: _Count
    origin: UUID = DrillScore.FIRST_RELEASE


class ProgressLine(Strict):
    progress: Annotated[str, Meta(pattern=r"^[a-z0-9/-]+\Z", max_length=LONGEST_TRACK)]
    state: dict[str, Any]


class SessionLine(Strict):
    origin: UUID = field(name="session")
    name: Text
    is_imported: bool = field(name="imported")
    layout: dict[str, Any]
    seed: Annotated[int, Meta(ge=0, le=LARGEST_SEED)]
    mode: Mode
    advice_seen: bool
    challenge: list[Any] | None
    started: _Moment
    last_played: _Moment
    guide: _Guide = ""
    modeled_on: list[Text] = []
    labels: list[str] = []
    is_revealed: bool = field(name="revealed", default=False)
    renamed: _Moment | None = None
    is_live: bool | None = field(name="live", default=None)  # None before version 5


class SavedDecision(Strict, omit_defaults=True):
    advice: Move
    grade: Grade
    cost: _BigBets
    groups_off: Annotated[int, Meta(ge=0, le=9)] | None
    leak: str
    advice_seen: bool = field(name="seen")
    coach_version: _CoachVersion = field(name="coach")
    explanation: Text = ""
    drill: tuple[_Count, _Count, _Moment] | None = None  # its tries, its streak, and when it is due
    guide: _Guide = ""
    missed: _BigBets = 0
    adjustment: str = ""
    sound_folds: _Chance | None = field(name="folds", default=None)
    sound_raises: _Chance | None = field(name="raises", default=None)
    gain: Annotated[float, Meta(gt=-1e9, lt=1e9)] | None = None
    gain_error: _BigBets = field(name="error", default=0)


class SavedNote(Strict):
    starred: bool
    tags: Annotated[list[Text], Meta(max_length=1_000)]
    text: Text
    edits: Annotated[list[Annotated[str, Meta(pattern=r"^[0-9a-f]{8}\Z")]], Meta(min_length=1)]


class HandLine(Strict, kw_only=True):
    hand: _Count
    coach: _CoachVersion | None
    assisted: bool
    moves: str | UnsetType = UNSET  # a training hand has these, and the next two if it is the first
    stacks: tuple[int, ...] | UnsetType = UNSET
    seen: tuple[int, ...] | UnsetType = UNSET  # only against unknown opponents
    record: dict[str, Any] | UnsetType = UNSET  # an imported hand has these
    reads: dict[str, str] | UnsetType = UNSET  # the sliders that its grades used; in 1, presets
    rake: Rake | UnsetType = UNSET  # as its table's hands suggest, in hundredths
    played: _Moment | UnsetType = UNSET  # unless its record says
    note: SavedNote | UnsetType = UNSET
    decisions: list[SavedDecision]


class End(Strict):
    end: bool


_ALL = (TableLine, ReadLine, DrillLine, ProgressLine, SessionLine, HandLine, End)
KINDS = {kind.__struct_encode_fields__[0]: kind for kind in _ALL}
