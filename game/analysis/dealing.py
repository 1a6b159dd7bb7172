"""Dealing cards for a spot on the board, so that each hand fits the moves that led to it."""

import numpy as np

from bots.reads import HandWithReads
from game.analysis.spots import StudySpot
from holdem.cards import DECK, Cards
from holdem.errors import ImpossibleDeal
from holdem.holdings import Range, avoiding, cards_of
from holdem.rules import Hand, Move
from holdem.streams import Stream

_TRIES = 2_000


def draw_cards(count: int, seen: Cards, stream: Stream) -> Cards:
    return tuple(card for card in stream.cards(len(DECK)) if card not in seen)[:count]


def draw_hole(weights: Range, seen: Cards, stream: Stream) -> Cards:
    running = np.cumsum(weights * avoiding(seen))
    if not running[-1]:
        raise ImpossibleDeal("No hand that is left in the deck fits that line.")
    return cards_of(int(np.searchsorted(running, stream.fraction() * running[-1], "right")))


def deal_again(spot: StudySpot, seed: int) -> HandWithReads:
    """Each player who is still in gets a hand from their range, and the board is filled up.

    Hands that share a card are all drawn again, which keeps each deal as likely as it really is.
    """
    stream, live = Stream(seed, "practice"), spot.betting.live
    for _ in range(_TRIES):
        drawn = {seat: draw_hole(spot.reads.ranges[seat], spot.board, stream) for seat in live}
        seen = sum(drawn.values(), spot.board)
        if len(set(seen)) == len(seen):
            holes = tuple(drawn.get(seat, ()) for seat in spot.table.setup.seats)
            runout = spot.board + draw_cards(5 - len(spot.board), seen, stream)
            return HandWithReads(Hand(spot.betting, holes, runout), spot.reads)
    raise ImpossibleDeal("These ranges are so alike that they cannot all be dealt from one deck.")


def answered(state: HandWithReads, move: Move, seed: int) -> HandWithReads:
    """After the player's move and the others' answers, at the player's next turn or the end."""
    seat, state = state.hand.betting.to_act, state.apply(move)
    while (betting := state.hand.betting).waiting and betting.to_act != seat:
        state = state.bot_acts(Stream(seed, "practice", len(betting.log)).fraction())
    return state
