"""What gives the advice and the grade before the flop."""

from enum import StrEnum

FEWEST_FOR_THE_CHART = 7  # seats


class Guide(StrEnum):
    CHART = "chart"
    VALUES = "values"


def default_guide(seats: int) -> Guide:
    """The chart was made for a full table."""
    return Guide.CHART if seats >= FEWEST_FOR_THE_CHART else Guide.VALUES
