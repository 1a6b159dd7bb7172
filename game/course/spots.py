"""A practice spot: one decision in one seeded hand."""

from dataclasses import dataclass
from typing import Annotated, Any, Self

from msgspec import Meta

from coach.words.wording import Wording
from game.table.coaching import analysis_of, hands_seen
from game.table.training_hand import TrainingHand, replayed
from game.table.training_table import TrainingTable
from holdem.errors import IllegalAction
from holdem.stored import Schema
from holdem.streams import LARGEST_SEED

LAST_HAND = 10**9 - 1
MOST_MOVES = 40  # of the player's, in one hand


class _StoredSpot(Schema, omit_defaults=True):
    layout: dict[str, Any]
    seed: Annotated[int, Meta(ge=0, le=LARGEST_SEED)]
    hand: Annotated[int, Meta(ge=1, le=LAST_HAND)]
    moves: Annotated[str, Meta(pattern=r"^[cr]*\Z", max_length=MOST_MOVES)]
    quiz: str = ""


@dataclass(frozen=True)
class PracticeSpot:
    """It holds the player's earlier moves, so that no later coach or model can change the deal."""

    table: TrainingTable
    seed: int
    hand: int
    moves: str
    quiz: str = ""  # the question of fact that is asked, if it is not what to do

    def dealt(self, further: str = "") -> TrainingHand:
        table = self.table
        return replayed(table, self.seed, self.hand, table.fresh_stacks, self.moves + further)

    def wording(self, further: str = "") -> Wording:
        return wording_of(self.dealt(further), self.table)

    def to_json(self) -> dict[str, Any]:
        return _StoredSpot(self.table.to_json(), self.seed, self.hand, self.moves, self.quiz).dump()

    @classmethod
    def from_json(cls, stored: object) -> Self:
        fields = _StoredSpot.load(stored)
        table = TrainingTable.from_json(fields.layout)
        spot = cls(table, fields.seed, fields.hand, fields.moves, fields.quiz)
        if spot.dealt().betting.is_over:
            raise IllegalAction("Its hand is over.")
        return spot


def wording_of(dealt: TrainingHand, table: TrainingTable) -> Wording:
    """Under the table's own guide, so that a move is graded as it would be there."""
    analysis = analysis_of(dealt)
    names = dealt.by_seat(table.names(dealt.seed))
    return Wording(analysis, names, table.currency, hands_seen(dealt, names))
