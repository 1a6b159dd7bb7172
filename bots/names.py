"""Names for bots."""

from holdem.streams import Stream

NAMES = (
    *("Ace Unit", "Bad Beat", "Big Slick", "Bluffy", "Boat Bot", "Broadway", "Chip Set"),
    *("Cooler", "Cowboy", "Deuce", "Dr Kicker", "Flopsy", "Gutshot", "Lady Luck", "Nut Bolt"),
    *("Outs 9000", "Rag Time", "Rainbow", "Rivet", "Rockets", "Rounder", "Sailboat", "Snowman"),
    *("Sprocket", "Tin Tilt", "Trips", "Wheelie", "Wired Up"),
)


def draw_names(count: int, stream: Stream) -> tuple[str, ...]:
    """That many different names."""
    left = list(NAMES)
    return tuple(left.pop(stream.below(len(left))) for _ in range(count))
