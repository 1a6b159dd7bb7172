"""Building the pots and paying them."""

from collections.abc import Mapping, Sequence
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


class Outcome(NamedTuple):
    """The tuples of chips have one entry a seat."""

    awards: tuple[Award, ...]  # the main pot first
    returned: tuple[Chips, ...]  # the part of a bet that nobody matched
    won: tuple[Chips, ...]
    stacks: tuple[Chips, ...]
    net: tuple[Chips, ...]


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


def unmatched(paid: Sequence[Chips]) -> tuple[Chips, ...]:
    second = sorted(paid)[-2]
    return tuple(max(chips - second, 0) for chips in paid)


def settle(betting: Betting, values: Mapping[Seat, Value]) -> Outcome:
    """Pay a finished hand. A seat that is not in `values` has the value 0."""
    setup, paid = betting.setup, betting.paid
    returned = unmatched(paid)
    matched = [chips - back for chips, back in zip(paid, returned, strict=True)]
    awards, won = [], [0] * len(paid)
    *lower, top = build_pots(setup, matched, betting.live)
    # Players who left in mid-hand may have put in more than anyone still in could match.
    top = top._replace(amount=betting.pot - sum(returned) - sum([pot.amount for pot in lower]))
    for pot in (*lower, top):
        best = max(values.get(seat, 0) for seat in pot.contenders)
        winners = tuple(seat for seat in pot.contenders if values.get(seat, 0) == best)
        share, leftover = divmod(pot.amount, len(winners))
        for seat in winners:
            won[seat] += share
        won[winners[0]] += leftover
        awards.append(Award(pot, winners))
    stacks = tuple(map(sum, zip(betting.stacks, returned, won, strict=True)))
    net = tuple(end - start for end, start in zip(stacks, setup.stacks, strict=True))
    return Outcome(tuple(awards), returned, tuple(won), stacks, net)
