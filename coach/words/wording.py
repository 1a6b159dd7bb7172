"""What every sentence needs: the analysis, the players' names, and the money."""

from dataclasses import dataclass

from coach.analysis import Analysis
from coach.grading.hands import CoachedHand
from coach.values.averages import Amount
from holdem.equity import Estimate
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


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True)
class Wording:
    analysis: Analysis
    names: tuple[str, ...]  # by seat
    currency: Currency

    @staticmethod
    def at(coached: CoachedHand, step: int) -> "Wording":
        return Wording(coached.analysis(step), coached.record.names, coached.record.currency)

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
