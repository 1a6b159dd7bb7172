"""A training table whose bots stand in for real people, at their stakes and rake."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bots.network import POPULATION
from bots.profile import Profile
from bots.style import Style, new_bot, style_of
from bots.tendencies import profile_of
from coach.people import tendencies_in
from game.table.training_table import TrainingTable
from holdem.errors import BadSetup
from holdem.histories import Record
from holdem.rules import NO_RAKE, Rake, Seat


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


def stand_ins(
    record: Record,
    reads: Mapping[str, Profile],
    others: Sequence[Record],
    suggested: Rake = NO_RAKE,
) -> StandIns:
    """They sit as they did in that hand. `others` are hands from the same source, and `suggested`
    is the rake that its table's hands suggest, in hundredths.
    """
    seats = _opponents(record)
    names = [record.names[seat] for seat in seats]
    noted = [style_of(note) for seat in seats if (note := record.note_on(seat))]
    if record.is_anonymous:
        bots = [new_bot(_average_of([each for each in others if each.is_anonymous]))] * len(seats)
        about = "These hands name nobody, so every bot plays as those opponents did on average."
    else:
        bots = [_bot_for(record, seat, reads) for seat in seats]
        about = "Each person is played by a bot at their estimated sliders."
        about += " Bots play as they did." * any(not style.is_human for style in noted)
    table = TrainingTable(tuple(bots))
    try:
        table = _at_stakes_of(record, suggested, table)
        about += f" The rake is {table.rake_text}." if table.rake else " There is no rake."
    except BadSetup:
        about += f" Their stakes or rake are too high, so this is {table.stakes} with no rake."
    is_live = sum(style.is_human for style in noted) == len(seats)  # and so named by position
    return StandIns(table, [] if record.is_anonymous or is_live else names, about)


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


def _at_stakes_of(record: Record, suggested: Rake, table: TrainingTable) -> TrainingTable:
    setup, currency = record.hand.betting.setup, record.currency
    if suggested and (suggested.needs_cents or suggested.step == 1):  # even if this hand had none
        currency = replace(currency, chips_per_unit=100)
    scale = currency.chips_per_unit // record.currency.chips_per_unit
    bet, posted = scale * setup.small_bet, scale * min(setup.blinds[:2])
    small_blind = min(posted, bet) or bet // 2  # a hand may have been dealt without one
    return replace(
        table,
        small_bet=bet,
        small_blind=None if 2 * small_blind == bet else small_blind,
        rake=setup.rake or suggested.from_hundredths(currency),
        currency=currency,
    )
