"""Whose cards a file gives, which decides whether they are a fair sample."""

from dataclasses import dataclass
from enum import StrEnum

from holdem.rules import Hand

_STRAY = 0.005  # the share that may be missing, as when a player's connection drops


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
