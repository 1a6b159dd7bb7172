"""The hands to be audited: whose cards they give, and the sliders of each player in them."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

import numpy as np

from bots.profile import Profile
from bots.tendencies import SHAPE, Tendencies, count_tendencies, sliders_of
from holdem.histories import Record
from holdem.rules import Hand

_STRAY = 0.005  # the share that may be missing, as when a player's connection drops

_HANDS_A_BATCH = 200


class KnownCards(StrEnum):
    EVERYONE = "everyone"
    SHOWDOWN = "showdown"  # all who reach one
    WINNERS = "winners"  # a loser may muck unseen


@dataclass(slots=True)
class CardCounts:
    showing: int = 0  # seats at a showdown
    showing_unknown: int = 0
    others: int = 0
    others_unknown: int = 0

    def add_hand(self, hand: Hand) -> None:
        showing = hand.betting.live if hand.is_showdown else ()
        unknown = sum(not hand.holes[seat] for seat in showing)
        self.showing += len(showing)
        self.showing_unknown += unknown
        self.others += len(hand.holes) - len(showing)
        self.others_unknown += hand.holes.count(()) - unknown

    @property
    def known(self) -> KnownCards:
        if self.showing_unknown > _STRAY * self.showing:
            return KnownCards.WINNERS
        if self.others and self.others_unknown <= _STRAY * self.others:
            return KnownCards.EVERYONE
        return KnownCards.SHOWDOWN


class SampleFile(NamedTuple):
    name: str
    hands: int
    known: KnownCards
    batches: list[bytes]  # compressed pickles, at about 350 bytes a hand: parsing twice is slow


class SampleHand(NamedTuple):
    record: Record
    profiles: tuple[Profile, ...]  # by seat
    known: KnownCards


class Sample:
    """Players are told apart by name, and one with only a position is read as the population.
    A hand added twice would inform its own read.
    """

    def __init__(self) -> None:
        self.files: list[SampleFile] = []
        self._totals: defaultdict[str, Tendencies] = defaultdict(lambda: np.zeros(SHAPE))

    def __len__(self) -> int:
        return sum(file.hands for file in self.files)

    def add_file(self, name: str, records: Iterable[Record]) -> None:
        unread, cards, hands, batches = iter(records), CardCounts(), 0, []
        while batch := list(islice(unread, _HANDS_A_BATCH)):
            counts = [count_tendencies(record) for record in batch]
            for record, by_seat in zip(batch, counts, strict=True):
                cards.add_hand(record.hand)
                if record.is_anonymous:
                    continue
                for player, row in zip(record.names, by_seat, strict=True):
                    self._totals[player] += row
            hands += len(batch)
            batches.append(zlib.compress(pickle.dumps((batch, np.concatenate(counts))), 1))
        if hands:
            self.files.append(SampleFile(name, hands, cards.known, batches))

    def __iter__(self) -> Iterator[SampleHand]:
        for file in self.files:
            for batch in file.batches:
                records, own = pickle.loads(zlib.decompress(batch))
                totals = np.array([self._totals[name] for each in records for name in each.names])
                is_named = np.array([not each.is_anonymous for each in records for _ in each.names])
                sliders = iter(sliders_of((totals - own) * is_named[:, None, None]).tolist())
                for record in records:
                    profiles = tuple(Profile(*next(sliders)) for _ in record.names)
                    yield SampleHand(record, profiles, file.known)
