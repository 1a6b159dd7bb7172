"""What gives the advice and the grade before the flop."""

from enum import StrEnum

from holdem.rules import NO_RAKE, Rake

FEWEST_FOR_THE_CHART = 7  # seats


class Guide(StrEnum):
    CHART = "chart"
    VALUES = "values"


def default_guide(seats: int, rake: Rake = NO_RAKE) -> Guide:
    """The chart was made for a full table with no rake."""
    return Guide.CHART if seats >= FEWEST_FOR_THE_CHART and not rake else Guide.VALUES
