"""Each player's share of the pot: counted when that is possible, sampled when it is not."""

from holdem.equity.calculate import Equity, Showing, calculate
from holdem.equity.estimate import Estimate
from holdem.equity.spot import Spot

__all__ = ["Equity", "Estimate", "Showing", "Spot", "calculate"]
