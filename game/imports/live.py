"""A hand from a card room, entered action by action."""

from dataclasses import dataclass

from bots.profile import PRESETS
from bots.style import person
from bots.tendencies import POPULATION
from holdem.cards import Cards
from holdem.errors import IllegalAction
from holdem.histories import Record
from holdem.money import Chips, Currency
from holdem.rules import FixedLimit, Hand, Seat, Setup
from holdem.rules.actions import parse_moves

LATE_SEATS = ("Button", "Cutoff", "Hijack", "Lojack")
EARLY_SEATS = ("UTG", "UTG+1", "UTG+2", "UTG+3")
SMALL_BLIND, BIG_BLIND = "Small blind", "Big blind"


def seat_names(players: int) -> tuple[str, ...]:
    if players == 2:
        return BIG_BLIND, LATE_SEATS[0]
    late = LATE_SEATS[: players - 2]
    return SMALL_BLIND, BIG_BLIND, *EARLY_SEATS[: players - 2 - len(late)], *reversed(late)


@dataclass(frozen=True)
class LiveHand:
    """The tuples have one entry a seat."""

    currency: Currency
    small_bet: Chips
    small_blind: Chips
    seat: Seat
    stacks: tuple[Chips, ...]
    presets: tuple[str, ...]  # empty for a player who is not known
    holes: tuple[Cards, ...]
    board: Cards
    moves: str
    number: str  # the same however often it is corrected
    unseen: str  # at a showdown, whether the cards not given "lost" or "won"; empty if unknown

    def record(self) -> Record:
        structure = FixedLimit(self.small_bet, 2 * self.small_bet)
        setup = Setup.with_blinds(structure, self.stacks, self.small_blind)
        hand = Hand.deal(setup, self.holes, self.board)
        for move in parse_moves(self.moves):
            if len(self.board) < hand.betting.street.board_size:
                raise IllegalAction(f"The {hand.betting.street.text} has not been entered.")
            hand = hand.apply(move)
        hand = hand._replace(runout=hand.board)
        net = self._net(hand)
        seats = enumerate(seat_names(len(self.stacks)))
        names = tuple("You" if seat == self.seat else name for seat, name in seats)
        notes = tuple(
            None if seat == self.seat else person(PRESETS[preset] if preset else POPULATION).note
            for seat, preset in enumerate(self.presets)
        )
        return Record(self.number, names, hand, self.currency, net, self.seat, notes)

    def _net(self, hand: Hand) -> tuple[Chips, ...] | None:
        if not hand.betting.is_over or (hand.is_showdown and len(hand.board) < 5):
            return None
        if not hand.is_showdown:
            return hand.outcome().net
        shown = hand.values()
        if len(shown) == len(hand.betting.live) or (shown and self.unseen == "lost"):
            return hand.outcome().net
        best_last = tuple(sorted(shown, key=shown.__getitem__))
        return hand.outcome(mucked=best_last).net if self.unseen == "won" else None
