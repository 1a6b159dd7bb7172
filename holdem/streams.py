"""Random numbers that come out the same on every machine, for ever."""

import struct
from hashlib import blake2b

from holdem.cards import DECK, Cards

LARGEST_SEED = 2**63 - 1
_EIGHT_WORDS = struct.Struct("<8Q")


class Stream:
    """The BLAKE2b hashes of a key and a counter, read as 64-bit words.

    NumPy may change what its generators return, and a published hash cannot. Stored sessions
    depend on every detail of this class.
    """

    def __init__(self, *key: int | str) -> None:
        self._key = "/".join(map(str, key))
        self._blocks = 0
        self._words: list[int] = []

    def word(self) -> int:
        if not self._words:
            digest = blake2b(f"{self._key}#{self._blocks}".encode()).digest()
            self._words = list(_EIGHT_WORDS.unpack(digest))
            self._blocks += 1
        return self._words.pop()

    def seed(self) -> int:
        """A seed for a compiled sampler, which takes signed 64-bit integers."""
        return self.word() >> 1

    def fraction(self) -> float:
        """Uniform on [0, 1)."""
        return (self.word() >> 11) / 2**53

    def below(self, bound: int) -> int:
        """Uniform on 0 to bound − 1. Words in the last, partial cycle would favour low numbers."""
        while (word := self.word()) >= 2**64 - 2**64 % bound:
            pass
        return word % bound

    def cards(self, count: int) -> Cards:
        """The top of a deck shuffled by Fisher and Yates's method."""
        deck = list(DECK)
        for top in range(count):
            pick = top + self.below(52 - top)
            deck[top], deck[pick] = deck[pick], deck[top]
        return tuple(deck[:count])
