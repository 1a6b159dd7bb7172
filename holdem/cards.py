"""Cards as integers, and their text."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from holdem.errors import BadCards, quoted

Card: TypeAlias = int  # 4 × rank + suit: 0 is 2c and 51 is As
Cards: TypeAlias = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK: Cards = tuple(range(52))
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")

_AS_MEANT = str.maketrans(
    dict(zip("♣♧♦♢♥♡♠♤", "ccddhhss", strict=True))
    | dict.fromkeys("‐‑‒–—―−", "-")
    # Emoji selectors and zero-width marks come along with pasted text.
    | dict.fromkeys("\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff", "")
)
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])", re.IGNORECASE | re.ASCII)
_BY_TEXT = {RANKS[card >> 2] + SUITS[card & 3]: card for card in DECK}
_WORD = re.compile(r"[^\s,;/|\[\]()-]+")


def rank_of(card: Card) -> int:
    return card >> 2


def suit_of(card: Card) -> int:
    return card & 3


def card_text(card: Card) -> str:
    return RANKS[rank_of(card)] + SUITS[suit_of(card)]


def cards_text(cards: Iterable[Card], between: str = "") -> str:
    return between.join(map(card_text, cards))


def card_name(card: Card) -> str:
    return f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"


def ranks_name(rank: int) -> str:
    """The plural, as in "a pair of sixes"."""
    return "sixes" if RANKS[rank] == "6" else f"{RANK_NAMES[rank]}s"


def plain(text: str) -> str:
    """Typed or pasted text with its suit symbols, dashes and wide letters made ASCII."""
    return unicodedata.normalize("NFKC", text).translate(_AS_MEANT)


def parse_rank(text: str) -> int:
    return RANKS.index("T" if text == "10" else text.upper())


def parse_cards(text: str) -> Cards:
    """Read `AhKd`, `AH KD`, `10h,9h` or `A♥K♦`."""
    if len(text) <= 10 and not len(text) % 2:  # as files write them, which is worth a short cut
        tidy = [_BY_TEXT.get(text[at : at + 2], -1) for at in range(0, len(text), 2)]
        if -1 not in tidy:
            return distinct(tidy)
    cards: list[Card] = []
    for word in _WORD.findall(plain(text)):
        if _CARD.sub("", word):
            raise BadCards(f"{quoted(word)} is not a card. Write a rank and a suit, like Ah or Td.")
        cards += [
            4 * parse_rank(rank) + SUITS.index(suit.lower()) for rank, suit in _CARD.findall(word)
        ]
    return distinct(cards)


def distinct(cards: Iterable[Card]) -> Cards:
    """The cards, provided that none of them comes twice."""
    seen: list[Card] = []
    for card in cards:
        if card in seen:
            raise BadCards(f"{quoted(card_text(card))} is named twice, and a deck has only one.")
        seen.append(card)
    return tuple(seen)
