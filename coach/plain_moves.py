"""Grading in bulk. A move that is plainly the advice is graded on few deals, or on none.

Every other move gets the full analysis. So bulk grading finds the same errors at the same cost,
and differs only in calling a few moves best that a full analysis calls fine.
"""

from typing import NamedTuple

from coach.analysis import Analysis
from coach.luck import ALWAYS, Gain, gain_of
from coach.playout.values import MoveValues, value_moves
from holdem.lazy import cached_property
from holdem.rules import Move

MOST_IN_FULL = 100  # hands. More than this are graded in bulk.
_DEALS = 100
_DOUBT = 0.5  # standard errors, by which the move must lead every other


class PlainAnalysis(Analysis):
    """Its advice is given, and its figures are rough."""

    def __init__(self, full: Analysis, advice: Move) -> None:
        super().__init__(full.view, full.reads, _DEALS, full.guide)
        vars(self).update(advice=advice, sound=full.sound)

    @cached_property
    def move_values(self) -> MoveValues:
        terms = self.sound, self._sum_by_deal, self._pulls
        return self.spot.kept("plain", lambda: value_moves(self.spot, *terms, is_rough=True))

    @property
    def is_adjustment(self) -> bool:
        return False


class BulkAnalysis(NamedTuple):
    analysis: Analysis
    rough: Analysis | None  # if its deals decided which analysis the move gets

    def gain(self, move: Move) -> Gain:
        """Keeping rough values only when they favored the move would flatter the player."""
        return gain_of(self.rough or self.analysis, move)


def for_grading_in_bulk(full: Analysis, move: Move) -> BulkAnalysis:
    chance = full.sound.get(move, 0)
    if full.chart and full.follows_chart:
        return BulkAnalysis(PlainAnalysis(full, move) if move is full.advice else full, None)
    if chance < max(full.sound.values()):
        return BulkAnalysis(full, None)
    plain = PlainAnalysis(full, move)
    if chance >= ALWAYS:
        return BulkAnalysis(plain, None)
    return BulkAnalysis(plain if plain.move_values.leads_by(move, _DOUBT) else full, plain)
