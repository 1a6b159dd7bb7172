"""The holdings that one word of a range names: `AKs`, `77-22`, `10%-20%`, `AxKx`, `[T-A][T-A]`."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from holdem.arrays import Flags, Ints, frozen
from holdem.cards import RANKS, SUITS, parse_rank
from holdem.errors import BadCards, BadRange, quoted
from holdem.holdings import COUNT, HOLDINGS, MULTIWAY, percentiles

EXAMPLES = "AKs, TT+, A9s-A2s, AhKh, 15% or random"
FLAGS = re.IGNORECASE | re.ASCII

RANK = r"(?:10|[2-9tjqka])"
CARD = rf"{RANK}[cdhs]"
NUMBER = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e-?\d{1,3})?"
_LISTED = rf"(?:{RANK}[cdhs]?(?:\+|-(?:{RANK}[cdhs]?)?)?|[cdhs])"
CARD_LIST = rf"\[ ?{_LISTED}(?: ?, ?{_LISTED})* ?\]"  # one card: [T-A], [A,K,5-2], [Q+], [s,h]

_ANY_SUIT = "[cdhswxyz]"  # the last four are variables
_PATTERN_CARD = re.compile(rf"(?=.)({RANK}|\*|{CARD_LIST})?+({_ANY_SUIT})?+", FLAGS)
_LISTED_PARTS = re.compile(rf"({RANK})?([cdhs]?)([+-]?)({RANK})?([cdhs]?)", FLAGS)
_HAND = re.compile(rf"({RANK})({RANK})([so]?)", FLAGS)
_HAND_WITH_SUITS = re.compile(rf"({RANK})({_ANY_SUIT})({RANK})({_ANY_SUIT})", FLAGS)
_TWO_CARDS = re.compile(rf"({CARD})-?({CARD})", FLAGS)
_SPOKEN = re.compile(rf"({RANK})(?:-|(?=x[so]))({RANK}|x)([so]?)(\+?)", FLAGS)
_PERCENT = re.compile(rf"(?:({NUMBER})%?-)?({NUMBER})%", FLAGS)
_TWO_RANKS_ONE_SUIT = re.compile(rf"{RANK}{RANK}{_ANY_SUIT}", FLAGS)

_RANKS_HELD, _SUITS_HELD = np.divmod(HOLDINGS.T.astype(np.int8, order="C"), 4)  # each (2, 1326)
_SUITED: Flags = _SUITS_HELD[0] == _SUITS_HELD[1]
_KINDS: dict[str, Flags] = {"": np.ones(COUNT, np.bool_), "s": _SUITED, "o": ~_SUITED}
_BOTH_RANKS: Ints = 13 * _RANKS_HELD[0].astype(np.intp) + _RANKS_HELD[1]


class _Hand(NamedTuple):
    high: int
    low: int
    suits: str  # nothing, s or o, or a suit for each of the two cards


@lru_cache(maxsize=2_048)  # every holding by name, in 3 MB
def holdings_named(word: str, may_be_one_card: bool) -> Flags:
    """(1326,). One card names every holding that has it, but alone it is more likely a slip."""
    return frozen(_read(word, may_be_one_card))


def _read(word: str, may_be_one_card: bool) -> Flags:
    text = word.lower() if word.isascii() else ""
    if text in ("random", "any", "*"):
        return _KINDS[""]
    if re.fullmatch(rf"(?i:{RANK})X", word):  # a rank to some programs, and a suit to others
        raise BadRange(
            f"{quoted(word)} could be read two ways. Kx is any hand with a king, and K2+ is a "
            "king with any lower card."
        )
    if text == "rr":  # the same rank twice
        text = "22+"
    if match := _PERCENT.fullmatch(text):
        return _share(float(match[1] or 0), float(match[2]), word)
    if match := _TWO_CARDS.fullmatch(text):
        text = match[1] + match[2]
    elif spoken := _SPOKEN.fullmatch(text):  # 10-10, A-K, Axs
        kicker = "2" if spoken[2] == "x" else spoken[2]
        text = spoken[1] + kicker + spoken[3] + ("+" if kicker != spoken[2] else spoken[4])

    first = re.split("[+-]", text, maxsplit=1)[0]
    if _HAND.fullmatch(first) or _HAND_WITH_SUITS.fullmatch(first):
        return _run(_hand(first, word), text.removeprefix(first), word)
    return _pattern(text, word, may_be_one_card)


def _unknown(word: str) -> BadRange:
    return BadRange(f"{quoted(word)} is not a hand or a range. Write it like {EXAMPLES}.")


def _share(start: float, end: float, word: str) -> Flags:
    """The top `end` per cent of holdings, without the top `start`."""
    start, end = sorted((start, end))
    if not 0 < end <= 100:
        raise BadRange(f"{quoted(word)} must be above 0% and at most 100%.")
    places = percentiles(MULTIWAY)
    top, above = (places <= max(share / 100, places.min()) for share in (end, start))
    return top & ~above if start else top


def _hand(text: str, word: str) -> _Hand:
    if match := _HAND_WITH_SUITS.fullmatch(text):
        cards = [(parse_rank(match[n]), match[n + 1]) for n in (1, 3)]
        (low, low_suit), (high, high_suit) = sorted(cards)
        if cards[0] == cards[1]:
            raise BadCards(f"{quoted(word)} names the same card twice.")
        return _Hand(high, low, high_suit + low_suit)
    if not (match := _HAND.fullmatch(text)):
        raise _unknown(word)
    low, high = sorted(map(parse_rank, match.group(1, 2)))
    if high == low and match[3]:
        raise BadRange(f"In {quoted(word)}, a pair is neither suited nor offsuit.")
    return _Hand(high, low, match[3])


def _run(hand: _Hand, rest: str, word: str) -> Flags:
    """A hand, and what follows it: nothing, a plus, a minus, or the other end of a run."""
    high, low, suits = hand
    if not rest:
        run = [(high, low)]
    elif rest == "+" and high != low:
        run = [(high, kicker) for kicker in range(low, high)]
    elif rest in ("+", "-") and high == low:
        run = [(rank, rank) for rank in (range(low, 13) if rest == "+" else range(low + 1))]
    elif rest.startswith("-"):
        run = _between(hand, _hand(rest[1:], word), word)
    else:
        raise _unknown(word)
    wanted = np.zeros(13 * 13, np.bool_)
    wanted[[13 * top + bottom for top, bottom in run]] = True
    if suits in _KINDS:
        return wanted[_BOTH_RANKS] & _KINDS[suits]
    ways = _of_suits(*suits)
    return wanted[_BOTH_RANKS] & (ways.any(axis=0) if high == low else ways[0])


def _between(one: _Hand, other: _Hand, word: str) -> list[tuple[int, int]]:
    (bottom, low, suits), (top, high, other_suits) = sorted([one, other])
    if suits == other_suits:
        if top - high == bottom - low:  # pairs, or connectors with one gap
            return [(bottom + step, low + step) for step in range(top - bottom + 1)]
        if top == bottom and top != high:
            return [(top, kicker) for kicker in range(low, high + 1)]
    raise BadRange(
        f"The ends of {quoted(word)} do not match. A run keeps its top card (A9s-A2s) "
        "or its gap (T9s-54s, 77-22)."
    )


def _pattern(text: str, word: str, may_be_one_card: bool) -> Flags:
    """ProPokerTools describes each card by a rank, a star or a list, a suit, or both."""
    matches = [match for match in _PATTERN_CARD.finditer(text) if match[0]]
    if "".join(match[0] for match in matches) != text or not 0 < len(matches) <= 2:
        raise _unknown(word)
    if _TWO_RANKS_ONE_SUIT.fullmatch(text):
        raise BadRange(f"{quoted(word)} could be read two ways. Give each card a suit, like AhKh.")
    cards = [(match[1] or "*", match[2] or "") for match in matches]
    if len(cards) == 1:
        if not may_be_one_card and not re.fullmatch(rf"{RANK}x", text):
            raise BadRange(f"{quoted(word)} is one card, and a hand has two.")
        cards.append(("*", ""))
    (first, first_suit), (second, second_suit) = cards
    ways = _of_rank(first, word) & _of_rank(second, word)[::-1] & _of_suits(first_suit, second_suit)
    return ways[0] | ways[1]  # type: ignore[no-any-return]


def _of_suits(first: str, second: str) -> Flags:
    """(2, 1326): whether the suits fit, with the higher card first and with the lower card first.

    Different letters are different suits.
    """
    ways = np.ones((2, COUNT), np.bool_)
    for letter, held in ((first, _SUITS_HELD), (second, _SUITS_HELD[::-1])):
        if letter and letter in SUITS:
            ways &= held == SUITS.index(letter)
    return ways & _KINDS["s" if first == second else "o"] if first and second else ways


def _of_rank(text: str, word: str) -> Flags:
    """(2, 1326): whether each holding's higher and lower card fits a rank, a star or a list."""
    deck = np.zeros((len(RANKS), len(SUITS)), np.bool_)
    for item in text.strip("[]").replace("*", "2+").replace(" ", "").split(","):
        start, suit, sign, end, end_suit = _LISTED_PARTS.findall(item)[0]
        if end and end_suit != suit:
            raise BadRange(f"The ends of {quoted(item)} in {quoted(word)} do not match.")
        ends = (start, end or {"+": "a", "-": "2", "": start}[sign]) if start else ("2", "a")
        low, high = sorted(map(parse_rank, ends))
        deck[low : high + 1, SUITS.index(suit) if suit else slice(None)] = True
    return deck.take(HOLDINGS.T)
