"""The one loop that holds a recorded hand to the rules engine, whatever its format."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from holdem.cards import Cards
from holdem.errors import BadHistory, PokerError, quoted
from holdem.money import Currency
from holdem.rules import CALL, RAISE, Betting, FixedLimit, Hand, Move, Seat, Setup, Street
from holdem.rules.structures import RoundedLimit

MOST_ACTIONS = 2_500  # in a hand that is read. A longer one that is stored still opens.


class Acts(NamedTuple):
    seat: Seat
    move: Move | None  # None for an all-in, which calls or raises as the stack allows
    chips: float | None = None  # called, or raised to, if the history says
    street: Street | None = None
    is_absent: bool = False  # the player had left, run out of time or lost the connection
    may_be_added: bool = False  # then a raise may give the chips that it adds


class Holds(NamedTuple):
    seat: Seat
    cards: Cards  # empty if they are not known
    at_showdown: bool = False
    mucks: bool = False


class Board(NamedTuple):
    cards: Cards  # the new ones


Event: TypeAlias = Acts | Holds | Board
Source: TypeAlias = tuple[str, str]  # where an event is in its file, and its words there


class _PastTheCap(BadHistory):
    pass


class _OddRaise(BadHistory):
    """Of the wrong size, over an all-in that was not a whole bet."""


def check_length(actions: int) -> None:
    if actions > MOST_ACTIONS:
        raise BadHistory(f"This hand is past the limit of {MOST_ACTIONS:,} actions.")


def fault_at(source: Source, error: PokerError) -> BadHistory:
    kind = type(error) if isinstance(error, BadHistory) else BadHistory
    return kind(f"{source[0]}, {quoted(source[1])}: {error}")


@dataclass
class Replay:
    setup: Setup
    names: Sequence[str]  # as messages should write them
    currency: Currency
    events: Sequence[tuple[Source, Event]]
    holes: Sequence[Cards] = ()  # these two are for cards that come in no event
    board: Cards = ()

    def run(self, capped_heads_up: bool = False) -> tuple[Hand, tuple[Seat, ...]]:
        """The hand as far as it goes, and who mucked, in order.

        No history states the cap. It is the room's usual one, unless the hand goes past that:
        some rooms, and PokerKit, allow a fifth bet.
        """
        check_length(sum(isinstance(event, Acts) for _, event in self.events))
        try:
            return self._under_its_cap(FixedLimit, capped_heads_up)
        except _OddRaise:
            with suppress(_OddRaise):
                return self._under_its_cap(RoundedLimit, capped_heads_up)
            raise

    def unchosen_in(self, hand: Hand) -> tuple[int, ...]:
        """Of the hand that `run` gave. A room only checks or folds for an absent player."""
        acts = (event for _, event in self.events if isinstance(event, Acts))
        pairs = enumerate(zip(acts, hand.betting.log, strict=False))
        return tuple(step for step, (event, action) in pairs if event.is_absent and not action.paid)

    def _under_its_cap(
        self, limit: type[FixedLimit], capped_heads_up: bool
    ) -> tuple[Hand, tuple[Seat, ...]]:
        bets = self.setup.small_bet, self.setup.big_bet
        for usual in dict.fromkeys([limit(*bets, 4, capped_heads_up), limit(*bets)]):
            with suppress(_PastTheCap):
                return self._under(replace(self.setup, structure=usual))
        return self._under(replace(self.setup, structure=limit(*bets, cap=5)))

    def _under(self, setup: Setup) -> tuple[Hand, tuple[Seat, ...]]:
        betting, board, mucked = Betting.start(setup), self.board, []
        holes = list(self.holes) or [()] * len(setup.stacks)
        for source, event in self.events:
            try:
                if isinstance(event, Acts):
                    betting = self._act(betting, board, event)
                elif isinstance(event, Board):
                    if len(board := board + event.cards) > betting.street.board_size:
                        raise BadHistory("No card is due on the board now.")
                elif event.at_showdown and not betting.is_over:
                    raise BadHistory("Cards are shown while the betting goes on.")
                elif event.mucks:
                    mucked.append(event.seat)
                elif not holes[event.seat]:
                    holes[event.seat] = event.cards
                elif event.cards and set(event.cards) != set(holes[event.seat]):
                    raise BadHistory("These are not the cards that the player was dealt.")
            except PokerError as error:
                raise fault_at(source, error) from None
        hand = Hand.deal(setup, tuple(holes), board)
        return hand._replace(betting=betting), tuple(dict.fromkeys(mucked))

    def _act(self, betting: Betting, board: Cards, event: Acts) -> Betting:
        seat, move, chips, street, _, may_be_added = event
        if betting.is_over and move is CALL and (chips is None or len(betting.live) > 1):
            return betting  # some ask the last player with chips to check, or to match a blind
        if seat != betting.to_act:
            raise BadHistory(f"It is the turn of {self.names[betting.to_act]}.")
        if street not in (None, betting.street):
            raise BadHistory(f"The betting is on the {betting.street.text}.")
        if len(board) < betting.street.board_size:
            raise BadHistory(f"The {betting.street.text} has not been dealt.")
        if move is None:
            move = RAISE if betting.stacks[seat] > betting.to_call else CALL
            chips = betting.stacks[seat] + betting.bets[seat] * (move is RAISE)
        try:
            after = betting.apply(move, free_fold=True)
        except PokerError as error:
            raise (_PastTheCap if betting.capped else BadHistory)(error) from None
        if move is RAISE and may_be_added and chips == betting.cost(RAISE):
            return after
        if move is RAISE and chips not in (None, betting.raise_to):
            is_odd = betting.full_bet % betting.setup.structure.bet(betting.street)
            fault = _OddRaise if is_odd else BadHistory
            raise fault(f"The limit makes this {self.currency.text(betting.raise_to)}.")
        owed = min(betting.price - betting.bets[seat], betting.stacks[seat])
        if move is CALL and chips not in (None, owed) and chips != betting.to_call:
            raise BadHistory(f"It costs {self.currency.text(betting.to_call)} to call.")
        return after
