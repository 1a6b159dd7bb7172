"""The statistics that trackers keep of every player. docs/bots.md defines them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from math import sqrt
from struct import Struct
from typing import NamedTuple

from holdem.equity import Estimate
from holdem.equity.estimate import Z95
from holdem.histories import Record
from holdem.rules import CALL, FOLD, RAISE, Betting, Move, Seat, Street

_LATER = (Street.FLOP, Street.TURN, Street.RIVER)
_BETS = {street: f"aggression-{street.text}" for street in _LATER}
_FOLDS = {street: f"fold-{street.text}" for street in _LATER}

# By key: its term in the glossary, and its name. Stored counts are in this order.
AFTER_THE_FLOP = {
    "c-bet": ("continuation bet", "continuation bet"),
    "fold-to-c-bet": ("fold to continuation bet", "fold to continuation bet"),
    "check-raise": ("check-raise", "check-raise"),
    **{key: ("aggression", f"{street.text} aggression") for street, key in _BETS.items()},
    **{key: ("fold to a bet", f"fold to {street.text} bet") for street, key in _FOLDS.items()},
}
_ALL = {"vpip": ("VPIP", "VPIP"), "pfr": ("PFR", "PFR")} | AFTER_THE_FLOP
_PLACE = {key: 2 * place for place, key in enumerate(_ALL)}
WIDTH = 2 * len(_ALL)
_PACKED = Struct(f"<{WIDTH}I")


class Chance(NamedTuple):
    step: int  # its place in the log
    statistic: str
    move: Move  # that takes it


class TrackerStatistic(NamedTuple):
    term: str
    name: str
    sample: int
    share: Estimate | None


def chances_in(betting: Betting) -> Iterator[Chance]:
    """Those after the flop. It reads only the log, since every imported hand comes through here."""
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
            raiser = seat if move is RAISE else raiser
        elif owed > 0:
            yield Chance(step, _FOLDS[street], FOLD)
            if is_continued:
                yield Chance(step, "fold-to-c-bet", FOLD)
            is_stopped = with_chips < 2 or structure.caps(bets, with_chips)
            if move is RAISE or not (is_stopped or stacks[seat] <= owed):
                yield Chance(step, _BETS[street], RAISE)
                if seat in checked:
                    yield Chance(step, "check-raise", RAISE)
            checked.discard(seat)
            is_continued &= move is not RAISE
        else:
            yield Chance(step, _BETS[street], RAISE)
            if street is Street.FLOP and seat == raiser:
                yield Chance(step, "c-bet", RAISE)
                is_continued = move is RAISE
            if move is CALL:
                checked.add(seat)
        if move is RAISE and structure.counts_as_full(total - full, structure.bet(street)):
            bets, full = bets + 1, total
        stacks[seat] -= paid
        with_chips -= move is FOLD or all_in


def count_tracked(record: Record) -> list[list[int]]:
    """For each seat, every statistic's chances and then the times that they were taken."""
    betting, counts = record.hand.betting, [[0] * WIDTH for _ in record.names]
    if not betting.is_over:
        return counts
    for step, action in enumerate(betting.log):
        if not action.street and step not in record.unchosen:
            own = counts[action.seat]
            own[:4] = 1, own[1] | (action.paid > 0), 1, own[3] | (action.move is RAISE)
    # Where the hands that ended in a fold were left out, the betting in the rest misleads.
    for step, statistic, move in () if record.is_picked_for_showdown else chances_in(betting):
        if step not in record.unchosen:
            action, place = betting.log[step], _PLACE[statistic]
            counts[action.seat][place] += 1
            counts[action.seat][place + 1] += action.move is move
    return counts


def share_of(part: int, whole: int) -> Estimate | None:
    return Estimate.sampled(part / whole, whole) if whole else None


def tracked(counts: Sequence[float]) -> list[TrackerStatistic]:
    """`counts` is one player's, added up over any hands. Zeros may be left off its end."""
    numbers = [*map(int, counts), *[0] * WIDTH]
    return [
        TrackerStatistic(term, name, chances, share_of(times, chances))
        for (term, name), chances, times in zip(
            _ALL.values(), numbers[::2], numbers[1::2], strict=False
        )
    ]


def pack_tracked(counts: list[int]) -> bytes:
    return _PACKED.pack(*counts).rstrip(b"\0")


def unpack_tracked(packed: bytes | memoryview) -> tuple[int, ...]:
    return _PACKED.unpack(bytes(packed).ljust(_PACKED.size, b"\0"))


@dataclass(slots=True)
class ActionCounts:
    hands: int = 0
    asked: int = 0  # hands in which they had a decision before the flop, so not walks
    played: int = 0
    raised: int = 0
    bets: int = 0  # bets and raises after the flop
    calls: int = 0  # after the flop
    flops: int = 0
    showdowns: int = 0

    def add(self, other: "ActionCounts") -> None:
        for field in fields(self):
            setattr(self, field.name, getattr(self, field.name) + getattr(other, field.name))

    @property
    def vpip(self) -> float | None:
        return _ratio(self.played, self.asked)

    @property
    def pfr(self) -> float | None:
        return _ratio(self.raised, self.asked)

    @property
    def aggression_factor(self) -> float | None:
        return _ratio(self.bets, self.calls)

    @property
    def went_to_showdown(self) -> float | None:
        return _ratio(self.showdowns, self.flops)


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def count_hand(betting: Betting, by_seat: list[ActionCounts]) -> None:
    """Add a finished hand to each seat's counts."""
    asked, played, raised, folded = set(), set(), set(), set()
    for seat, move, street, paid, *_ in betting.log:
        if not street:
            asked.add(seat)
            if move is FOLD:
                folded.add(seat)
            elif paid:
                played.add(seat)
                if move is RAISE:
                    raised.add(seat)
        elif move is RAISE:
            by_seat[seat].bets += 1
        elif paid:
            by_seat[seat].calls += 1
    showdown = betting.live if len(betting.live) > 1 else ()
    for seat, counts in enumerate(by_seat):
        counts.hands += 1
        counts.asked += seat in asked
        if seat in played:
            counts.played += 1
            counts.raised += seat in raised
        if betting.street and seat not in folded:
            counts.flops += 1
            counts.showdowns += seat in showdown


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
