"""What one bot makes of another's profile. Both measures are 0 for an average player."""

from bots.profile import Profile


def wildness(image: Profile) -> float:
    """How little its bets mean: about −0.1 for a rock and 0.6 for a maniac."""
    return image.looseness * image.aggression / 10_000 - 0.22


def stickiness(image: Profile) -> float:
    """How hard it is to bluff: from −0.5 to 0.5."""
    return image.stubbornness / 100 - 0.5
