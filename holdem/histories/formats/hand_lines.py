"""What the lines of one hand in a room's text say, and their record, held to the rules."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from operator import add, sub
from typing import Generic, NamedTuple, TypeVar

from holdem.cards import Cards, parse_cards
from holdem.errors import BadHistory, quoted
from holdem.histories.record import LONGEST_TABLE_NAME, Record, checked_net
from holdem.histories.replay import Acts, Replay, Source, check_length
from holdem.lazy import cached_property
from holdem.money import Chips, Currency
from holdem.rules import (
    CALL,
    FOLD,
    MOST_SEATS,
    NO_RAKE,
    RAISE,
    Betting,
    FixedLimit,
    Hand,
    Rake,
    Setup,
    Street,
)
from holdem.rules.pots import unmatched
from holdem.stored import one_line

_Who = TypeVar("_Who")
_FACE_DOWN = {"xx", "x", "??", "--", "**"}

_MOVES = {"folds": FOLD, "checks": CALL, "calls": CALL, "bets": RAISE, "raises": RAISE}


class Chair(NamedTuple):
    number: int
    name: str
    stack: int
    is_away: bool


class Post(NamedTuple, Generic[_Who]):
    name: _Who
    kind: str  # as PokerStars words it
    amount: int


class ActionLine(NamedTuple):
    name: str
    verb: str
    amount: int  # called or bet, or raised to
    street: Street | None
    line: int
    is_absent: bool
    counts: str = "Line"  # what `line` counts in this format


@dataclass
class HandLines:
    """Amounts are in hundredths, since the smallest chip is not known until all have been seen."""

    id: str
    stakes: tuple[int, int]
    played: datetime | None
    symbol: str = ""
    button: int | None = None
    chairs: list[Chair] = field(default_factory=list)
    posts: list[Post[str]] = field(default_factory=list)
    actions: list[ActionLine] = field(default_factory=list)
    hero: str | None = None
    holes: dict[str, Cards] = field(default_factory=dict)
    board: Cards = ()
    second_board: Cards = ()  # if the hand was run twice
    away: set[str] = field(default_factory=set)
    mucked: list[str] = field(default_factory=list)
    collected: Counter[str] = field(default_factory=Counter)
    cashed_out: dict[str, int] = field(default_factory=dict)  # in place of any share of the pot
    returns_a_bet: bool = False
    gives_chips_added: bool = False  # then a raise's amount may be those, and not its total
    # Where there is no total: whether the wins hold an uncalled bet, given who paid what.
    pays_back: Callable[[tuple[str, ...], list[Chips]], bool] | None = None
    total_pot: int = 0
    rake: int | None = None  # None if the file leaves it to be worked out
    table: str = ""
    stated_rake: Rake = NO_RAKE  # which only our own text gives

    @cached_property
    def currency(self) -> Currency:
        amounts = [*self.stakes, self.rake or 0, *self.collected.values()]
        amounts += [chair.stack for chair in self.chairs] + [post.amount for post in self.posts]
        amounts += [each.amount for each in self.actions] + list(self.cashed_out.values())
        has_cents = self.stated_rake.needs_cents or any(amount % 100 for amount in amounts)
        return Currency(self.symbol, 100 if has_cents else 1)

    def chips(self, hundredths: int) -> Chips:
        return hundredths * self.currency.chips_per_unit // 100

    def seat(self, chair: Chair) -> None:
        if any(chair.number == other.number or chair.name == other.name for other in self.chairs):
            raise BadHistory(
                f"Seat {chair.number} or the name {quoted(chair.name)} is listed twice."
            )
        if len(self.chairs) == MOST_SEATS:
            raise BadHistory(f"The table has more than {MOST_SEATS} seats.")
        self.chairs.append(chair)

    def act(self, action: ActionLine) -> None:
        self.actions.append(action)
        check_length(len(self.actions))

    def post_last_chips(self, name: str, amount: int) -> None:
        """For a room that does not say what a player was posting when it took their last chip."""
        has_anted = {post.name for post in self.posts if post.kind == "the ante"}
        posted = {post.kind for post in self.posts} & {"small blind", "big blind"}
        if has_anted and name not in has_anted:
            kind = "the ante"
        elif name.lower() == "big blind" or posted == {"small blind"}:
            kind = "big blind"
        else:
            kind = "extra blind" if "big blind" in posted else "small blind"
        self.posts.append(Post(name, kind, amount))

    def deal(self, street: Street, board: Cards) -> None:
        if len(board) != street.board_size or board[: len(self.board)] != self.board:
            raise BadHistory(f"The {street.text} does not follow from the board before it.")
        self.board = board

    def learn(self, name: str, text: str) -> None:
        words = text.replace(",", " ").split()
        cards = parse_cards("".join(word for word in words if word.lower() not in _FACE_DOWN))
        if len(cards) > 2 or not set(cards) <= set(self.holes.get(name, cards)):
            raise BadHistory(f"{quoted(name)} shows cards that they were not dealt.")
        if len(cards) == 2:  # one card alone is not a hand
            self.holes.setdefault(name, cards)


def record_from(lines: HandLines) -> Record:
    names = _dealt_in(lines)
    setup, events = _setup(lines, names), list(_events(lines, names))
    holes = [lines.holes.get(name, ()) for name in names]
    replay = Replay(setup, [*map(quoted, names)], lines.currency, events, holes, lines.board)
    hand, _ = replay.run(capped_heads_up=True)
    if not hand.betting.is_over or (hand.is_showdown and len(lines.board) < 5):
        raise BadHistory("The hand is cut short: it stops before the betting or the board is done.")

    won = [lines.chips(lines.collected[name]) for name in names]
    paid = [lines.chips(lines.cashed_out.get(name, lines.collected[name])) for name in names]
    before_the_pot = _before_the_pot(lines, hand.betting, names, sum(won))
    mucked = tuple(names.index(name) for name in dict.fromkeys(lines.mucked) if name in names)
    if lines.second_board:
        won, mucked = _on_the_first_board(hand, lines, won), ()
    checked_net(hand, mucked, [*map(add, before_the_pot, won)], names, lines.currency)
    hero = names.index(lines.hero) if lines.hero in names else None
    net = tuple(map(add, before_the_pot, paid))
    record = Record(lines.id, names, hand, lines.currency, net, hero, played=lines.played)
    adjustments = tuple(map(sub, paid, won)) if paid != won else ()
    unchosen, table = replay.unchosen_in(hand), one_line(lines.table)[:LONGEST_TABLE_NAME]
    return replace(record, unchosen=unchosen, adjustments=adjustments, table=table)


def _dealt_in(lines: HandLines) -> tuple[str, ...]:
    """From the left of the button. In a tournament, a player who sits out is still dealt in."""
    active = {post.name for post in lines.posts} | {each.name for each in lines.actions}
    button = lines.button or 0
    chairs = sorted(lines.chairs, key=lambda chair: (chair.number <= button, chair.number))
    return tuple(
        chair.name
        for chair in chairs
        if chair.name in active or not (chair.is_away or chair.name in lines.away)
    )


def _setup(lines: HandLines, names: tuple[str, ...]) -> Setup:
    chips = lines.chips
    stacks = {chair.name: chips(chair.stack) for chair in lines.chairs}
    posts = [Post(names.index(p.name), p.kind, chips(p.amount)) for p in lines.posts]
    small_bet, big_bet = map(chips, lines.stakes)
    ante = max((post.amount for post in posts if post.kind == "the ante"), default=0)
    blinds, antes = [0] * len(names), [0] * len(names)

    big = next((post for post in posts if post.kind == "big blind"), None)
    small = next((post for post in posts if post.kind == "small blind"), None)
    if len(names) < 2:
        raise BadHistory("The hand is damaged: it has only one player.")
    if big is None:  # unless the ante took all that the big blind had
        seat = (small.name + 1) % len(names) if small else int(len(names) > 2)
        if stacks[names[seat]] > ante:
            raise BadHistory("Nobody posts the big blind.")
        big = Post(seat, "big blind", 0)
    elif big.amount == big_bet:  # some headers give the blinds, not the bets
        small_bet, big_bet = big_bet, 2 * big_bet
    if big.name > 1:
        raise BadHistory(f"{quoted(names[big.name])} posts the big blind from the wrong seat.")
    is_short = big.amount + ante >= stacks[names[big.name]]
    blinds[big.name] = full = small_bet if is_short else big.amount

    for post in posts:
        seat, kind, amount = post
        is_all_in = amount + antes[seat] >= stacks[names[seat]]
        if kind == "the ante":
            antes[seat] += ante if is_all_in else amount
        elif post is small and seat < 2 and (seat < big.name or len(names) == 2):
            blinds[seat] = max(amount, small_bet // 2) if is_all_in else amount
        elif kind in ("small blind", "dead"):  # owed from a missed round, and dead
            antes[seat] += amount
        elif kind == "big blind" and amount != full and amount + ante < stacks[names[seat]]:
            raise BadHistory(f"The big blind of {quoted(names[seat])} does not fit the stakes.")
        else:
            blinds[seat] = full
            antes[seat] += max(amount - full, 0)
    structure = FixedLimit(small_bet, big_bet)
    in_order = tuple(stacks[name] for name in names)
    rake = lines.stated_rake.from_hundredths(lines.currency)
    return Setup(structure, in_order, tuple(blinds), tuple(antes), big.name, rake)


def _events(lines: HandLines, names: tuple[str, ...]) -> Iterator[tuple[Source, Acts]]:
    for name, verb, amount, street, line, is_absent, counts in lines.actions:
        seat = names.index(name)
        if verb == "all-in":
            event = Acts(seat, None, None, street)
        else:
            event = Acts(
                seat, _MOVES[verb], lines.chips(amount), street, is_absent, lines.gives_chips_added
            )
        yield (f"{counts} {line}", f"{name}: {verb}"), event


def _before_the_pot(
    lines: HandLines, betting: Betting, names: tuple[str, ...], won: Chips
) -> list[Chips]:
    """Each player's net if they collect nothing, provided that the file's totals fit the bets."""
    returned, pot = unmatched(betting.paid), lines.chips(lines.total_pot)
    if lines.pays_back:  # Whatever was not won was raked.
        pot = betting.pot - sum(returned)
        pot = betting.pot if won > pot or lines.pays_back(names, betting.paid) else pot
    rake = max(pot - won, 0) if lines.rake is None else lines.chips(lines.rake)
    if won + rake == betting.pot and not lines.returns_a_bet:  # the pot holds the uncalled bet
        returned = (0,) * len(returned)
    # Some trackers give the pot after the rake.
    if won + rake != betting.pot - sum(returned) or pot not in (won + rake, won):
        money = lines.currency.text
        raise BadHistory(
            f"The chips do not add up: the bets come to {money(betting.pot - sum(returned))}, "
            f"and the file gives {money(pot)}, with {money(won)} won and {money(rake)} raked."
        )
    return [*map(sub, map(add, betting.stacks, returned), betting.setup.stacks)]


def _on_the_first_board(hand: Hand, lines: HandLines, won: list[Chips]) -> list[Chips]:
    """What a hand that was run twice would have paid if it had been run once."""
    if len(lines.second_board) != 5:
        raise BadHistory("The hand is cut short: its second board is not complete.")
    second = Hand.deal(hand.betting.setup, hand.holes, lines.second_board)
    once, again = hand.outcome().won, hand._replace(runout=second.runout).outcome().won
    odd_chips = 2 * len(won)
    if any(
        2 * paid > one + other + odd_chips
        for paid, one, other in zip(won, once, again, strict=True)
    ):
        raise BadHistory("What the file says was won does not fit its two boards.")
    shares = [chips * sum(won) // sum(once) for chips in once]  # each pays its part of the rake
    shares[once.index(max(once))] += sum(won) - sum(shares)
    return shares
