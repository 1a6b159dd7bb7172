"""How near a label was to an unknown bot's true sliders."""

from typing import NamedTuple

from bots.profile import PRESETS, Profile
from bots.tendencies import presets_by_distance
from coach.words.wording import listed

_NOTICEABLE = 10  # points on a slider
_GAPS = {
    "looseness": ("tighter", "looser"),
    "aggression": ("more passive", "more aggressive"),
    "stubbornness": ("quicker to fold", "more stubborn"),
}


class Guess(NamedTuple):
    label: str  # a preset
    truth: Profile

    @property
    def verdict(self) -> str:
        """Right for the nearest preset, and close for the next nearest."""
        place = presets_by_distance(self.truth).index(self.label)
        return ("right", "close", "off")[min(place, 2)]

    @property
    def difference(self) -> str:
        preset = PRESETS[self.label]
        gaps = {key: getattr(self.truth, key) - getattr(preset, key) for key in _GAPS}
        words = [_GAPS[key][gap > 0] for key, gap in gaps.items() if abs(gap) >= _NOTICEABLE]
        if not words:
            return f"It plays much like the {self.label} preset."
        return f"It is {listed(words, 'and')} than the {self.label} preset."
