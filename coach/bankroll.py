"""What a win rate and a spread say about results to come. Amounts are in big bets.

Results are taken to be a Brownian motion whose drift is the true win rate. That rate is itself
unknown: it is taken to be normal around the measured one, with the sample's standard error.
"""

from dataclasses import dataclass
from math import erfc, exp, inf, pi, sqrt
from statistics import NormalDist

from holdem.equity.estimate import Z95

FEWEST_TO_TELL = 5_000  # hands. In fewer, a few big pots decide both the rate and its band.
_FAR_TAIL = 25  # standard deviations, past which a normal tail is its density over the distance
_LARGEST_BANKROLL = 1e9


def _below(z: float) -> float:
    """The normal distribution function. `NormalDist.cdf` loses the far tail."""
    return erfc(-z / sqrt(2)) / 2


@dataclass(frozen=True)
class Outlook:
    rate: float  # per 100 hands
    spread: float  # the standard deviation of the result of 100 hands
    sample: int | None = None  # the hands that the rate was measured on; None if it is known

    @property
    def error(self) -> float:
        """The standard error of the rate."""
        return self.spread * sqrt(100 / self.sample) if self.sample else 0.0

    @property
    def band(self) -> float:
        return Z95 * self.error

    @property
    def likely_rates(self) -> tuple[float, float]:
        return self.rate - self.band, self.rate + self.band

    @property
    def chance_of_no_edge(self) -> float:
        """That the true rate is not above zero."""
        return _below(-self.rate / self.error) if self.error else float(self.rate <= 0)

    @property
    def is_too_small_to_tell(self) -> bool:
        if self.sample is None:
            return False
        return self.sample < FEWEST_TO_TELL or abs(self.rate) <= self.band

    @property
    def hands_to_tell(self) -> float:
        """The sample that would no longer be too small, if the rate stayed as it is."""
        return max(100 * (Z95 * self.spread / self.rate) ** 2, FEWEST_TO_TELL) if self.rate else inf

    def expected(self, hands: float) -> float:
        return self.rate * hands / 100

    def deviation(self, hands: float) -> float:
        """Luck grows with the root of the hands, and an error in the rate with the hands."""
        return sqrt(self.spread**2 * hands / 100 + (self.error * hands / 100) ** 2)

    def result(self, hands: float, share: float) -> float:
        """That share of all results after so many hands are below this one."""
        return self.expected(hands) + NormalDist().inv_cdf(share) * self.deviation(hands)

    def chance_behind(self, hands: float) -> float:
        return _below(-self.expected(hands) / self.deviation(hands))

    def risk_of_ruin(self, bankroll: float, hands: float = inf) -> float:
        """The chance of being down by the whole bankroll at any time within so many hands.

        For a known rate, it is the chance of ending below that, and by reflection the chance of
        having been there and come back. Each averages over a normal rate in closed form.
        """
        tilt = 2 * bankroll / self.spread**2
        shifted = self.rate - tilt * self.error**2
        exponent = -tilt * (self.rate + shifted) / 2
        if hands < inf:
            ends_below = (-bankroll - self.expected(hands)) / self.deviation(hands)
            comes_back = (-bankroll + shifted * hands / 100) / self.deviation(hands)
        elif self.error:
            ends_below, comes_back = -self.rate / self.error, shifted / self.error
        else:
            return exp(min(exponent, 0))
        if comes_back < -_FAR_TAIL:  # where the exponential alone would overflow
            came_back = exp(-(ends_below**2) / 2) / (-comes_back * sqrt(2 * pi))
        else:
            came_back = exp(exponent) * _below(comes_back)
        return min(_below(ends_below) + came_back, 1.0)

    def bankroll_for(self, risk: float, hands: float = inf) -> float | None:
        """None if no bankroll is enough, because the true rate may well be a losing one."""
        low, high = 0.0, _LARGEST_BANKROLL
        if self.risk_of_ruin(high, hands) > risk:
            return None
        while high - low > 0.01:
            middle = (low + high) / 2
            low, high = (middle, high) if self.risk_of_ruin(middle, hands) > risk else (low, middle)
        return high
