"""How a player plays and what they win, counted from finished hands.

This is the one counter of the statistics that docs/bots.md defines. Compiled simulation has a copy
of the few that it reports, and a test compares the two.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from operator import add
from struct import Struct
from typing import NamedTuple, Self

from holdem.equity import Estimate
from holdem.equity.estimate import Z95
from holdem.histories import Record
from holdem.rules import CALL, FOLD, RAISE, Betting, Move, Seat, Street

_LATER = (Street.FLOP, Street.TURN, Street.RIVER)
_BETS = {street: f"aggression-{street.text}" for street in _LATER}
_FOLDS = {street: f"fold-{street.text}" for street in _LATER}

# By key: its term in the glossary, and its name. Stored counts are in this order.
BEFORE_THE_FLOP = {"vpip": ("VPIP", "VPIP"), "pfr": ("PFR", "PFR")}  # one chance in a hand
AFTER_THE_FLOP = {
    "c-bet": ("continuation bet", "continuation bet"),
    "fold-to-c-bet": ("fold to continuation bet", "fold to continuation bet"),
    "check-raise": ("check-raise", "check-raise"),
    **{key: ("aggression", f"{street.text} aggression") for street, key in _BETS.items()},
    **{key: ("fold to a bet", f"fold to {street.text} bet") for street, key in _FOLDS.items()},
}
_STORED = BEFORE_THE_FLOP | AFTER_THE_FLOP
# The last two are bets among the bets and calls after the flop, and showdowns among the flops seen.
_PLACE = {key: 2 * place for place, key in enumerate([*_STORED, "bets", "showdown"])}
_PACKED = Struct(f"<{2 * len(_STORED)}I")


class Chance(NamedTuple):
    step: int  # its place in the log
    statistic: str
    moves: tuple[Move, ...]  # that take it


class Rate(NamedTuple):
    times: int
    chances: int

    @property
    def share(self) -> float | None:
        return self.times / self.chances if self.chances else None

    @property
    def estimate(self) -> Estimate | None:
        return Estimate.sampled(self.times / self.chances, self.chances) if self.chances else None

    @property
    def text(self) -> str:
        """Whole percent, without its sign."""
        return f"{100 * self.times / self.chances:.0f}" if self.chances else "–"


class TrackerStatistic(NamedTuple):
    term: str
    name: str
    sample: int
    share: Estimate | None


class PlayCounts:
    """One player's rate of each statistic, by its key, over any number of hands."""

    def __init__(self, stored: Sequence[float] = ()) -> None:
        self._numbers = [*map(int, stored), *[0] * (2 * len(_PLACE) - len(stored))]

    @classmethod
    def of(cls, rates: Mapping[str, Rate]) -> Self:
        return cls([n for key in _PLACE for n in reversed(rates.get(key, (0, 0)))])

    @classmethod
    def unpack(cls, packed: bytes | memoryview, hands: int = 1) -> Self:
        """The counts of that many hands which are all alike."""
        return cls([hands * n for n in _PACKED.unpack(bytes(packed).ljust(_PACKED.size, b"\0"))])

    def pack(self) -> bytes:
        return _PACKED.pack(*self.stored).rstrip(b"\0")

    @property
    def stored(self) -> list[int]:
        """The chances and then the times of each statistic that trackers keep."""
        return self._numbers[: 2 * len(_STORED)]

    def __getitem__(self, key: str) -> Rate:
        return Rate(self._numbers[_PLACE[key] + 1], self._numbers[_PLACE[key]])

    def note(self, key: str, is_taken: bool) -> None:
        numbers, place = self._numbers, _PLACE[key]
        if key in BEFORE_THE_FLOP:
            numbers[place], numbers[place + 1] = 1, numbers[place + 1] | is_taken
        else:
            numbers[place], numbers[place + 1] = numbers[place] + 1, numbers[place + 1] + is_taken

    def add(self, other: "PlayCounts") -> None:
        self._numbers = list(map(add, self._numbers, other._numbers))

    @property
    def aggression_factor(self) -> float | None:
        bets, bets_and_calls = self["bets"]
        return Rate(bets, bets_and_calls - bets).share

    @property
    def tracked(self) -> list[TrackerStatistic]:
        return [
            TrackerStatistic(term, name, self[key].chances, self[key].estimate)
            for key, (term, name) in _STORED.items()
        ]


def chances_in(betting: Betting) -> Iterator[Chance]:
    """Each turn's chances. It reads only the log, since every imported hand comes through here."""
    raiser: Seat | None = None  # the last before the flop
    now, bets, full, is_continued, checked = Street.PREFLOP, 0, 0, False, set[Seat]()
    setup, structure = betting.setup, betting.setup.structure
    stacks = [max(reach - blind, 0) for reach, blind in zip(setup.reach, setup.blinds, strict=True)]
    with_chips = sum(map(bool, stacks))
    for step, (seat, move, street, paid, total, price, all_in) in enumerate(betting.log):
        owed = price - (total - paid)
        if street != now:
            now, bets, full, is_continued, checked = street, 0, 0, False, set()
        if not street:
            is_free = not paid if move is CALL else owed <= 0  # a short big blind may not be owed
            yield Chance(step, "vpip", (RAISE,) if is_free else (CALL, RAISE))
            yield Chance(step, "pfr", (RAISE,))
            raiser = seat if move is RAISE else raiser
        elif owed > 0:
            yield Chance(step, _FOLDS[street], (FOLD,))
            if is_continued:
                yield Chance(step, "fold-to-c-bet", (FOLD,))
            is_stopped = with_chips < 2 or structure.caps(bets, with_chips)
            if move is RAISE or not (is_stopped or stacks[seat] <= owed):
                yield Chance(step, _BETS[street], (RAISE,))
                if seat in checked:
                    yield Chance(step, "check-raise", (RAISE,))
            checked.discard(seat)
            is_continued &= move is not RAISE
        else:
            yield Chance(step, _BETS[street], (RAISE,))
            if street is Street.FLOP and seat == raiser:
                yield Chance(step, "c-bet", (RAISE,))
                is_continued = move is RAISE
            if move is CALL:
                checked.add(seat)
        if move is RAISE and structure.counts_as_full(total - full, structure.bet(street)):
            bets, full = bets + 1, total
        stacks[seat] -= paid
        with_chips -= move is FOLD or all_in


def count_play(betting: Betting, unchosen: Container[int] = ()) -> list[PlayCounts]:
    """Each seat's counts in a finished hand, less the `unchosen` steps, made for a player."""
    log, by_seat = list(betting.log), [PlayCounts() for _ in betting.stacks]
    for step, statistic, moves in chances_in(betting):
        if step not in unchosen:
            by_seat[log[step].seat].note(statistic, log[step].move in moves)
    saw_flop = set(betting.setup.seats if betting.street else ())
    for step, action in enumerate(log):
        if action.move is FOLD and (not action.street or step in unchosen):
            saw_flop.discard(action.seat)
        elif action.street and action.paid and step not in unchosen:
            by_seat[action.seat].note("bets", action.move is RAISE)
    for seat in saw_flop:
        by_seat[seat].note("showdown", len(betting.live) > 1 and seat in betting.live)
    return by_seat


def count_record(record: Record) -> list[PlayCounts]:
    """Each seat's counts, of as much as a recorded hand can fairly tell."""
    if not record.hand.betting.is_over:
        return [PlayCounts() for _ in record.names]
    by_seat = count_play(record.hand.betting, record.unchosen)
    if record.is_picked_for_showdown:  # With the folded hands left out, later betting misleads.
        return [PlayCounts.of({key: each[key] for key in BEFORE_THE_FLOP}) for each in by_seat]
    return by_seat


@dataclass(slots=True)
class Winnings:
    """Results in chips, as whole-number sums, so that the order of adding changes nothing."""

    hands: int = 0
    net: int = 0
    squares: int = 0

    def record(self, net: int) -> None:
        self.hands += 1
        self.net += net
        self.squares += net * net

    def add(self, other: "Winnings") -> None:
        self.hands += other.hands
        self.net += other.net
        self.squares += other.squares

    def per_100(self, big_bet: int) -> float:
        return 100 * self.net / self.hands / big_bet

    def band(self, big_bet: int) -> float | None:
        """95%, in big bets per 100 hands."""
        spread = self.spread(big_bet)
        return None if spread is None else Z95 * spread * sqrt(100 / self.hands)

    def spread(self, big_bet: int) -> float | None:
        """The standard deviation of the result of 100 hands, in big bets. A few hands say too
        little about it.
        """
        if self.hands < 30:
            return None
        variance = (self.squares - self.net * self.net / self.hands) / (self.hands - 1)
        return sqrt(100 * max(variance, 0)) / big_bet
