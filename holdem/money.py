"""Chips, which are whole numbers, and amounts as they are written and as people type them."""

import re
from dataclasses import dataclass
from typing import TypeAlias

Chips: TypeAlias = int

SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CAD": "$", "AUD": "$"}
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\s\d{3})+)(?:\.\d*)?")
_THOUSANDS_UP = (10**9, "B"), (10**6, "M"), (10**3, "K")
_SIGN_FIRST = re.compile(r"^[-−–] ?[$€£]?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d{1,2}")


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

    def short_text(self, chips: Chips) -> str:
        """For the felt, in five figures at most: `$9,999`, `$12.5K`, `$20M`. It rounds down."""
        units, cents = divmod(chips, self.chips_per_unit)
        if units < 10_000:
            return self.text(chips - cents if units >= 1_000 else chips)
        size, suffix = next(each for each in _THOUSANDS_UP if units >= each[0])
        step = 10 ** (len(str(units)) - 3)
        return f"{self.symbol}{units // step * step / size:g}{suffix}"


DOLLARS = Currency()
CENTS = Currency("$", 100)
CHIPS = Currency("")


def plain_number(text: str) -> str:
    """`$1,000` as `1000`, and `2,50` as `2.50`. Any other comma stays, to be refused."""
    text = _SIGN_FIRST.sub("-", text.strip()).strip("$€£").strip()
    if _THOUSANDS.fullmatch(text):
        return re.sub(r"[,\s]", "", text)
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text
