"""Raising wars, and measures of work and memory that do not depend on the machine's speed."""

import gc
import sys
import tracemalloc

from bots.style import stored_bot
from game.sharing.shared_hands import SharedHands
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.histories import Record
from holdem.money import DOLLARS
from holdem.rules import CALL, RAISE
from tests.hands import NAMES, checked_down, played


def war(raises, on_the_flop=False, **deal):
    """Heads-up, with a raise still to be answered."""
    before = "call check " if on_the_flop else ""
    return played([10**7] * 2, before + "raise " * raises, **deal)


def recorded(hand):
    hand = checked_down(hand.apply(CALL))
    return Record("1", NAMES[:2], hand, DOLLARS, hand.outcome().net, hero=0)


def linked_war(buy_in):
    """A link's one hand, in which both players raise until they are all-in."""
    table, seed = TrainingTable((stored_bot("sliders-1", "100/100/100/100"),), buy_in=buy_in), 5
    dealt, moves = TrainingHand.start(table, seed, 1, table.fresh_stacks), ""
    while not dealt.betting.is_over:
        move = RAISE if RAISE in dealt.betting.legal_moves else CALL
        dealt, moves = dealt.act(move), moves + move.letter
    return SharedHands(table, seed, 1, 1, table.fresh_stacks, moves)


def lines_run(work):
    """Each pass of a loop counts."""
    lines, usual = 0, sys.gettrace()

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        work()
    finally:
        sys.settrace(usual)
    return lines


def bytes_used(work):
    """Those still held while its result is, and the most at any moment."""
    gc.collect()  # which empties the free lists, whose objects would not be counted
    tracemalloc.start()
    try:
        _result = work()
        gc.collect()
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
