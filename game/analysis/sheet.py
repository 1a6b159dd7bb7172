"""Ranges for a table: the board's grids for one seat, in each common spot before the flop."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from hashlib import blake2b
from pathlib import Path

import numpy as np
from msgspec import to_builtins

from bots.network import POPULATION
from bots.style import HUMAN, Style, person
from coach.analysis import VERSION
from coach.chart import Guide
from game.analysis.ranges import RangeMix, advised, letter_of, own_mix
from game.analysis.spots import StudySpot, StudyTable
from game.table.training_table import TrainingTable
from holdem.holdings import CELL_OF, GRID, cards_of
from holdem.lazy import cached_property
from holdem.rules import CALL, FOLD, RAISE, Betting, Move, Seat

READY_MADE = Path(__file__).with_name("sheet.json")  # docs/development.md says how to make it
FIRST_IN, RERAISED = "first-in", "re-raised"
OPENINGS = {
    FIRST_IN: "First in",
    "limper": "One limper",
    "limpers": "Several limpers",
    "raise": "Facing an early raise",
    "steal": "Facing a late raise",
    "three-bet": "Facing a three-bet",
    RERAISED: "Your raise is three-bet",
}
_SEVERAL = 3


def study_table(table: TrainingTable, seat: Seat) -> StudyTable:
    """With the player in this seat. Unknown bots are typical people, as before the first hand."""
    chairs = (HUMAN, *_bots(table))
    styles = chairs[-seat:] + chairs[:-seat]
    return StudyTable(table.setup(), styles, seat, table.currency, Guide.VALUES)


def _bots(table: TrainingTable) -> tuple[Style, ...]:
    return (person(POPULATION),) * len(table.bots) if table.is_unknown else table.bots


def grids_for(table: TrainingTable, seat: Seat) -> list["Grid"]:
    return [Grid(table, seat, opening) for opening in _entrants(study_table(table, seat), seat)]


def _entrants(table: StudyTable, seat: Seat) -> dict[str, dict[Seat, Move]]:
    """For each opening that the seat can meet, who comes in and how. Everyone else folds.

    The loosest players limp, and the most aggressive one three-bets.
    """
    order, button = Betting.start(table.setup).waiting, table.setup.button
    before, behind = order[: order.index(seat)], order[order.index(seat) + 1 :]
    loosest = sorted(before, key=lambda other: -table.styles[other].profile.looseness)
    late = [other for other in (button, button - 1) if other in before]

    def three_bettor(seats: tuple[Seat, ...]) -> Seat:
        return max(seats, key=lambda other: table.styles[other].profile.aggression)

    found: dict[str, dict[Seat, Move]] = {}
    if behind:
        found[FIRST_IN] = {}
        found[RERAISED] = {seat: RAISE, three_bettor(behind): RAISE}
    if before:
        found["limper"] = {loosest[0]: CALL}
    if before and before[0] not in late[:1]:
        found["raise"] = {before[0]: RAISE}
    if late:
        found["steal"] = {late[0]: RAISE}
    if before[1:]:
        found["limpers"] = dict.fromkeys(loosest[:_SEVERAL], CALL)
        found["three-bet"] = {before[0]: RAISE, three_bettor(before[1:]): RAISE}
    return {opening: found[opening] for opening in OPENINGS if opening in found}


@dataclass(frozen=True)
class Grid:
    """Its cells are a letter each, in the order of `GRID`, as `letter_of` gives them."""

    table: TrainingTable
    seat: Seat
    opening: str

    @property
    def title(self) -> str:
        return OPENINGS[self.opening]

    @property
    def key(self) -> str:
        """With no rake and the usual blinds, stakes change no advice, so tables share grids."""
        table = self.table
        facts: list[object] = [[bot.note for bot in _bots(table)], table.buy_in]
        if table.rake or table.small_blind is not None:
            facts += [table.small_bet, table.small_blind, to_builtins(table.rake)]
        digest = blake2b(json.dumps(facts).encode(), digest_size=8).hexdigest()
        return f"{VERSION}/{digest}/{self.seat}/{self.opening}"

    @cached_property
    def spot(self) -> StudySpot:
        table = study_table(self.table, self.seat)
        betting, moves = Betting.start(table.setup), _entrants(table, self.seat)[self.opening]
        while betting.to_act != self.seat or self.seat in moves:
            betting = betting.apply(moves.pop(betting.to_act, FOLD))
        return StudySpot(table, betting, (), ((),) * self.table.size)

    def cells(self, first: int = 0) -> Iterator[str]:
        for cell in range(first, len(GRID)):
            yield letter_of(self.spot.analysis(cards_of(int(np.argmax(cell == CELL_OF)))))


def mixes(cells: dict[Grid, str]) -> dict[Grid, RangeMix]:
    """Sound play's mix, with the coach's move in its place wherever that is an adjustment."""
    found: dict[Grid, RangeMix] = {}
    for grid, letters in cells.items():
        sound = own_mix(grid.spot)
        coach = advised(sound, "".join(letters[cell] for cell in CELL_OF.tolist()))
        mix = coach._replace(policy=np.where(coach.adjusted, coach.policy, sound.policy))
        if grid.opening == RERAISED:  # with the hands that this same sheet raises
            mix = mix._replace(weights=found[replace(grid, opening=FIRST_IN)].policy[RAISE])
        found[grid] = mix
    return found


@cache
def ready_made() -> dict[str, str]:
    """The cells of the ready-made tables' grids, by key."""
    cells: dict[str, str] = json.loads(READY_MADE.read_text(encoding="utf-8"))
    return cells
