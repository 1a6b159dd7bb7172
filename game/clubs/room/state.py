"""All that is stored of a club table: its settings and its state. Times are seconds since 1970."""

from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import field

from bots.style import HUMAN, Style, stored_bot
from holdem.histories.packed import pack_hand, unpack_hand
from holdem.lazy import cached_property
from holdem.money import Chips
from holdem.rules import Hand, Seat
from holdem.stored import Schema, Strict

_RISES = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96)  # halves of the first big blind

BOT_MARK = " (bot)"
PAUSED_GRACE = 3600  # seconds more, so that a break costs nobody their seat


class Rules(Schema, frozen=True):  # type: ignore[misc]  # msgspec allows an unfrozen base
    is_sit_and_go: bool = False
    no_limit: bool = True
    seats: int = 6
    big_blind: Chips = 10  # at fixed limit, the small bet too
    least_buy_in: Chips = 500  # at a sit-and-go, the starting stack
    most_buy_in: Chips = 1_000
    level_minutes: int = 8
    payouts: tuple[int, ...] = (65, 35)  # percent of the pool, from first place
    clock: int = 30  # seconds for a turn; 0 for no clock
    grace: int = 60  # seconds that a closed page keeps its seat

    def big_blind_at(self, level: int) -> Chips:
        """Levels count from 0. Past the list, the blinds double each time."""
        halves = _RISES[min(level, len(_RISES) - 1)] << min(max(level - len(_RISES) + 1, 0), 20)
        return -(-self.big_blind * halves // 4) * 2

    def stakes(self, level: int = 0) -> str:
        blind = self.big_blind_at(level)
        if self.no_limit:
            return f"{blind // 2:,}/{blind:,} no limit"
        return f"{blind:,}/{2 * blind:,} fixed limit"

    @property
    def about(self) -> str:
        kind = "Sit-and-go" if self.is_sit_and_go else "Cash"
        return f"{kind}, {self.stakes()}, {self.seats} seats"


class Phase(StrEnum):
    """A sit-and-go's. A cash table stays in the first."""

    REGISTRATION = "Registration"
    IN_PROGRESS = "In progress"
    FINISHED = "Finished"


class Player(Strict):
    member: int
    name: str
    brain: str
    sliders: str
    stack: Chips  # during a hand, as it was when the hand was dealt
    chair: int | None = None  # None while waiting for a bot's
    top_up: Chips = 0  # paid for, and added when the hand ends
    sits_out: bool = False
    is_idle: bool = False  # the table checks or folds for them without waiting
    timeouts: int = 0  # in a row
    has_left: bool = False  # and is cashed out when the hand ends, or blinded off in a sit-and-go
    must_go: bool = False  # a bot that was moved, or anyone removed from the club
    seen: float = 0
    is_hidden: bool = False  # their page, when it was last seen
    grace_ends: float = 0

    @property
    def is_bot(self) -> bool:
        return bool(self.brain)

    @property
    def label(self) -> str:
        return self.name + BOT_MARK if self.is_bot else self.name

    @property
    def is_present_human(self) -> bool:
        return not (self.is_bot or self.has_left)

    @property
    def style(self) -> Style:
        return stored_bot(self.brain, self.sliders) if self.brain else HUMAN


class Place(NamedTuple):
    rank: int  # 0 for a share of the prizes when the game was broken off
    name: str
    prize: Chips


class State(Schema, dict=True):
    VERSION = 3
    players: list[Player] = []
    now: float = 0  # how far time has been applied
    packed_hand: dict[str, Any] | None = field(default=None, name="hand")
    dealt_in: list[Player] = []  # by seat in the hand, as they were then
    unchosen: list[int] = []  # places in the hand's log of the moves made for absent people
    timed_out: list[int] = []  # those of them that the turn clock made
    hand_number: int = 0
    last_big_blind: int | None = None  # a chair
    bots_in_line: list[int] = []  # which lack only a chair
    turn_ends: float | None = None
    next_deal: float | None = None
    wants_pause: bool = False
    paused_at: float | None = None
    pause_held_until: float | None = None  # until then, only a manager can resume
    phase: Phase = Phase.REGISTRATION
    pool: Chips = 0
    prizes: list[Chips] = []  # for the places still to be decided
    places: list[Place] = []
    level: int = 0
    level_ends: float = 0
    last_moves: dict[str, tuple[str, str]] = {}  # by member: the last turn answered, and with what

    @cached_property
    def hand(self) -> Hand | None:
        """The one in play, or the last, which stays on show. A poll need not replay it."""
        return unpack_hand(self.packed_hand) if self.packed_hand else None

    @property
    def in_play(self) -> Hand | None:
        return self.hand if self.hand and not self.hand.betting.is_over else None

    @property
    def turn(self) -> str:
        """Names the decision now waiting, so that an action cannot land on a later one."""
        if not self.in_play:
            return ""
        betting = self.in_play.betting  # the price rises between a seat's turns on a street
        return f"{self.hand_number}.{betting.street:d}.{betting.to_act}.{betting.price}"

    @property
    def actor(self) -> Player | None:
        return self.in_play and self.player(self.dealt_in[self.in_play.betting.to_act].member)

    @property
    def due(self) -> float | None:
        """When something next happens by itself."""
        graces = [self.lapses(each) for each in self.players if each.is_present_human]
        of_play = (self.turn_ends, self.next_deal) if self.paused_at is None else ()
        times = (*graces, *of_play, self.pause_held_until)
        return min((time for time in times if time is not None), default=None)

    def may_resume(self, member: int) -> bool:
        """Whether that member may end a pause without being a manager."""
        return self.is_seated(member) and self.wants_pause and self.pause_held_until is None

    def is_seated(self, member: int) -> bool:
        """Whether that person has a seat, and has not left it."""
        player = self.player(member)
        return player is not None and player.is_present_human

    def lapses(self, player: Player) -> float:
        return player.grace_ends + (0 if self.paused_at is None else PAUSED_GRACE)

    def player(self, member: int) -> Player | None:
        return next((each for each in self.players if each.member == member), None)

    def seat_of(self, member: int) -> Seat | None:
        return next((seat for seat, p in enumerate(self.dealt_in) if p.member == member), None)

    def held_by(self, player: Player) -> Chips:
        """With any top-up. Chips in a pot count until they have been given up by folding."""
        seat, hand = self.seat_of(player.member), self.in_play
        has_folded = hand and seat is not None and seat not in hand.betting.live
        stack = hand.betting.stacks[seat or 0] if hand and has_folded else player.stack
        return stack + player.top_up

    def is_in_hand(self, player: Player) -> bool:
        return bool(self.in_play) and self.seat_of(player.member) is not None

    def dump(self) -> dict[str, Any]:
        self.packed_hand = self.hand and pack_hand(self.hand)
        return super().dump()
