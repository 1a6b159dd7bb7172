"""A club table's whole state. Times are seconds since 1970."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Self

from bots.profile import parse_profile
from bots.style import HUMAN, Style
from holdem.histories.packed import pack_hand, unpack_hand
from holdem.money import Chips
from holdem.rules import Hand, Seat

BOT_MARK = " (bot)"
PAUSED_GRACE = 3600  # seconds more, so that a break costs nobody their seat


class Phase(StrEnum):
    """A sit-and-go's. A cash table stays in the first."""

    REGISTRATION = "Registration"
    IN_PROGRESS = "In progress"
    FINISHED = "Finished"


@dataclass
class Player:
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
        return self.name + BOT_MARK * self.is_bot

    @property
    def is_present_human(self) -> bool:
        return not (self.is_bot or self.has_left)

    @property
    def style(self) -> Style:
        return Style(parse_profile(self.sliders), self.brain) if self.brain else HUMAN


class Place(NamedTuple):
    rank: int  # 0 for a share of the prizes when the game was broken off
    name: str
    prize: Chips


@dataclass
class State:
    players: list[Player] = field(default_factory=list)
    now: float = 0  # how far time has been applied
    hand: Hand | None = None  # the one in play, or the last, which stays on show
    dealt_in: list[Player] = field(default_factory=list)  # by seat in that hand, as they were then
    hand_number: int = 0
    last_big_blind: int | None = None  # a chair
    bots_in_line: list[int] = field(default_factory=list)  # which lack only a chair
    turn_ends: float | None = None
    next_deal: float | None = None
    wants_pause: bool = False
    paused_at: float | None = None
    phase: Phase = Phase.REGISTRATION
    pool: Chips = 0
    prizes: list[Chips] = field(default_factory=list)  # for the places still to be decided
    places: list[Place] = field(default_factory=list)
    level: int = 0
    level_ends: float = 0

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
        if self.paused_at is not None:
            return min(graces, default=None)
        return min(
            (time for time in (*graces, self.turn_ends, self.next_deal) if time is not None),
            default=None,
        )

    def lapses(self, player: Player) -> float:
        return player.grace_ends + PAUSED_GRACE * (self.paused_at is not None)

    def player(self, member: int) -> Player | None:
        return next((each for each in self.players if each.member == member), None)

    def seat_of(self, member: int) -> Seat | None:
        return next(
            (seat for seat, each in enumerate(self.dealt_in) if each.member == member), None
        )

    def held_by(self, player: Player) -> Chips:
        """With any top-up. Chips in a pot count until they have been given up by folding."""
        seat, hand = self.seat_of(player.member), self.in_play
        has_folded = hand and seat is not None and seat not in hand.betting.live
        return player.top_up + (
            hand.betting.stacks[seat or 0] if hand and has_folded else player.stack
        )

    def is_in_hand(self, player: Player) -> bool:
        return bool(self.in_play) and self.seat_of(player.member) is not None

    def to_json(self) -> dict[str, Any]:
        people = {
            key: [asdict(each) for each in getattr(self, key)] for key in ("players", "dealt_in")
        }
        rest = {
            "hand": self.hand and pack_hand(self.hand),
            "phase": self.phase.value,
            "prizes": list(self.prizes),
            "bots_in_line": list(self.bots_in_line),
            "places": [list(each) for each in self.places],
        }
        return vars(self) | people | rest

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        state = cls(**stored)
        state.players = [Player(**each) for each in stored.get("players", ())]
        state.dealt_in = [Player(**each) for each in stored.get("dealt_in", ())]
        state.places = [Place(*each) for each in state.places]
        state.hand, state.phase = (
            stored.get("hand") and unpack_hand(stored["hand"]),
            Phase(state.phase),
        )
        state.prizes, state.bots_in_line = list(state.prizes), list(state.bots_in_line)
        return state
