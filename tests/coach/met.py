"""Decisions as they come up at the ready-made tables."""

from coach.words.wording import Wording
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.money import DOLLARS
from holdem.rules.actions import parse_moves


def met(name, number, moves="", seed=31):
    table = TrainingTable.ready_made(name)
    dealt = TrainingHand.start(table, seed, number, table.fresh_stacks).after(parse_moves(moves))
    return Wording(analysis_of(dealt), dealt.by_seat(table.names(seed)), DOLLARS)
