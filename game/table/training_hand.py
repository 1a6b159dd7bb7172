"""One hand of a session. Stored sessions replay from this, so its use of the seed never changes."""

from __future__ import annotations

from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple, TypeVar

from cachetools import LRUCache
from cachetools.keys import hashkey

from bots.reads import HandWithReads, Reads
from bots.style import HUMAN, Style
from game.table.training_table import TrainingTable
from game.table.unknown_bots import ObservedPlay, Seen, after_hand, nothing_seen, observed, reads_of
from holdem.deeds import line_of
from holdem.histories import Record
from holdem.money import Chips
from holdem.rules import Betting, Hand, Move, Seat, View
from holdem.rules.actions import parse_moves
from holdem.rules.setup import dealing_order, next_big_blind
from holdem.streams import Stream

PLAYER = 0  # the player's chair
_CACHED_BYTES = 16 * 2**20
_BYTES_AN_ACTION = 250
_Stacks = tuple[Chips, ...]  # by chair
_Item = TypeVar("_Item")


class TrainingHand(NamedTuple):
    """Between calls it is always the player's turn, or the hand is over."""

    seed: int
    number: int  # from 1
    chairs: tuple[int, ...]  # the chair of each seat in the hand
    state: HandWithReads
    seen: Seen = ()  # before this hand, and only where the opponents are unknown

    @staticmethod
    def start(
        table: TrainingTable,
        seed: int,
        number: int,
        stacks: _Stacks,
        player: Style = HUMAN,
        seen: Seen = (),
    ) -> TrainingHand:
        """Whoever sits in the player's chair, the bots read a human."""
        ring = range(table.size)
        chairs = dealing_order(ring, next_big_blind(ring, last=number % table.size))
        cards = Stream(seed, number, "deck").cards(5 + 2 * table.size)
        hand = Hand.deal(
            table.setup(tuple([stacks[chair] for chair in chairs])),
            tuple([cards[5 + 2 * chair : 7 + 2 * chair] for chair in chairs]),
            cards[:5],
        )
        bots = table.seated(seed)
        styles, seen_as = (player, *bots), (HUMAN, *bots)
        reads = Reads.start(
            tuple([styles[chair] for chair in chairs]),
            tuple([seen_as[chair].profile for chair in chairs]),
        )
        seen = (seen or nothing_seen(len(bots))) if table.is_unknown else ()
        return TrainingHand(seed, number, chairs, HandWithReads(hand, reads), seen)._bots_played()

    @property
    def seat(self) -> Seat:
        return self.chairs.index(PLAYER)

    @property
    def betting(self) -> Betting:
        return self.state.hand.betting

    @property
    def view(self) -> View:
        return self.state.hand.view(self.seat)

    @property
    def styles(self) -> tuple[Style, ...]:
        """By seat, as pages and the coach may know them."""
        bots = reads_of(self.seen) if self.seen else self.by_chair(self.state.reads.styles)[1:]
        return self.by_seat((HUMAN, *bots))

    @property
    def observed(self) -> dict[Seat, ObservedPlay]:
        """What each unknown bot had done before this hand, clockwise from the player."""
        return dict(zip(self._bots_seats, observed(self.seen), strict=True)) if self.seen else {}

    @property
    def _bots_seats(self) -> tuple[Seat, ...]:
        return self.by_chair(tuple(self.betting.setup.seats))[1:]

    @property
    def net(self) -> Chips:
        return self.state.hand.outcome().net[self.seat]

    @property
    def line(self) -> str:
        return line_of(self.betting, self.seat)

    def by_seat(self, by_chair: tuple[_Item, ...]) -> tuple[_Item, ...]:
        return tuple(by_chair[chair] for chair in self.chairs)

    def by_chair(self, by_seat: tuple[_Item, ...]) -> tuple[_Item, ...]:
        return by_seat[self.seat :] + by_seat[: self.seat]

    def act(self, move: Move) -> TrainingHand:
        return self._replace(state=self.state.apply(move))._bots_played()

    def after(self, moves: Iterable[Move]) -> TrainingHand:
        dealt = self
        for move in moves:
            dealt = dealt.act(move)
        return dealt

    def act_as_bot(self) -> TrainingHand:
        """Let the brain in the player's chair choose."""
        return self._replace(state=self.bot_acts(self.state))._bots_played()

    def record(self, table: TrainingTable, player: str = "You") -> Record:
        hand = self.state.hand
        net = hand.outcome().net if self.betting.is_over else None
        names = self.by_seat(table.names(self.seed, player))
        notes = (bot.note._replace(sliders="") if self.seen else bot.note for bot in table.bots)
        bots = self.by_seat((None, *notes))
        return Record(str(self.number), names, hand, table.currency, net, self.seat, bots)

    def next_seen(self, table: TrainingTable) -> Seen:
        """For the hand after this finished one."""
        return after_hand(self.seen, self.record(table), self._bots_seats) if self.seen else ()

    def next_stacks(self, table: TrainingTable) -> _Stacks:
        """For the hand after this finished one."""
        return table.after_rebuys(self.by_chair(self.state.hand.outcome().stacks))

    def bot_acts(self, state: HandWithReads) -> HandWithReads:
        # The price rises between a seat's turns on a street, so each turn has its own number,
        # and a bot in the same spot draws the same one whatever the player did elsewhere.
        betting = state.hand.betting
        turn = self.chairs[betting.to_act], int(betting.street), betting.price
        return state.bot_acts(Stream(self.seed, self.number, "bot", *turn).fraction())

    def _bots_played(self) -> TrainingHand:
        state, seat = self.state, self.seat
        while (waiting := state.hand.betting.waiting) and waiting[0] != seat:
            state = self.bot_acts(state)
        return TrainingHand(self.seed, self.number, self.chairs, state, self.seen)


def _bytes_in(dealt: TrainingHand) -> int:
    ranges = sum(held.nbytes for held in dealt.state.reads.ranges)
    return min(ranges + _BYTES_AN_ACTION * len(dealt.betting.log), _CACHED_BYTES)


# A click wants the hand before its move and after it, more than once.
_recent: LRUCache[object, TrainingHand] = LRUCache(_CACHED_BYTES, _bytes_in)
_RECENT_LOCK = Lock()


def replayed(
    table: TrainingTable, seed: int, number: int, stacks: _Stacks, moves: str, seen: Seen = ()
) -> TrainingHand:
    deal = table, seed, number, stacks, HUMAN, seen
    key = hashkey(deal, moves)
    with _RECENT_LOCK:
        if dealt := _recent.get(key):
            return dealt
        before = _recent.get(hashkey(deal, moves[:-1]))
    dealt = (before or TrainingHand.start(*deal)).after(parse_moves(moves[-1] if before else moves))
    with _RECENT_LOCK:
        _recent[key] = dealt
    return dealt
