"""The four sliders that make a bot's character, and the settings that have names."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from holdem.errors import BadSetup, quoted

SLIDERS = {
    "looseness": "How many hands it plays before the flop.",
    "position": "How much tighter it is early and looser late.",
    "aggression": "How often it bets, raises and bluffs.",
    "stubbornness": "How rarely it folds to a bet.",
}


@dataclass(frozen=True)
class Profile:
    looseness: int
    position: int
    aggression: int
    stubbornness: int

    def __post_init__(self) -> None:
        for slider in SLIDERS:
            setting = getattr(self, slider)
            if type(setting) is not int or not 0 <= setting <= 100:
                raise _bad_slider(slider, str(setting))

    def __str__(self) -> str:
        return "/".join(map(str, astuple(self)))

    @property
    def preset(self) -> str | None:
        return next((name for name, profile in PRESETS.items() if profile == self), None)


def _bad_slider(slider: str, setting: str) -> BadSetup:
    return BadSetup(f"{slider.title()} is a whole number from 0 to 100, not {quoted(setting)}.")


PRESETS = {
    "rock": Profile(23, 45, 39, 15),
    "regular": Profile(37, 80, 68, 38),
    "average": Profile(55, 30, 42, 50),
    "station": Profile(76, 10, 26, 90),
    "lag": Profile(54, 60, 75, 55),
    "maniac": Profile(83, 10, 90, 66),
}
AVERAGE = PRESETS["average"]

ABOUT = {
    "rock": "Waits for good cards, and gives up when they miss.",
    "regular": "Tight, aggressive and aware of position.",
    "average": "Plays too many hands and calls more than it raises.",
    "station": "A calling station: plays most hands and seldom folds a pair.",
    "lag": "Loose and aggressive: many hands, many raises.",
    "maniac": "Raises nearly anything.",
}


def parse_profile(text: str, other_names: Sequence[str] = ()) -> Profile:
    """A preset's name, or `looseness/position/aggression/stubbornness`.

    An error offers `other_names` too, which the caller has already tried.
    """
    if preset := PRESETS.get(text.strip().lower()):
        return preset
    settings = [setting.strip() for setting in text.split("/")]
    if len(settings) != len(SLIDERS):
        raise BadSetup(
            f"{quoted(text)} is not a bot. Give one of {', '.join([*PRESETS, *other_names])}, "
            "or four sliders like 40/60/70/50."
        )
    for slider, setting in zip(SLIDERS, settings, strict=True):
        if not setting.isdecimal() or len(setting) > 3:
            raise _bad_slider(slider, setting)
    return Profile(*map(int, settings))
