"""What is stored. A training hand's cards and bots' actions are not: they follow from the seed."""

from game.models.hands import Appearance, Decision, GradesSoFar, PlayedHand, Tally
from game.models.jobs import Job, Piece
from game.models.sessions import Mode, Session
from game.models.visitors import (
    LONGEST_NAME,
    LONGEST_TRACK,
    Browser,
    ChosenRead,
    DrillScore,
    FilledGrid,
    JoinedLink,
    MeasuredRead,
    SavedTable,
    TrackProgress,
    Visitor,
    new_key,
)

__all__ = [
    "LONGEST_NAME",
    "LONGEST_TRACK",
    "Appearance",
    "Browser",
    "ChosenRead",
    "Decision",
    "DrillScore",
    "FilledGrid",
    "GradesSoFar",
    "Job",
    "JoinedLink",
    "MeasuredRead",
    "Mode",
    "Piece",
    "PlayedHand",
    "SavedTable",
    "Session",
    "Tally",
    "TrackProgress",
    "Visitor",
    "new_key",
]
