"""A hand from a card room, entered action by action."""

from dataclasses import dataclass, replace
from itertools import combinations

from bots.network import POPULATION
from bots.profile import PRESETS
from bots.style import person
from holdem.cards import Cards
from holdem.errors import IllegalAction
from holdem.evaluator import evaluate
from holdem.histories import Record
from holdem.money import Chips, Currency
from holdem.positions import seat_names
from holdem.rules import FixedLimit, Hand, Rake, Seat, Setup
from holdem.rules.actions import parse_moves

YOU = "You"
LOST, WON = "lost", "won"  # what unseen hands did. The second is enough when there is only one.
POSTS_BIG, POSTS_BOTH = "big", "both"  # to be dealt in. The small blind is then dead.
_PRESET_OF: dict[str | None, str] = {str(profile): name for name, profile in PRESETS.items()}


def can_unseen_win(hand: Hand) -> bool:
    """Whether any two of the cards that are left beat every hand shown."""
    left = set(range(52)).difference(hand.board, *hand.holes)
    best = max(hand.values().values(), default=0)
    return any(evaluate(hole + hand.board) > best for hole in combinations(left, 2))


def _post_of(setup: Setup, seat: Seat) -> str:
    if seat < 2 or not setup.blinds[seat]:
        return ""
    return POSTS_BOTH if setup.antes[seat] else POSTS_BIG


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
    unseen: str  # of the hands not shown: "lost", the name of the seat that won, or empty
    rake: Rake
    posts: tuple[str, ...]  # empty for most, and always for the two blinds

    @staticmethod
    def of(record: Record) -> "LiveHand":
        """As it was entered."""
        hand, setup = record.hand, record.hand.betting.setup
        assert record.hero is not None
        live = LiveHand(
            record.currency,
            setup.small_bet,
            min(setup.blinds[:2]),
            record.hero,
            setup.stacks,
            tuple(_PRESET_OF.get(note and note.sliders, "") for note in record.bots),
            hand.holes,
            hand.runout,
            "".join(action.move.letter for action in hand.betting.log),
            record.id,
            "",
            setup.rake,
            tuple(_post_of(setup, seat) for seat in setup.seats),
        )
        told = (replace(live, unseen=each) for each in ("", LOST, *seat_names(len(hand.holes))))
        return next((each for each in told if each._net(hand) == record.net), live)

    @property
    def setup(self) -> Setup:
        structure = FixedLimit(self.small_bet, 2 * self.small_bet)
        usual = Setup.with_blinds(structure, self.stacks, self.small_blind, self.rake)
        owed = zip(self.posts, usual.blinds, strict=True)
        blinds = tuple(self.small_bet if post else blind for post, blind in owed)
        dead = tuple(self.small_blind * (post == POSTS_BOTH) for post in self.posts)
        return replace(usual, blinds=blinds, antes=dead)

    def record(self) -> Record:
        hand = Hand.deal(self.setup, self.holes, self.board)
        for move in parse_moves(self.moves):
            if len(self.board) < hand.betting.street.board_size:
                raise IllegalAction(f"The {hand.betting.street.text} has not been entered.")
            hand = hand.apply(move)
        hand = hand._replace(runout=hand.board)
        net = self._net(hand)
        seats = enumerate(seat_names(len(self.stacks)))
        names = tuple(YOU if seat == self.seat else name for seat, name in seats)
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
        names, shown = seat_names(len(self.stacks)), hand.values()
        unseen = [seat for seat in hand.betting.live if seat not in shown]
        if not unseen or self.unseen == LOST:
            outcome = hand.outcome()
        else:
            winners = [seat for seat in unseen if self.unseen in (WON, names[seat])]
            if len(winners) != 1 or not can_unseen_win(hand):
                return None
            others = [seat for seat in unseen if seat not in winners]
            outcome = hand.outcome(mucked=(*others, *sorted(shown, key=shown.__getitem__)))
        # Nothing that was told says who wins a side pot between hands that all lost.
        is_told = all(
            len(pot.contenders) == 1
            or any(s in shown or names[s] == self.unseen for s in pot.contenders)
            for pot, _ in outcome.awards
        )
        return outcome.net if is_told else None
