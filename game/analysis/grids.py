"""Ranges for a table: the advice by values for every starting hand, in one seat and opening."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from hashlib import blake2b
from pathlib import Path

import numpy as np
from msgspec import to_builtins

from bots.brains import FOR_PEOPLE
from bots.network import POPULATION
from bots.reads import Reads
from bots.style import HUMAN, Style, person
from coach.analysis import VERSION, Analysis
from coach.chart import Guide, position_of
from coach.grades import is_close
from game.table.training_table import SMALL_BET, TrainingTable
from holdem.holdings import CELL_OF, GRID, cards_of
from holdem.lazy import cached_property
from holdem.rules import CALL, FOLD, RAISE, Betting, Move, Seat, Setup, View

READY_MADE = Path(__file__).with_name("grids.json")  # docs/development.md says how to make it
_STAND_IN = 1e-9  # its weight in the range of a bot that is supposed to have come in
# What happened before the player's turn.
OPENINGS = {
    "first-in": "First in",
    "limpers": "Behind limpers",
    "raise": "Facing an early raise",
    "steal": "Facing a late raise",
}


def seats_at(table: TrainingTable) -> dict[Seat, str]:
    """The name of each seat, in the order of play before the flop."""
    setup = _setup(table)
    order = Betting.start(setup).waiting
    positions = [position_of(setup, seat) for seat in order]
    return {
        seat: f"{name} {positions[:place].count(name) + 1}" if positions.count(name) > 1 else name
        for place, (seat, name) in enumerate(zip(order, positions, strict=True))
    }


def openings_at(table: TrainingTable, seat: Seat) -> list[str]:
    setup, before = _setup(table), _seats_before(table, seat)
    possible = {
        "first-in": seat != setup.big_blind,
        "limpers": before,
        "raise": before and table.size > 2,
        "steal": _late_raiser(setup, before) is not None and (before[1:] or table.size == 2),
    }
    return [opening for opening in OPENINGS if possible[opening]]


def _setup(table: TrainingTable) -> Setup:
    return (table if _has_own_stakes(table) else replace(table, small_bet=SMALL_BET)).setup()


def _has_own_stakes(table: TrainingTable) -> bool:
    """With no rake and the usual blinds, stakes change no advice, so tables share their grids."""
    return bool(table.rake) or table.small_blind is not None


def _seats_before(table: TrainingTable, seat: Seat) -> tuple[Seat, ...]:
    order = Betting.start(_setup(table)).waiting
    return order[: order.index(seat)]


def _late_raiser(setup: Setup, before: tuple[Seat, ...]) -> Seat | None:
    """The button, or for the button itself the cutoff."""
    return next((seat for seat in (setup.button, setup.button - 1) if seat in before), None)


@dataclass(frozen=True)
class Grid:
    """Its cells are a letter each, in the order of `GRID`: a capital where the advice is clear."""

    table: TrainingTable
    seat: Seat
    opening: str

    @property
    def key(self) -> str:
        table = self.table
        facts: list[object] = [[bot.note for bot in self.bots], table.buy_in]
        if _has_own_stakes(table):
            facts += [table.small_bet, table.small_blind, to_builtins(table.rake)]
        digest = blake2b(json.dumps(facts).encode(), digest_size=8).hexdigest()
        return f"{VERSION}/{digest}/{self.seat}/{self.opening}"

    @property
    def bots(self) -> tuple[Style, ...]:
        """Unknown ones are taken for typical people, as they are before the first hand."""
        bots = self.table.bots
        return (person(POPULATION),) * len(bots) if self.table.is_unknown else bots

    @cached_property
    def start(self) -> Reads:
        chairs = (HUMAN, *self.bots)
        return Reads.start(chairs[-self.seat :] + chairs[: -self.seat])

    @cached_property
    def entered(self) -> dict[Seat, Move]:
        """Who has come in, and how. Everyone else before the player has folded."""
        before = _seats_before(self.table, self.seat)
        if self.opening == "limpers":  # the two who are likeliest to
            ranked = sorted(before, key=lambda seat: -self.start.styles[seat].profile.looseness)
            return dict.fromkeys(sorted(ranked[:2], key=before.index), CALL)
        if self.opening == "raise":
            return {before[0]: RAISE}
        raiser = _late_raiser(_setup(self.table), before)
        return {raiser: RAISE} if self.opening == "steal" and raiser is not None else {}

    def cells(self, first: int = 0) -> Iterator[str]:
        betting, reads = Betting.start(_setup(self.table)), self.start
        people = Reads.start(tuple(person(style.profile) for style in reads.styles))
        while (seat := betting.to_act) != self.seat:
            move, policy = self.entered.get(seat, FOLD), reads.policy(betting, ())
            if reads.styles[seat].brain != FOR_PEOPLE:  # Another brain may never make that move.
                policy = np.maximum(policy, _STAND_IN * people.policy(betting, ()))
            betting, reads = betting.apply(move), reads.after(seat, move, policy)
        for cell in range(first, len(GRID)):
            hole = cards_of(int(np.argmax(cell == CELL_OF)))
            holes = tuple(hole if seat == self.seat else () for seat in betting.setup.seats)
            view = View(seat=self.seat, betting=betting, holes=holes, board=())
            analysis = Analysis(view, reads, guide=Guide.VALUES)
            yield analysis.advice.letter if is_close(analysis) else analysis.advice.letter.upper()


@cache
def ready_made() -> dict[str, str]:
    """The cells of the ready-made tables' grids, by key."""
    cells: dict[str, str] = json.loads(READY_MADE.read_text(encoding="utf-8"))
    return cells
