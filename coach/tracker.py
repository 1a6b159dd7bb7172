"""The statistics that trackers keep of every player. docs/bots.md defines them."""

from collections.abc import Iterator, Sequence
from struct import Struct
from typing import NamedTuple

from holdem.equity import Estimate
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


class Tracked(NamedTuple):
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


def tracked(counts: Sequence[float]) -> list[Tracked]:
    """`counts` is one player's, added up over any hands. Zeros may be left off its end."""
    numbers = [*map(int, counts), *[0] * WIDTH]
    return [
        Tracked(term, name, chances, share_of(times, chances))
        for (term, name), chances, times in zip(
            _ALL.values(), numbers[::2], numbers[1::2], strict=False
        )
    ]


def pack_tracked(counts: list[int]) -> bytes:
    return _PACKED.pack(*counts).rstrip(b"\0")


def unpack_tracked(packed: bytes | memoryview) -> tuple[int, ...]:
    return _PACKED.unpack(bytes(packed).ljust(_PACKED.size, b"\0"))
