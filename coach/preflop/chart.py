"""The preflop chart, as data. The coach and the chart page both read it."""

from typing import NamedTuple

EARLY, MIDDLE, CUTOFF, BUTTON = "early", "middle", "cutoff", "button"
SMALL_BLIND, BIG_BLIND = "small blind", "big blind"
POSITIONS = (EARLY, MIDDLE, CUTOFF, BUTTON, SMALL_BLIND, BIG_BLIND)
_OTHERS = POSITIONS[:-1]

UNOPENED = "Nobody in yet"
LIMPED = "Limpers, no raise"
EARLY_RAISE = "One raise, from early position"
EARLY_RAISE_CALLED = "One raise, from early position, and called"
MIDDLE_RAISE = "One raise, from middle position"
LATE_RAISE = "One raise, from late position"
RERAISED = "Two raises or more"
RAISED_ONE_MORE = "You raised, one more bet to pay"
RAISED_TWO_MORE = "You raised, two or more to pay"
CALLED_ONE_MORE = "You called, one more bet to pay"
CALLED_TWO_MORE = "You called, two or more to pay"


class Row(NamedTuple):
    """The worst group that raises, and the worst that calls. 0 means that none does."""

    situation: str
    positions: tuple[str, ...]
    raise_with: int
    call_with: int

    @property
    def seats(self) -> str:
        if self.positions == POSITIONS:
            return "any seat"
        return "not the big blind" if self.positions == _OTHERS else ", ".join(self.positions)


ROWS = (
    Row(UNOPENED, (EARLY,), 4, 0),
    Row(UNOPENED, (MIDDLE,), 5, 0),
    Row(UNOPENED, (CUTOFF,), 6, 0),
    Row(UNOPENED, (BUTTON,), 8, 0),
    Row(UNOPENED, (SMALL_BLIND,), 7, 8),
    Row(LIMPED, (EARLY,), 3, 6),
    Row(LIMPED, (MIDDLE,), 4, 7),
    Row(LIMPED, (CUTOFF, BUTTON), 5, 8),
    Row(LIMPED, (SMALL_BLIND,), 3, 8),
    Row(LIMPED, (BIG_BLIND,), 4, 9),
    Row(EARLY_RAISE, _OTHERS, 2, 3),
    Row(EARLY_RAISE, (BIG_BLIND,), 2, 7),
    Row(EARLY_RAISE_CALLED, (BIG_BLIND,), 2, 8),
    Row(MIDDLE_RAISE, _OTHERS, 2, 4),
    Row(MIDDLE_RAISE, (BIG_BLIND,), 2, 8),
    Row(LATE_RAISE, _OTHERS, 4, 5),
    Row(LATE_RAISE, (BIG_BLIND,), 3, 8),
    Row(RERAISED, _OTHERS, 1, 2),
    Row(RERAISED, (BIG_BLIND,), 1, 3),
    Row(RAISED_ONE_MORE, POSITIONS, 1, 9),
    Row(RAISED_TWO_MORE, POSITIONS, 1, 8),
    Row(CALLED_ONE_MORE, POSITIONS, 1, 9),
    Row(CALLED_TWO_MORE, POSITIONS, 0, 4),
)

ROW_FOR = {(row.situation, position): row for row in ROWS for position in row.positions}
