"""A training table whose bots stand in for real people, at their stakes and rake."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bots.profile import Profile
from bots.style import Style, new_bot, style_of
from bots.tendencies import POPULATION, profile_of
from coach.people import tendencies_in
from game.training.table import LARGEST_SMALL_BET, TrainingTable
from holdem.histories import Record
from holdem.rules import Seat


class StandIns(NamedTuple):
    table: TrainingTable
    names: list[str]  # of each bot; empty if the hands give only positions
    about: str


def most_typical(records: Sequence[Record]) -> Record:
    """The hand whose opponents are in the most hands together. Of equals, the first."""
    seen = Counter(name for record in records for name in record.names)

    def company(record: Record) -> int:
        return sum(seen[record.names[seat]] for seat in _opponents(record))

    return max(records, key=company)


def stand_ins(record: Record, reads: Mapping[str, Profile], others: Sequence[Record]) -> StandIns:
    """They sit as they did in that hand. `others` are hands from the same source."""
    seats = _opponents(record)
    names = [record.names[seat] for seat in seats]
    if record.is_anonymous:
        bots = [new_bot(_average_of([each for each in others if each.is_anonymous]))] * len(seats)
        about = "These hands name nobody, so every bot plays as those opponents did on average."
    else:
        bots = [_bot_for(record, seat, reads) for seat in seats]
        about = "Each bot plays at the sliders that the coach reads that player at."
    is_by_position = record.is_anonymous or all(
        (note := record.note_on(seat)) and style_of(note).is_human for seat in seats
    )
    table, setup = TrainingTable(tuple(bots)), record.hand.betting.setup
    if record.currency.units(setup.small_bet) > LARGEST_SMALL_BET:
        about += f" Their stakes are too high for a training table, so this one is {table.stakes}."
    else:
        table = _at_stakes_of(record, table)
        about += f" The rake is {table.rake_text}." if table.rake else " There is no rake."
    return StandIns(table, [] if is_by_position else names, about)


def _opponents(record: Record) -> list[Seat]:
    """Clockwise from the player's left."""
    assert record.hero is not None
    return [*range(record.hero + 1, len(record.names)), *range(record.hero)]


def _bot_for(record: Record, seat: Seat, reads: Mapping[str, Profile]) -> Style:
    if not (note := record.note_on(seat)):
        return new_bot(reads.get(record.names[seat], POPULATION))
    style = style_of(note)
    return new_bot(style.profile) if style.is_human else style


def _average_of(records: Sequence[Record]) -> Profile:
    counts = [tendencies_in(record)[_opponents(record)].sum(axis=0) for record in records]
    return profile_of(np.sum(counts, axis=0)) if counts else POPULATION


def _at_stakes_of(record: Record, table: TrainingTable) -> TrainingTable:
    setup = record.hand.betting.setup
    bet, posted = setup.small_bet, min(setup.blinds[:2])
    small_blind = min(posted, bet) or bet // 2  # a hand may have been dealt without one
    return replace(
        table,
        small_bet=bet,
        small_blind=None if 2 * small_blind == bet else small_blind,
        rake=setup.rake or record.suggested_rake,
        currency=record.currency,
    )
