"""Who wins what: building the pots, and paying them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import add, sub
from typing import NamedTuple

from holdem.evaluator import Value
from holdem.money import Chips
from holdem.rules.actions import Seat
from holdem.rules.betting import Betting
from holdem.rules.setup import Setup


class Pot(NamedTuple):
    amount: Chips
    contenders: tuple[Seat, ...]


class Award(NamedTuple):
    pot: Pot
    winners: tuple[Seat, ...]

    @property
    def shares(self) -> dict[Seat, Chips]:
        """Odd chips go to the first winner from the left of the button."""
        share, odd = divmod(self.pot.amount, len(self.winners))
        return dict.fromkeys(self.winners, share) | {self.winners[0]: share + odd}


class Outcome(NamedTuple):
    """The tuples of chips have one entry a seat."""

    awards: tuple[Award, ...]  # the main pot first, and after the set-up's rake
    returned: tuple[Chips, ...]  # the part of a bet that nobody matched
    won: tuple[Chips, ...]
    stacks: tuple[Chips, ...]
    net: tuple[Chips, ...]

    @property
    def rake(self) -> Chips:
        return -sum(self.net)

    def as_paid(self, net: tuple[Chips, ...]) -> "Outcome":
        """As a room paid it, with a rake that only its result shows. The awards are unchanged."""
        changes = [paid - due for paid, due in zip(net, self.net, strict=True)]
        won, stacks = (tuple(map(add, chips, changes)) for chips in (self.won, self.stacks))
        return self._replace(won=won, stacks=stacks, net=net)


def claim(setup: Setup, paid: Sequence[Chips], seat: Seat) -> Chips:
    """The most that a seat could win: from each player, no more than it could put in itself."""
    reach, antes = setup.reach[seat], setup.antes_paid
    if antes[seat] < setup.antes[seat]:
        return sum(min(ante, antes[seat]) for ante in antes)
    if reach >= max(paid):
        return sum(antes) + sum(paid)
    return sum(antes) + sum(min(chips, reach) for chips in paid)


def build_pots(setup: Setup, paid: Sequence[Chips], live: Sequence[Seat]) -> list[Pot]:
    """The main pot, then a side pot above each all-in."""
    claims = [claim(setup, paid, seat) for seat in live]
    pots, built = [], 0
    for level in sorted(set(claims)):
        contenders = tuple(seat for seat, most in zip(live, claims, strict=True) if most >= level)
        pots.append(Pot(level - built, contenders))
        built = level
    return pots


def pots_if_called(
    setup: Setup, paid: Sequence[Chips], if_called: Sequence[Chips], seats: Sequence[Seat]
) -> Iterator[tuple[Pot, list[Chips]]]:
    """The pots open to the first seat if all call: each as it is now, and what each call adds."""
    below, added_below = 0, [0] * len(seats)
    for _, contenders in build_pots(setup, if_called, seats):
        if seats[0] in contenders:
            top = min(reversed(contenders), key=lambda seat: claim(setup, if_called, seat))
            amount, reach = claim(setup, paid, top), setup.reach[top]
            added = [min(if_called[seat], reach) - min(paid[seat], reach) for seat in seats]
            yield Pot(amount - below, contenders), list(map(sub, added, added_below))
            below, added_below = amount, added


def winners_of(contenders: Sequence[Seat], values: Mapping[Seat, Value]) -> tuple[Seat, ...]:
    """A seat that is not in `values` has the value 0."""
    best = max(values.get(seat, 0) for seat in contenders)
    return tuple(seat for seat in contenders if values.get(seat, 0) == best)


def unmatched(paid: Sequence[Chips]) -> tuple[Chips, ...]:
    second = sorted(paid)[-2]
    return tuple(max(chips - second, 0) for chips in paid)


def rake_on(setup: Setup, paid: Sequence[Chips]) -> Chips:
    """What the house takes if a flop is dealt and the betting stops at these bets."""
    if not setup.rake:
        return 0
    return setup.rake.of(sum(setup.antes_paid) + sum(paid) - sum(unmatched(paid)))


def rake_so_far(betting: Betting) -> Chips:
    return rake_on(betting.setup, betting.paid) if betting.street else 0


def rake_by_pot(amounts: Iterable[Chips], rake: Chips) -> Iterator[Chips]:
    """It comes out of the main pot first."""
    for amount in amounts:
        yield (taken := min(amount, rake))
        rake -= taken


def settle(betting: Betting, values: Mapping[Seat, Value]) -> Outcome:
    setup, paid = betting.setup, betting.paid
    returned = unmatched(paid)
    matched = [chips - back for chips, back in zip(paid, returned, strict=True)]
    *lower, top = build_pots(setup, matched, betting.live)
    # Players who left in mid-hand may have put in more than anyone still in could match.
    top = top._replace(amount=betting.pot - sum(returned) - sum([pot.amount for pot in lower]))
    pots = [*lower, top]
    if rake := rake_so_far(betting):
        cuts = zip(pots, rake_by_pot([pot.amount for pot in pots], rake), strict=True)
        pots = [pot._replace(amount=pot.amount - cut) for pot, cut in cuts]
    awards = tuple(Award(pot, winners_of(pot.contenders, values)) for pot in pots)
    won = [0] * len(paid)
    for award in awards:
        for seat, chips in award.shares.items():
            won[seat] += chips
    stacks = tuple(map(sum, zip(betting.stacks, returned, won, strict=True)))
    net = tuple(end - start for end, start in zip(stacks, setup.stacks, strict=True))
    return Outcome(awards, returned, tuple(won), stacks, net)
