"""No limit: the fixed-limit rates, bent by the size of the bet and the depth of the stack."""

from typing import TypeAlias

from bots.brains.brain import Policy, round_bet
from bots.profile import Profile
from holdem.cards import Cards
from holdem.holdings import Holding
from holdem.money import Chips
from holdem.rules import CALL, FOLD, RAISE, Betting

Folding: TypeAlias = tuple[float, float, float, bool]
Raising: TypeAlias = tuple[float, float, float, float, float]

_SHORT = 10  # big blinds
_COMMITTED = 0.15  # a call, as a share of the pot


def size(betting: Betting, board: Cards, holding: Holding, chance: float) -> Chips:
    """The size says nothing about the cards."""
    chips, everything = round_bet(betting, 0.5 + 0.4 * chance), betting.most_raise_to
    leaves_crumbs = 4 * (everything - chips) < chips
    return everything if leaves_crumbs or _is_short(betting) else chips


def preflop(
    betting: Betting, profile: Profile, raise_with: float, call_with: float
) -> tuple[float, float]:
    """The shares of all holdings with which it raises, and with which it at least calls."""
    to_call, players = betting.to_call, len(betting.stacks)
    blinds = to_call / betting.setup.small_bet
    if blinds > 1:
        # What it will play for a whole stack, however large.
        for_a_stack = (0.022 + 0.12 / players) * (0.6 + 0.012 * profile.looseness)
        cheapness = min(4 / (2 + blinds), 1.0)
        # A price under a third of the final pot is worth paying with more and more hands.
        committed = max(1 - 3 * to_call / (betting.pot + to_call), 0.0) * min(blinds / 3, 1.0)
        call_with = max(call_with * cheapness, for_a_stack, min(2 * committed, 1.0))
        raise_with *= max(cheapness, 0.4)
    if _is_short(betting) and RAISE in betting.legal_moves:
        raise_with = call_with = max(raise_with, 0.7 * call_with, 0.06)
    return raise_with, call_with


def facing_a_bet(
    betting: Betting, profile: Profile, folding: Folding, raising: Raising
) -> tuple[Folding, Raising]:
    share, of_nothing, grip, _ = folding
    to_call, stubbornness = betting.to_call, profile.stubbornness / 100
    price = to_call / betting.pot  # a third for a bet of half the pot, and near 1 for a huge one
    risk = to_call / betting.stacks[betting.to_act]
    share = max(share, price * (1.6 - stubbornness))
    share += (1 - share) * price * risk * (1 - stubbornness)
    of_nothing = max(of_nothing, min(2 * price, 1.0))
    is_cheap = price <= 0.25 or (price <= 0.5 and risk <= 1 / 3)
    if price <= _COMMITTED:  # it keeps any pair or draw, and more and more of the rest
        share, of_nothing, grip = min(share, price), min(of_nothing, 4 * price), 1.0
    value, eager, semi_bluff, bluff, anything = raising
    nerve = 0.5 * (1 - risk)
    return (
        (min(share, 0.95), of_nothing, grip if is_cheap else 0.0, is_cheap),
        (0.6 * value, eager, nerve * semi_bluff, nerve * bluff, anything),
    )


def all_in_when_short(betting: Betting, policy: Policy) -> Policy:
    if _is_short(betting) and betting.legal_moves == (FOLD, CALL, RAISE):
        policy[RAISE] += policy[CALL]
        policy[CALL] = 0
    return policy


def _is_short(betting: Betting) -> bool:
    seat = betting.to_act
    return betting.stacks[seat] + betting.bets[seat] <= _SHORT * betting.setup.small_bet
