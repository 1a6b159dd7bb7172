"""Hands, draws and ranges as a player would describe them. No brain plays from these."""

import numpy as np

from holdem.cards import DECK, RANK_NAMES, Cards, rank_of, ranks_name, suit_of
from holdem.evaluator import Category, best_five, category_of, describe
from holdem.holdings import Range, holding_of, starting_hand
from holdem.texture import Made, texture_of


def make_up(weights: Range, board: Cards) -> dict[str, float]:
    """The shares of a range that are strong hands (top pair or better), pairs, draws, nothing."""
    texture = texture_of(board)
    tests = [texture.made >= Made.TOP_PAIR, texture.made > 0, texture.outs > 0]
    kind = np.select(tests, [0, 1, 2], 3)
    totals = np.bincount(kind, np.where(texture.values, weights, 0), minlength=4)
    shares = (totals / totals.sum()).tolist()
    return dict(zip(("strong", "pairs", "draws", "nothing"), shares, strict=True))


def name_draws(hole: Cards, board: Cards) -> list[str]:
    texture, holding = texture_of(board), holding_of(hole)
    draws = ["flush draw"] if texture.flush_outs[holding] else []
    if texture.straight_outs[holding] == 4:
        draws.append("gutshot straight draw")
    elif texture.straight_outs[holding]:
        draws.append("two-way straight draw")
    return draws


def out_cards(hole: Cards, board: Cards) -> Cards:
    """The cards that `Texture.outs` counts."""
    from holdem.kernels.evaluate import STRAIGHT_TOP

    def top(cards: Cards) -> int:
        return int(STRAIGHT_TOP[sum({1 << rank_of(card) for card in cards})])

    texture, holding, seen = texture_of(board), holding_of(hole), hole + board
    suit = max(range(4), key=[*map(suit_of, seen)].count) if texture.flush_outs[holding] else None
    return tuple(
        card
        for card in DECK
        if card not in seen
        and (
            suit_of(card) == suit
            or (texture.straight_outs[holding] and top((*seen, card)) > top((*board, card)))
        )
    )


def name_hand(hole: Cards, board: Cards) -> str:
    """As a player would say it: "top pair, flush draw"."""
    if not board:
        return _name_starting_hand(hole)
    return ", ".join([_name_made_hand(hole, board), *name_draws(hole, board)])


def _name_starting_hand(hole: Cards) -> str:
    high, low = rank_of(max(hole)), rank_of(min(hole))
    if high == low:
        return f"pocket {ranks_name(high)}"
    suits = "suited" if starting_hand(hole).endswith("s") else "offsuit"
    return f"{RANK_NAMES[high]}-{RANK_NAMES[low]} {suits}"


def _name_made_hand(hole: Cards, board: Cards) -> str:
    texture, holding = texture_of(board), holding_of(hole)
    made, category = Made(texture.made[holding]), category_of(texture.values[holding])
    low, high = sorted(map(rank_of, hole))
    ranks = sorted({rank_of(card) for card in board})
    if made is Made.STRONG:
        if category is Category.THREE_OF_A_KIND:
            return describe(hole + board).replace("three", "a set of" if low == high else "trip", 1)
        if category is Category.FLUSH:  # its top card may be the board's, and so everyone's
            five = best_five(hole + board)
            if (own := max(card for card in hole if card in five)) != five[0]:
                return f"a flush with your {RANK_NAMES[rank_of(own)]}"
        return describe(hole + board)
    if made is Made.NOTHING:
        if category is not Category.HIGH_CARD:
            return f"the board's {describe(hole + board).removeprefix('a ')}"
        overcards = ", two overcards" if low > ranks[-1] and len(board) < 5 else ""
        return f"{RANK_NAMES[high]} high{overcards}"
    if low == high:
        return "overpair" if made is Made.OVERPAIR else f"pocket {ranks_name(high)}"
    if made is Made.WEAK_PAIR:
        if category is Category.TWO_PAIR:
            return f"a low pair beside the board's ({describe(hole + board).partition(', ')[2]})"
        paired = high if high in ranks else low
        return "bottom pair" if paired == ranks[0] else "a low pair"
    return "top pair" if made is Made.TOP_PAIR else "second pair"
