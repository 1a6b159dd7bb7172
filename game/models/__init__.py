"""What is stored. A training hand's cards and bots' actions are not: they follow from the seed."""

from game.models.hands import Appearance, Decision, GradesSoFar, PlayedHand, Tally
from game.models.jobs import Job, Piece
from game.models.sessions import Mode, Session
from game.models.visitors import (
    LONGEST_NAME,
    LONGEST_TRACK,
    ChosenRead,
    DrillScore,
    FilledGrid,
    MeasuredRead,
    SavedTable,
    TrackProgress,
    Visitor,
)

__all__ = [
    "LONGEST_NAME",
    "LONGEST_TRACK",
    "Appearance",
    "ChosenRead",
    "Decision",
    "DrillScore",
    "FilledGrid",
    "GradesSoFar",
    "Job",
    "MeasuredRead",
    "Mode",
    "Piece",
    "PlayedHand",
    "SavedTable",
    "Session",
    "Tally",
    "TrackProgress",
    "Visitor",
]
