"""A share between 0 and 1, its 95% band if it was sampled, and how much of it may be printed."""

from dataclasses import dataclass
from math import ceil, floor, sqrt
from typing import Self

Z95 = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float
    deals: int | None  # None when every case was counted

    @classmethod
    def counted(cls, value: float) -> Self:
        return cls(value, value, value, None)

    @classmethod
    def sampled(cls, value: float, deals: int, worth: float | None = None) -> Self:
        """With Wilson's interval. Weighted deals are `worth` fewer plain ones."""
        trials = deals if worth is None else worth
        pull = Z95 * Z95 / trials
        centre = (value + pull / 2) / (1 + pull)
        half = sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
        low, high = min(centre - half, value), max(centre + half, value)
        return cls(value, max(low, 0.0), min(high, 1.0), deals)

    @property
    def is_sampled(self) -> bool:
        return self.deals is not None

    @property
    def band(self) -> float:
        """Half the interval's width."""
        return (self.high - self.low) / 2

    @property
    def places(self) -> int:
        """The decimal places of a percentage that are more than noise."""
        return 2 if not self.is_sampled else 0 if self.band > 0.0025 else 1

    def percent(self, most_places: int = 2) -> str:
        """Only a counted certainty reads as 0% or 100%."""
        if not self.is_sampled and self.value in (0, 1):
            return f"{self.value:.0%}"
        places = min(self.places, most_places)
        step = 10**-places
        rounded = round(100 * self.value, places)
        if rounded == 0:
            return f"<{step:.{places}f}%"
        if rounded == 100:
            return f">{100 - step:.{places}f}%"
        return f"{rounded:.{places}f}%"

    @property
    def interval_text(self) -> str:
        return f"{floor(1000 * self.low) / 10:.1f} to {ceil(1000 * self.high) / 10:.1f}"

    @property
    def band_text(self) -> str:
        return f"±{ceil(1000 * self.band) / 10:.1f}"

    @property
    def text(self) -> str:
        """`59% (57.9 to 59.4), ±0.7`. Rounding moves the centre, so the range is given too."""
        band = f" ({self.interval_text}), {self.band_text}" if self.is_sampled else ""
        return self.percent() + band

    def __str__(self) -> str:
        return self.text + (f" from {self.deals:,} deals" if self.is_sampled else "")
