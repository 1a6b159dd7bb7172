"""A recorded hand, whatever its format, and the check on what it says was won."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from hashlib import sha256
from math import dist
from operator import sub
from typing import NamedTuple

from holdem.errors import BadHistory, quoted
from holdem.histories.remarks import NO_REMARKS, Remarks
from holdem.lazy import cached_property
from holdem.money import Chips, Currency
from holdem.rules import FOLD, NO_RAKE, Hand, Outcome, Rake, Seat
from holdem.rules.pots import claim, settle

LONGEST_TABLE_NAME = 60
_POSITION = re.compile(r"p\d+|small blind|big blind|dealer|button|utg(\+\d)?", re.IGNORECASE)
_MOST_RAKE = 0.15  # of the pot, where no rake is stated; the costliest rooms take a tenth


class BotNote(NamedTuple):
    """What our own files say about a seat that a bot played, or that was given a read."""

    brain: str  # "human" for a person
    sliders: str  # empty for a bot whose sliders are hidden


@dataclass(frozen=True)
class Record:
    id: str
    names: tuple[str, ...]
    hand: Hand
    currency: Currency
    net: tuple[Chips, ...] | None  # after rake; None if the record stops before that is known
    hero: Seat | None = None  # the player whose record it is
    bots: tuple[BotNote | None, ...] = ()  # empty, or one entry a seat
    where: str = ""
    played: datetime | None = None  # with no zone; in Eastern Time, where the file's is known
    is_numbered: bool = True  # False if the id is only its place in a file, or the file's name
    # Places in the log, in order, of the moves that were made for a player who had left the table,
    # run out of time or lost the connection. They say nothing about how that person plays.
    unchosen: tuple[int, ...] = ()
    is_picked_for_showdown: bool = False  # then hands like it that ended in a fold were left out
    is_anonymous: bool = False  # its names are only positions, which others hold in the next hand
    # Empty, or for each seat the part of `net` that a cash-out or a second board made.
    adjustments: tuple[Chips, ...] = ()
    table: str = field(default="", compare=False)  # its name, if the history gives one
    suggested_rake: Rake = NO_RAKE  # by its table's hands, for the coach, if the set-up has none
    remarks: Remarks = NO_REMARKS  # which travel in PHH, and are stored apart from the record

    def note_on(self, seat: Seat) -> BotNote | None:
        """If the record says how that seat plays."""
        note = self.bots[seat] if self.bots else None
        return note if note and note.sliders else None

    @property
    def pot_net(self) -> tuple[Chips, ...] | None:
        """The result by the pot and one board alone, which the rules can check."""
        if self.net and self.adjustments:
            return tuple(map(sub, self.net, self.adjustments))
        return self.net

    @property
    def is_play_money(self) -> bool:
        has_bots = any(note and note.brain != "human" for note in self.bots)
        return has_bots or not self.currency.symbol

    @property
    def departed(self) -> tuple[Seat, ...]:
        """Those whose fold was made for them."""
        made_for = (self.hand.betting.log[step] for step in self.unchosen)
        return tuple(action.seat for action in made_for if action.move is FOLD)

    @property
    def mucked(self) -> tuple[Seat, ...]:
        """Those who were paid nothing at a showdown, whatever they held."""
        if self.net is None or not self.hand.is_showdown:
            return ()
        won = self.won
        return tuple(seat for seat in self.hand.betting.live if not won[seat])

    @cached_property
    def won(self) -> tuple[Chips, ...]:
        """What each seat took from the pot, after rake. The result shows it, without the cards."""
        net = self.pot_net
        return settle(self.hand.betting, {}).as_paid(net).won if net else ()

    @property
    def outcome(self) -> Outcome | None:
        """Only the result shows whether cards that were never seen beat those that were."""
        if (net := self.pot_net) is None:
            return None
        hand, outcomes = self.hand, [self.hand.outcome(self.mucked)]
        unseen = [seat for seat in hand.betting.live if not hand.holes[seat] and self.won[seat]]
        if unseen and hand.is_showdown:
            values = hand.values() | dict.fromkeys(self.mucked, -1)
            best = max(values.values(), default=0)
            outcomes.append(settle(hand.betting, values | dict.fromkeys(unseen, best + 1)))
        return min(outcomes, key=lambda each: dist(each.net, net)).as_paid(net)

    def shows(self, seat: Seat) -> bool:
        """Whether to write a player at the showdown as showing. A mucked winner must not be."""
        is_known = bool(self.hand.holes[seat])
        return is_known and not (seat in self.mucked and self.hand.outcome().won[seat])

    def result_of(self, seat: Seat) -> Chips | None:
        """A fold settles it, even if the record stops before the hand does."""
        betting = self.hand.betting
        if self.net is None:
            spent = betting.setup.stacks[seat] - betting.stacks[seat]
            return None if seat in betting.live else -spent
        return self.net[seat]

    @property
    def fingerprint(self) -> str:
        """The same for the same numbered hand, in any format."""
        betting, scale = self.hand.betting, 100 // self.currency.chips_per_unit
        facts = (
            self.id,
            self.names,
            [scale * stack for stack in betting.setup.stacks],
            [(action.seat, int(action.move), scale * action.paid) for action in betting.log],
            self.hand.board,
        )
        return sha256(json.dumps(facts).encode()).hexdigest()[:32]

    def numbered(self) -> "Record":
        """With a number made from its contents, if it has none of its own."""
        if self.is_numbered and self.id.isascii() and self.id.isdecimal():
            return self
        contents = replace(self, id=json.dumps([self.is_numbered and self.id, self.hand.holes]))
        return replace(self, id=str(int(contents.fingerprint[:11], 16)), is_numbered=True)

    def as_seen(self) -> "Record":
        """With only the cards that its own player saw."""
        if self.hero is None:
            return self
        return replace(self, hand=self.hand._replace(holes=self.hand.view(self.hero).holes))

    def in_turn(self) -> "Record | None":
        """As `Hand.in_turn`, with the unchosen moves in their new places."""
        if not (hand := self.hand.in_turn()):
            return None
        turns = list(_turns(self.hand))
        made_for = {turns[step] for step in self.unchosen}
        unchosen = tuple(step for step, turn in enumerate(_turns(hand)) if turn in made_for)
        return replace(self, hand=hand, unchosen=unchosen)


def _turns(hand: Hand) -> Iterator[tuple[Seat, int]]:
    """For each action, who made it and how many they had made by then."""
    made: Counter[Seat] = Counter()
    for action in hand.betting.log:
        made[action.seat] += 1
        yield action.seat, made[action.seat]


def is_position(name: str) -> bool:
    return bool(_POSITION.fullmatch(name))


def are_positions(names: Sequence[str], hero: Seat | None) -> bool:
    """As converters of Bovada's text name players, and a PHH hand with no names."""
    return all(is_position(name) for seat, name in enumerate(names) if seat != hero)


def checked_net(
    hand: Hand,
    mucked: tuple[Seat, ...],
    stated: Sequence[Chips] | None,
    names: Sequence[str],
    currency: Currency,
) -> tuple[Chips, ...] | None:
    """What a record says each player won or lost, provided that the rules could pay it."""
    betting = hand.betting
    showing = [seat for seat in betting.live if seat not in mucked]
    if not betting.is_over or (hand.is_showdown and len(hand.runout) < 5):
        return None
    outcome = hand.outcome(mucked)
    is_known = len(showing) < 2 or all(hand.holes[seat] for seat in showing)
    if stated is None:
        return outcome.net if is_known else None

    rake = outcome.as_paid(tuple(stated)).rake - outcome.rake  # beyond any that the set-up states
    odd_chips = len(outcome.awards) * len(names)  # rooms hand these out in different ways
    for seat, (net, expected) in enumerate(zip(stated, outcome.net, strict=True)):
        nothing_won = expected - outcome.won[seat]
        if not is_known and seat in showing:
            least, most = nothing_won, nothing_won + claim(betting.setup, betting.paid, seat)
        elif outcome.won[seat]:
            is_split = any(len(award.winners) > 1 for award in outcome.awards)
            leeway = odd_chips if is_split else 0
            least, most = max(expected - max(rake, 0) - leeway, nothing_won), expected + leeway
        else:
            least = most = expected
        if not least <= net <= most:
            raise BadHistory(
                f"The file says that {quoted(names[seat])} ends on "
                f"{currency.text(net, signed=True)}, but the rules give "
                f"{currency.text(expected, signed=True)}."
            )
    if not 0 <= rake <= (0 if betting.setup.rake else _MOST_RAKE * sum(outcome.won)):
        how = "go missing" if rake > 0 else "come from nowhere"
        raise BadHistory(f"The chips do not add up: {currency.text(abs(rake))} {how}.")
    return tuple(stated)
