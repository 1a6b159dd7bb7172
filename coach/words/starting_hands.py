"""How each kind of starting hand plays. Each phrase follows the hand's name."""

from holdem.cards import Cards, rank_of, suit_of

_SEVEN, _EIGHT, _TEN, _JACK, _QUEEN, _KING, _ACE = 5, 6, 8, 9, 10, 11, 12
_WIDEST_GAP = 2  # between the ranks of two cards that often make a straight


def strength_of(hole: Cards, opponents: int) -> str:
    """Why it is worth playing against about so many."""
    (low, high), is_suited = sorted(map(rank_of, hole)), suit_of(hole[0]) == suit_of(hole[1])
    if low == high >= _TEN:
        return "often wins without improving"
    if low == high:
        is_enough = low >= _SEVEN or opponents <= 2
        return "can win unimproved or flop a set" if is_enough else "can flop a set"
    if low >= _TEN:
        pairs = "top pair with a good kicker" if high >= _KING else "good pairs and straights"
        return f"makes {pairs}{', and can make a flush' * is_suited}"
    if high == _ACE and is_suited:
        return "makes top pair or the nut flush"
    if high >= _KING and opponents <= 2:
        return f"can win with top pair, and sometimes with {'ace' if high == _ACE else 'king'} high"
    if high - low <= _WIDEST_GAP:
        return "makes straights and flushes" if is_suited else "can make a pair or a straight"
    if is_suited:
        return "can make a pair or a flush"
    if high >= _KING:
        return "makes top pair with a fair kicker" if low >= _EIGHT else "can make top pair"
    return "often wins if it makes a pair" if opponents <= 1 else "can flop a pair or better"


def weakness_of(hole: Cards) -> str:
    """Why it is folded, when it is."""
    (low, high), is_suited = sorted(map(rank_of, hole)), suit_of(hole[0]) == suit_of(hole[1])
    if low == high:
        return (
            "is too often up against a higher pair" if low >= _TEN else "seldom wins without a set"
        )
    if low >= _TEN:
        return "too often makes the second-best pair"
    if high >= _QUEEN or (high == _JACK and high - low > _WIDEST_GAP):
        return "has a weak kicker" + ", and seldom makes its flush" * is_suited
    if high - low <= _WIDEST_GAP:
        return "needs a cheap flop and a crowd" if is_suited else "makes mostly weak pairs"
    return "makes weak pairs and low flushes" if is_suited else "makes weak pairs and few draws"
