"""What every sentence needs: the analysis, the players' names, and the money."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from coach.adjustments import OpponentHabit, habit_behind
from coach.analysis import Analysis
from coach.coached_hand import CoachedHand
from coach.values.averages import Amount
from coach.what_if import Comeback, comeback
from holdem.equity import Estimate
from holdem.lazy import cached_property
from holdem.money import Currency
from holdem.rules import CALL, RAISE, Betting, Move

_DOING = {
    "fold": "folding",
    "check": "checking",
    "call": "calling",
    "bet": "betting",
    "raise": "raising",
}


def move_label(betting: Betting, move: Move, currency: Currency) -> str:
    """As on its button: `Call $8`, `Raise to $16`."""
    verb = betting.verb(move).title()
    if move is RAISE:
        return f"{verb}{' to' if betting.price else ''} {currency.text(betting.raise_to)}"
    return f"{verb} {currency.text(betting.to_call)}" if move is CALL and betting.to_call else verb


def buttons(betting: Betting, currency: Currency) -> list[tuple[Move, str]]:
    legal = () if betting.is_over else betting.legal_moves
    return [(move, move_label(betting, move, currency)) for move in legal]


def percent(share: float | Estimate) -> str:
    """Whole points, as a player would say it."""
    return (share if isinstance(share, Estimate) else Estimate.counted(share)).percent(0)


def odds_against(chance: float) -> str:
    """`4.2 to 1`. Past twenty to one, no draw is decided by the tenths."""
    ratio = (1 - chance) / chance
    return f"{ratio:,.{int(ratio < 20)}f}".removesuffix(".0") + " to 1"


def frequencies(need: float, have: float) -> tuple[str, str]:
    """`1 time in 13` and `1 in 6`. Two that would read the same are told apart in words."""
    needed = _frequency(need)
    found = "almost never" if have < min(0.001, need / 2) else _frequency(have)
    if needed == found:
        found = f"{'a little more' if have > need else 'a little less'} often than that"
    return needed.replace(" in ", " time in " if needed.startswith("1 ") else " times in "), found


def _frequency(share: float) -> str:
    if share >= 0.95:
        return "almost always"
    if share < 0.36:
        return f"1 in {1 / share:,.0f}"
    near = Fraction(share).limit_denominator(5) if share < 0.85 else Fraction(9, 10)
    return f"{near.numerator} in {near.denominator}"


@dataclass(frozen=True)
class Wording:
    analysis: Analysis
    names: tuple[str, ...]  # by seat
    currency: Currency
    # What each person's read rests on. It is None for a spot from an address, which does not say.
    hands_seen: Mapping[str, int] | None = field(default_factory=dict)
    is_rake_suggested: bool = False  # by other hands, where a history does not state it

    @staticmethod
    def at(
        coached: CoachedHand, step: int, hands_seen: Mapping[str, int] | None = None
    ) -> "Wording":
        record, seen = coached.record, hands_seen or coached.hands_seen
        is_suggested = bool(record.suggested_rake)
        return Wording(coached.analysis(step), record.names, record.currency, seen, is_suggested)

    @cached_property
    def comeback(self) -> Comeback | None:
        """After the advice is taken."""
        return comeback(self.analysis, self.analysis.advice)

    def habit_against(self, instead: Move) -> OpponentHabit | None:
        """The opponents' habit that makes the advice worth more than that move."""
        analysis = self.analysis
        return analysis.spot.kept(("habit", instead), lambda: habit_behind(analysis, instead))

    @property
    def unit(self) -> int:
        """The chips in a dollar."""
        return self.currency.chips_per_unit

    @property
    def price(self) -> str:
        return odds_against(self.analysis.odds.equity_needed)

    @property
    def outs(self) -> str:
        outs = self.analysis.standing.outs
        return f"about {outs:g} out{'s' * (outs != 1)}"

    def money(self, chips: float, *, signed: bool = False) -> str:
        return self.currency.text(chips, signed=signed)

    def band(self, amount: Amount) -> str:
        """Empty for an exact amount, and never a band of nothing for a sampled one."""
        if amount.band < 1e-9:
            return ""
        return f"±{max(self.currency.units(amount.band), 0.01):,.2f}"

    def amount(self, amount: Amount, *, signed: bool = False) -> str:
        return f"{self.money(amount.mean, signed=signed)} {self.band(amount)}".rstrip()

    def label(self, move: Move) -> str:
        return move_label(self.analysis.view.betting, move, self.currency)

    def verb(self, move: Move) -> str:
        return self.analysis.view.betting.verb(move)

    def doing(self, move: Move) -> str:
        return _DOING[self.verb(move)]

    @property
    def everyone(self) -> str:
        """The subject of "… folds"."""
        opponents = self.analysis.view.opponents
        return self.names[opponents[0]] if len(opponents) == 1 else "everyone"
