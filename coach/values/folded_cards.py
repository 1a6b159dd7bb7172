"""What the folds so far say of the cards that are left, and what that does to a value.

Players fold low cards, so after several folds the deck is rich in high ones. Values leave that out,
since it is small in any one spot. Over many hands it would flatter a loose player.
"""

import numpy as np

from bots.reads import Reads
from holdem.arrays import Floats, Ints
from holdem.cards import DECK
from holdem.equity.sampler import Deals
from holdem.holdings import CARD_BITS, HOLDING_BITS, HOLDINGS, avoiding
from holdem.rules import FOLD, View

_BITS_OF_A_BYTE = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little")
_PLACES = [bits.bit_length() - 1 for bits in CARD_BITS.tolist()]


def card_effects(deals: Deals, picked: Ints | slice, weights: Floats, chips: Floats) -> Floats:
    """(52,): the covariance of the chips won with each card's being in an opponent's hand or on
    the board. `weights` and `chips` are those of the `picked` deals."""
    dealt = deals.boards[picked] + HOLDING_BITS[deals.holdings[1:, picked]].sum(axis=0)
    weights = weights / weights.sum()
    surprise = weights * (chips - (weights * chips).sum())
    by_byte = [
        np.bincount(each, surprise, 256) for each in dealt.astype("<u8")[:, None].view(np.uint8).T
    ]
    effects: Floats = (np.array(by_byte, float) @ _BITS_OF_A_BYTE).ravel()[_PLACES]
    return effects


def log_chances_left(view: View, reads: Reads) -> Floats:
    """(52,): how much likelier the folds are if each card is dealt to someone else, as a log.

    To first order, a value moves by the sum of these times its `card_effects`.
    """
    betting, seen = view.betting, view.hole + view.board
    folded = np.zeros(len(DECK))  # each card's chance, as if the folders shared no deck
    for before, action in zip(betting.history(), betting.log, strict=False):
        if action.move is FOLD:
            folds = reads.policy(before, view.board[: action.street.board_size])[FOLD]
            held = reads.ranges[action.seat] * folds * avoiding(seen)
            if total := held.sum():
                folded += np.bincount(HOLDINGS.ravel(), held.repeat(2), len(DECK)) / total
    # A card that is not dealt is either folded or left in the stub, and these are the odds.
    stub = len(DECK) - 5 - 2 * len(betting.stacks)
    logs: Floats = -np.log1p(folded * (len(DECK) - len(seen)) / stub)
    return logs
