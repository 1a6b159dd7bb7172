"""How the player in a seat is taken to play."""

from dataclasses import dataclass

from bots.brains import BRAINS, HOUSE, SLIDERS
from bots.profile import AVERAGE, Profile, parse_profile
from holdem.errors import BadSetup, quoted


@dataclass(frozen=True)
class Style:
    profile: Profile
    brain: str = SLIDERS
    is_human: bool = False  # then the brain is only a guess at how they play

    def __post_init__(self) -> None:
        if self.brain not in BRAINS:
            raise BadSetup(
                f"This install has no brain called {quoted(self.brain)}. "
                "It may come from a newer version."
            )

    @property
    def is_house(self) -> bool:
        return self.brain.startswith("house-")

    @property
    def label(self) -> str:
        """The text that `parse_style` reads."""
        return "house" if self.is_house else self.profile.preset or str(self.profile)

    @property
    def kind(self) -> str:
        return "house" if self.is_house else self.profile.preset or "custom"


HUMAN = Style(AVERAGE, is_human=True)


def parse_style(text: str) -> Style:
    """A preset's name, `house`, or four sliders."""
    if text.strip().lower() == "house":
        return Style(AVERAGE, HOUSE)
    return Style(parse_profile(text))
