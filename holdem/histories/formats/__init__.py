"""Every format of hand history. docs/development.md says how to add one."""

from holdem.histories.formats import bovada, ipoker, ohh, pacific, phh, pokerstars

# They are asked in this order. PokerStars goes last: it claims other sites' hands, to name them.
_ALL = ohh.FORMAT, ipoker.FORMAT, phh.FORMAT, pacific.FORMAT, bovada.FORMAT, pokerstars.FORMAT
FORMATS = {each.name: each for each in _ALL}
