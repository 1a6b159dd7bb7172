"""The sums that a player can do in their head: pot odds, outs, and the preflop discount."""

from dataclasses import dataclass
from math import comb

from holdem.hand_names import name_draws
from holdem.holdings import holding_of
from holdem.money import Chips
from holdem.rules import CALL, RAISE, Betting, Move, Seat, View
from holdem.rules.pots import claim, rake_on
from holdem.texture import texture_of

FIRST_TO_ACT_KEEPS, LAST_TO_ACT_KEEPS = 0.66, 0.92


@dataclass(frozen=True)
class PotOdds:
    pot: Chips  # only the chips that the player can win
    to_call: Chips
    rake: Chips = 0  # on the pot once it is called

    @property
    def prize(self) -> Chips:
        """What a winning call gains."""
        return max(self.pot - self.rake, 0)

    @property
    def equity_needed(self) -> float:
        """The share of the pot at which a call breaks even."""
        return self.to_call / (self.prize + self.to_call) if self.to_call else 0.0


def at_risk(betting: Betting, move: Move) -> Chips:
    """What a move puts in, less any part that nobody could ever match."""
    seat, paid = betting.to_act, betting.paid
    matchable = max(
        betting.setup.reach[other] if other in betting.live else paid[other]
        for other in betting.setup.seats
        if other != seat
    )
    return max(min(betting.cost(move), matchable - paid[seat]), 0)


def pot_odds(betting: Betting) -> PotOdds:
    seat, paid, to_call = betting.to_act, betting.paid, at_risk(betting, CALL)
    paid[seat] += to_call
    whole = claim(betting.setup, paid, seat)
    return PotOdds(whole - to_call, to_call, min(rake_on(betting.setup, paid), whole))


def ends_the_betting(betting: Betting, move: Move) -> bool:
    """Whether the player, or else every opponent who stays, is all-in once this is matched."""
    seat, reach = betting.to_act, betting.setup.reach
    level = betting.paid[seat] + betting.cost(move)
    return level == reach[seat] or all(reach[n] <= level for n in betting.live if n != seat)


def aggressor_behind(betting: Betting) -> Seat | None:
    """Whoever bet last on the street before, if nobody has bet since and they are still to act."""
    raises = [action for action in betting.outline if action.move is RAISE]
    if (
        raises
        and raises[-1].street == betting.street - 1
        and raises[-1].seat in betting.waiting[1:]
    ):
        return raises[-1].seat
    return None


def realisation(betting: Betting, move: Move) -> float:
    """How much of its equity a hand keeps. Before the flop, it may yet be bet out of the pot."""
    if betting.street or ends_the_betting(betting, move):
        return 1.0
    lateness = betting.live.index(betting.to_act) / (len(betting.live) - 1)
    return FIRST_TO_ACT_KEEPS + (LAST_TO_ACT_KEEPS - FIRST_TO_ACT_KEEPS) * lateness


@dataclass(frozen=True)
class Draw:
    name: str
    outs: int
    unseen: int
    cards_to_come: int
    slack: float  # the chips that a call may seem to lose, for the later bets it wins

    @property
    def next_card(self) -> float:
        return self.outs / self.unseen

    @property
    def by_the_river(self) -> float:
        misses = comb(self.unseen - self.outs, self.cards_to_come)
        return 1 - misses / comb(self.unseen, self.cards_to_come)


def draw_of(view: View) -> Draw | None:
    """The player's flush or straight draw, if one more card would make it."""
    betting = view.betting
    if not view.board or not (outs := int(texture_of(view.board).outs[holding_of(view.hole)])):
        return None
    unseen = 50 - len(view.board)
    earns_later = betting.to_call and not ends_the_betting(betting, CALL)
    slack = outs / unseen * betting.setup.big_bet if earns_later else 0.0
    name = " and ".join(name_draws(view.hole, view.board))
    return Draw(name, outs, unseen, 5 - len(view.board), slack)
