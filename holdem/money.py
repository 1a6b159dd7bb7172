"""Chips are whole numbers. A currency says what one is worth and how to write it."""

from dataclasses import dataclass
from typing import TypeAlias

Chips: TypeAlias = int


@dataclass(frozen=True)
class Currency:
    symbol: str = "$"
    chips_per_unit: int = 1  # 100 when the smallest chip is a cent

    def units(self, chips: float) -> float:
        return chips if self.chips_per_unit == 1 else chips / self.chips_per_unit

    def text(self, chips: float, *, signed: bool = False) -> str:
        """Real chips as `$8`, and an average (any float) as `$8.00`."""
        whole = isinstance(chips, int) and chips % self.chips_per_unit == 0
        digits = f"{abs(self.units(chips)):,.{0 if whole else 2}f}"
        if not digits.strip("0.,"):
            return self.symbol + digits
        return ("−" if chips < 0 else "+" if signed else "") + self.symbol + digits


DOLLARS = Currency()
CENTS = Currency("$", 100)
CHIPS = Currency("")
