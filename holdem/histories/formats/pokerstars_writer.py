"""Writing a finished hand as PokerStars text, which trackers and replayers read."""

import re
from collections.abc import Iterator
from datetime import datetime
from hashlib import sha256

from holdem.cards import Cards, cards_text
from holdem.errors import BadHistory
from holdem.evaluator import describe
from holdem.histories.record import Record
from holdem.money import Chips
from holdem.rules import FOLD, Outcome, Seat, Street
from holdem.rules.rake import write_rake
from holdem.stored import one_line

OUR_TABLE = "Retriever"
_CODES = {"$": " USD", "€": " EUR", "£": " GBP", "₹": " INR"}
_NO_DATE = datetime(2000, 1, 1)

_SHORT = re.compile(r"0|[1-9][0-9]{0,6}")
_LENGTHENED = re.compile(r"8[0-9]{10}([0-9]{7})")  # 18 digits, which fit a tracker's 64 bits


def write(record: Record, place: int) -> str:
    if not (outcome := record.outcome):
        raise BadHistory("PokerStars text cannot hold a hand with no result. Use PHH.")
    writer = _Writer(record, outcome)
    parts = (writer.start(), writer.streets(), writer.showdown(), writer.summary())
    return "".join(f"{line}\n" for part in parts for line in part) + "\n\n"


def _one_line_names(names: tuple[str, ...]) -> list[str]:
    """A line break in a name would let it write lines of its own."""
    clean: list[str] = []
    for name in names:
        text = one_line(name) or "?"
        while text in clean:
            text += "_"
        clean.append(text)
    return clean


def _bracketed(cards: Cards) -> str:
    return f"[{cards_text(cards, ' ')}]"


class _Writer:
    def __init__(self, record: Record, outcome: Outcome) -> None:
        self.record, self.outcome, self.hand = record, outcome, record.hand
        self.setup, self.won = record.hand.betting.setup, outcome.won
        self.names = _one_line_names(record.names)
        # Trackers know play money by its having no currency sign.
        is_real = record.currency.symbol in _CODES and not record.is_play_money
        self.symbol = record.currency.symbol if is_real else ""
        adjusted = enumerate(record.adjustments)
        self.cashed_out = {seat: self.won[seat] + chips for seat, chips in adjusted if chips}

    def money(self, chips: Chips) -> str:
        whole, cents = divmod(chips, self.record.currency.chips_per_unit)
        return f"{self.symbol}{whole}{f'.{cents:02}' if cents else ''}"

    def start(self) -> Iterator[str]:
        record, setup, money = self.record, self.setup, self.money
        number = unique_number(record)
        game, stakes = "Limit", (setup.small_bet, setup.big_bet)
        if not setup.structure.is_fixed:
            game, stakes = "No Limit", (setup.small_bet // 2, setup.small_bet)
        yield (
            f"PokerStars Hand #{number}:  Hold'em {game} "
            f"({'/'.join(map(money, stakes))}{_CODES.get(self.symbol, '')}) - "
            f"{record.played or _NO_DATE:%Y/%m/%d %H:%M:%S} ET"
        )
        size = next(size for size in (2, 6, 9, 10) if size >= len(setup.stacks))
        play = "" if self.symbol else "(Play Money) "
        # The text has no place for a table's rake but its name.
        rake = write_rake(setup.rake, record.currency)
        table = f"{OUR_TABLE} rake {rake}" if setup.rake else OUR_TABLE
        yield f"Table '{table}' {size}-max {play}Seat #{setup.button + 1} is the button"
        for seat, name in enumerate(self.names):
            yield f"Seat {seat + 1}: {name} ({money(setup.stacks[seat])} in chips)"
        yield from self._posts()
        yield "*** HOLE CARDS ***"
        if record.hero is not None and (hole := self.hand.holes[record.hero]):
            yield f"Dealt to {self.names[record.hero]} {_bracketed(hole)}"

    def _posts(self) -> Iterator[str]:
        setup = self.setup
        # A returning player's dead small blind is an ante that the others do not pay.
        dead = {
            seat: ante
            for seat, ante in enumerate(setup.antes)
            if 0 in setup.antes
            and seat > setup.big_blind
            and setup.blinds[seat] <= setup.reach[seat]
            and setup.blinds[seat]
            and ante
        }
        for seat, ante in enumerate(setup.antes_paid):
            if ante and seat not in dead:
                yield self._pays(seat, "posts the ante", ante, not setup.reach[seat])
        small = 1 - setup.big_blind if len(setup.stacks) == 2 or setup.big_blind else None
        for seat in sorted(setup.seats, key=lambda seat: (seat != small, seat != setup.big_blind)):
            if chips := min(setup.blinds[seat], setup.reach[seat]):
                what = f"posts {'small' if seat == small else 'big'} blind"
                what = "posts small & big blinds" if seat in dead else what
                yield self._pays(seat, what, chips + dead.get(seat, 0), chips == setup.reach[seat])

    def _pays(self, seat: Seat, what: str, chips: Chips, all_in: bool) -> str:
        return f"{self.names[seat]}: {what} {self.money(chips)}{' and is all-in' if all_in else ''}"

    def streets(self) -> Iterator[str]:
        log, board = self.hand.betting.log, self.hand.board
        unchosen = set(self.record.unchosen)
        for street in Street:
            if street and len(board) >= street.board_size:
                before = Street(street - 1).board_size
                parts = filter(None, (board[:before], board[before : street.board_size]))
                yield f"*** {street.name} *** {' '.join(map(_bracketed, parts))}"
            for step, action in (each for each in enumerate(log) if each[1].street is street):
                seat, verb = action.seat, f"{action.verb}s"
                if step in unchosen:
                    yield f"{self.names[seat]} has timed out"
                if verb == "raises":
                    what = f"raises {self.money(action.total - action.price)} to"
                    yield self._pays(seat, what, action.total, action.all_in)
                elif action.paid:
                    yield self._pays(seat, verb, action.paid, action.all_in)
                else:
                    yield f"{self.names[seat]}: {verb}"
            if street is (log[-1].street if log else Street.PREFLOP):
                for name, chips in zip(self.names, self.outcome.returned, strict=True):
                    if chips:
                        yield f"Uncalled bet ({self.money(chips)}) returned to {name}"

    def showdown(self) -> Iterator[str]:
        hand = self.hand
        if hand.is_showdown:
            yield "*** SHOW DOWN ***"
            for seat in hand.betting.live:
                if self.record.shows(seat):
                    made = describe(hand.holes[seat] + hand.board)
                    yield f"{self.names[seat]}: shows {_bracketed(hand.holes[seat])} ({made})"
                elif not self.won[seat]:
                    yield f"{self.names[seat]}: mucks hand"
        for seat, chips in self.cashed_out.items():  # a second board is written the same way
            yield f"{self.names[seat]} cashed out the hand for {self.money(chips)}"
        awards = self.outcome.awards
        # Rake is not known pot by pot.
        if len(awards) == 1 or self.cashed_out or self.won != hand.outcome(self.record.mucked).won:
            for seat, (name, chips) in enumerate(zip(self.names, self.won, strict=True)):
                if chips and seat not in self.cashed_out:
                    yield f"{name} collected {self.money(chips)} from pot"
            return
        for label, award in reversed(list(zip(self._pot_names(), awards, strict=True))):
            for seat, chips in award.shares.items():
                yield f"{self.names[seat]} collected {self.money(chips)} from {label}"

    def _pot_names(self) -> list[str]:
        sides = len(self.outcome.awards) - 1
        return ["main pot", *(f"side pot{f'-{n + 1}' if sides > 1 else ''}" for n in range(sides))]

    def summary(self) -> Iterator[str]:
        pot, awards = sum(self.won) + self.outcome.rake, self.outcome.awards
        pots = "".join(
            f" {label.capitalize()} {self.money(award.pot.amount)}."
            for label, award in zip(self._pot_names(), awards, strict=True)
        )
        rake = self.money(self.outcome.rake)
        yield "*** SUMMARY ***"
        yield f"Total pot {self.money(pot)}{pots if len(awards) > 1 else ''} | Rake {rake}"
        if self.hand.board:
            yield f"Board {_bracketed(self.hand.board)}"
        for seat, name in enumerate(self.names):
            roles = " (button)" if seat == self.setup.button else ""
            if seat == self.setup.big_blind:
                roles += " (big blind)"
            elif seat < 2 and 0 < self.setup.blinds[seat] < self.setup.small_bet:
                roles += " (small blind)"
            yield f"Seat {seat + 1}: {name}{roles} {self._ending(seat)}"

    def _ending(self, seat: Seat) -> str:
        hand, hole, won = self.hand, self.hand.holes[seat], self.won[seat]
        for action in hand.betting.log:
            if action.seat == seat and action.move is FOLD:
                street = action.street.text.title()
                return f"folded on the {street}" if action.street else "folded before Flop"
        if hand.is_showdown and self.record.shows(seat):
            result = f"won ({self.money(won)})" if won else "lost"
            return f"showed {_bracketed(hole)} and {result} with {describe(hole + hand.board)}"
        if won:
            return f"collected ({self.money(won)})"
        return f"mucked {_bracketed(hole)}" if hole else "mucked"


def unique_number(record: Record) -> str:
    """A hand that is numbered from 1 gets a hash of itself in front of its number, since a
    tracker takes two hands with one number for one hand.
    """
    record = record.numbered()
    if not _SHORT.fullmatch(record.id):
        return record.id
    hole = () if record.hero is None else record.hand.holes[record.hero]
    digest = sha256(record.fingerprint.encode() + bytes(hole)).hexdigest()
    return f"8{int(digest, 16) % 10**10:010}{int(record.id):07}"


def own_id(number: str) -> str:
    """The reverse, so that the hand is known again whichever format or release exported it."""
    lengthened = _LENGTHENED.fullmatch(number)
    return str(int(lengthened[1])) if lengthened else number
