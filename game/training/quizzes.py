"""Drill questions, each made from a number and the bots' brain alone."""

from collections.abc import Iterator
from itertools import count

from bots.brains.brain import Brain
from bots.tables import TABLES
from coach.grading.hands import CoachedHand
from coach.preflop.groups import GROUP_OF, WORST
from coach.values.odds import draw_of
from game.training.coaching import with_coach
from game.training.dealt import Dealt
from game.training.table import TrainingTable
from holdem.holdings import starting_hand
from holdem.rules import CALL, FOLD, Street
from holdem.streams import Stream


def preflop_spot(brain: Brain, seed: int, position: str = "") -> CoachedHand:
    """Most hands are trash and teach nothing, so only one in ten of those is asked about."""
    dice = Stream("preflop drill", seed)
    table = _table(brain)
    for dealt in _deals(table, seed):
        coached = with_coach(dealt, table)
        is_worth_asking = not _is_trash(dealt) or not dice.below(10)
        if coached.asks and position in ("", coached.position) and is_worth_asking:
            return coached
    raise AssertionError


def postflop_spot(brain: Brain, seed: int, with_draw: bool = False) -> CoachedHand:
    """A decision on the flop or the turn, reached by calling with a playable hand."""
    street = Street.TURN if not Stream("postflop drill", seed).below(3) else Street.FLOP
    table = _table(brain)
    for dealt in _deals(table, seed):
        if _is_trash(dealt):
            continue
        while not dealt.betting.is_over and dealt.betting.street < street:
            dealt = dealt.act(CALL)
        if not dealt.betting.is_over and len(dealt.betting.live) <= 5:  # noqa: SIM102
            if not with_draw or (draw_of(dealt.view) and FOLD in dealt.betting.legal_moves):
                return with_coach(dealt, table)
    raise AssertionError


def _table(brain: Brain) -> TrainingTable:
    return TrainingTable(TABLES["default"].bots).with_brain(brain)


def _deals(table: TrainingTable, seed: int) -> Iterator[Dealt]:
    # The first hand's number sets the player's position.
    for number in count(1 + seed % table.size):
        yield Dealt.start(table, seed, number, table.fresh_stacks)


def _is_trash(dealt: Dealt) -> bool:
    return GROUP_OF[starting_hand(dealt.view.hole)] == WORST
