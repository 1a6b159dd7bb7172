"""Drill questions, each made from a number and a table alone."""

from collections.abc import Iterator
from itertools import count

from bots.brains.brain import Brain
from bots.tables import TABLES
from coach.chart import FEWEST_FOR_THE_CHART, GROUP_OF, POSITIONS, WORST, Guide, position_of
from coach.coached_hand import CoachedHand
from coach.values.odds import draw_of
from game.table.coaching import with_coach
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.holdings import starting_hand
from holdem.rules import CALL, FOLD, Street
from holdem.streams import Stream


def preflop_spot(table: TrainingTable, guide: Guide, seed: int, position: str = "") -> CoachedHand:
    """At a full table most hands are trash and teach nothing, so one in ten of those is asked.

    The table must have the position.
    """
    dice = Stream("preflop drill", seed)
    one_in = 10 if table.size >= FEWEST_FOR_THE_CHART else table.size - 1
    for dealt in _deals(table, seed):
        coached = with_coach(dealt, table, guides=(guide,))
        is_worth_asking = not _is_trash(dealt) or not dice.below(one_in)
        if coached.asks and position in ("", coached.position) and is_worth_asking:
            return coached
    raise AssertionError


def positions_at(table: TrainingTable) -> list[str]:
    setup = table.setup()
    found = {position_of(setup, seat) for seat in setup.seats}
    return [position for position in POSITIONS if position in found]


def postflop_spot(brain: Brain, seed: int, with_draw: bool = False) -> CoachedHand:
    """A decision on the flop or the turn, reached by calling with a playable hand."""
    street = Street.TURN if not Stream("postflop drill", seed).below(3) else Street.FLOP
    table = TrainingTable(TABLES["default"].bots).with_brain(brain)
    for dealt in _deals(table, seed):
        if _is_trash(dealt):
            continue
        while not dealt.betting.is_over and dealt.betting.street < street:
            dealt = dealt.act(CALL)
        if not dealt.betting.is_over and len(dealt.betting.live) <= 5:  # noqa: SIM102
            if not with_draw or (draw_of(dealt.view) and FOLD in dealt.betting.legal_moves):
                return with_coach(dealt, table)
    raise AssertionError


def _deals(table: TrainingTable, seed: int) -> Iterator[TrainingHand]:
    # The first hand's number sets the player's position.
    for number in count(1 + seed % table.size):
        yield TrainingHand.start(table, seed, number, table.fresh_stacks)


def _is_trash(dealt: TrainingHand) -> bool:
    return GROUP_OF[starting_hand(dealt.view.hole)] == WORST
