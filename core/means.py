"""Means and calibration tables whose bands allow for what the observations of one hand share."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from math import sqrt
from typing import Any

from holdem.equity.estimate import Z95

# A figure passes within this many points or this many standard errors, whichever is wider.
TOLERANCE, STANDARD_ERRORS = 0.03, 3.5
_FEWEST_HANDS = 30  # with fewer, a standard error is itself a guess


def is_close(gap: float, standard_error: float, tolerance: float = TOLERANCE) -> bool:
    return abs(gap) <= max(tolerance, STANDARD_ERRORS * standard_error)


def figure(value: float | None, standard_error: float | None, count: int) -> dict[str, Any]:
    band = None if standard_error is None else Z95 * standard_error
    return {"value": value, "band": band, "count": count}


@dataclass(slots=True)
class Mean:
    """A ratio of two sums over hands. Hands are independent, and what is in one hand is not."""

    hands: int = 0
    count: int = 0
    total: float = 0.0
    _count_squares: int = 0
    _total_squares: float = 0.0
    _products: float = 0.0

    def add_hand(self, total: float, count: int = 1) -> None:
        """The sum of one hand's observations, and how many there were."""
        if count:
            self.hands += 1
            self.count += count
            self.total += total
            self._count_squares += count * count
            self._total_squares += total * total
            self._products += total * count

    def add(self, other: "Mean") -> None:
        for field in fields(self):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))

    @property
    def value(self) -> float:
        return self.total / self.count

    @property
    def standard_error(self) -> float | None:
        if self.hands < _FEWEST_HANDS:
            return None
        mean = self.value
        squares = self._total_squares - 2 * mean * self._products + mean**2 * self._count_squares
        return sqrt(max(squares, 0) * self.hands / (self.hands - 1)) / self.count

    def to_json(self) -> dict[str, Any]:
        return figure(self.value if self.count else None, self.standard_error, self.count)


class Calibration:
    """Predicted shares beside real ones, in equal parts of the range from 0 to 1."""

    def __init__(self, parts: int, tolerance: float = TOLERANCE) -> None:
        self._tolerance = tolerance
        self._errors = [Mean() for _ in range(parts)]  # real less predicted
        self._predicted = [0.0] * parts

    def add_hand(self, pairs: Iterable[tuple[float, float]]) -> None:
        parts = len(self._errors)
        errors: defaultdict[int, list[float]] = defaultdict(list)
        for predicted, actual in pairs:
            part = min(int(parts * predicted), parts - 1)
            self._predicted[part] += predicted
            errors[part].append(actual - predicted)
        for part, some in errors.items():
            self._errors[part].add_hand(sum(some), len(some))

    def add(self, other: "Calibration") -> None:
        for part, errors in enumerate(self._errors):
            errors.add(other._errors[part])
            self._predicted[part] += other._predicted[part]

    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for part, errors in enumerate(self._errors):
            if not errors.count:
                continue
            predicted, error = self._predicted[part] / errors.count, errors.standard_error
            actual = min(max(predicted + errors.value, 0.0), 1.0)
            if error is not None and min(actual, 1 - actual) * errors.count < 5:
                # An outcome seen so seldom shows too little spread, so go by the predicted one.
                error = max(error, sqrt(max(predicted * (1 - predicted), 0) / errors.count))
            rows.append(
                {
                    "from": part / len(self._errors),
                    "count": errors.count,
                    "predicted": predicted,
                    "actual": actual,
                    "standard_error": error,
                    "band": None if error is None else Z95 * error,
                    "ok": None if error is None else is_close(errors.value, error, self._tolerance),
                }
            )
        return rows
