"""Results with the luck taken out. Amounts are in big bets.

A player's true win rate at a table is the sound player's there, plus what the player's moves gain
on sound play in an average hand. That is exact when the reads are, and no card that was dealt after
a decision comes into it.
"""

from collections.abc import Iterable, Sequence
from math import hypot, sqrt
from typing import NamedTuple
from zlib import crc32

from coach.analysis import Analysis
from coach.values.averages import Amount
from coach.values.folded_cards import log_chances_left
from holdem.cards import Cards
from holdem.equity.estimate import Z95
from holdem.holdings import starting_hand
from holdem.rules import Betting, Move

ALWAYS = 0.999  # A move that the sound player makes this often is sound play, and gains nothing.
FEWEST_FOR_A_BAND = 30  # hands
REPEATS = 8  # sums, among which the spots before the flop are shared out
TABLE_SIZES = ("heads-up", "3 to 6 players", "7 to 10 players")  # These names are stored.


def table_size(seats: int) -> str:
    return TABLE_SIZES[(seats > 2) + (seats > 6)]


class Gain(NamedTuple):
    """A move's value less sound play's, and the standard error of that."""

    mean: float = 0.0
    error: float = 0.0


def gain_of(analysis: Analysis, move: Move) -> Gain:
    if analysis.sound.get(move, 0) >= ALWAYS:
        return Gain()
    values, left = analysis.move_values, None
    if values.card_effects:
        left = log_chances_left(analysis.view, analysis.reads)[analysis.spot.cards.argsort()]
    mean, error = values.gain(move, left)
    big_bet = analysis.view.betting.setup.big_bet
    return Gain(mean / big_bet, error / big_bet)


def hand_sums(
    betting: Betting, hole: Cards, gains: Iterable[tuple[int, Gain]], net: float
) -> list[float]:
    """The fields of `LuckSums` for one finished hand. Each gain comes with its place in the log.

    A spot that recurs repeats its sampling error, so n of them have n² times its variance. Each
    spot adds its error to one of a few sums, with a sign of its own. The products of two different
    spots' errors then cancel on average, and the squares of the sums give that variance.
    """
    total, repeats = 0.0, [0.0] * REPEATS
    for step, gain in gains:
        total += gain.mean
        if gain.error and not betting.log[step].street:
            line = "".join(action.move.letter for action in betting.log[: step + 1])
            mark = crc32(f"{starting_hand(hole)} {line}".encode())
            repeats[mark % REPEATS] += gain.error if mark // REPEATS % 2 else -gain.error
    return [1, net, net * net, total, total * total, *repeats]


class LuckSums(NamedTuple):
    """Over some hands. Those of two sets of hands add up."""

    hands: float = 0
    net: float = 0
    net_squared: float = 0
    gain: float = 0
    gain_squared: float = 0
    repeats: Sequence[float] = ()

    @classmethod
    def of(cls, row: Sequence[float]) -> "LuckSums":
        hands, net, net_squared, gain, gain_squared = (*row, 0, 0, 0, 0, 0)[:5]
        return cls(hands, net, net_squared, gain, gain_squared, row[5:])

    @property
    def result(self) -> Amount:
        return total_of(self.hands, self.net, self.net_squared)

    @property
    def against_sound_play(self) -> Amount:
        gain = total_of(self.hands, self.gain, self.gain_squared)
        return Amount(gain.mean, hypot(gain.band, Z95 * hypot(*self.repeats)))

    def adjusted(self, sound_result: Amount) -> Amount:
        """`sound_result` is what the sound player would expect from as many hands."""
        gain = self.against_sound_play
        return Amount(sound_result.mean + gain.mean, hypot(sound_result.band, gain.band))

    def per_100(self, total: Amount) -> Amount | None:
        return total.times(100 / self.hands) if self.hands >= FEWEST_FOR_A_BAND else None


def total_of(hands: float, total: float, squares: float) -> Amount:
    """A sum over hands with its band, given the sum of the squares too."""
    variance = max(squares - total * total / hands, 0) / (hands - 1) if hands > 1 else 0
    return Amount(total, Z95 * sqrt(variance * hands))
