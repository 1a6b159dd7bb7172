"""Every format of hand history. docs/development.md says how to add one."""

from holdem.histories.formats import bovada, phh, pokerstars

# They are asked in this order. PokerStars goes last: it claims other sites' hands, to name them.
FORMATS = {each.name: each for each in (phh.FORMAT, bovada.FORMAT, pokerstars.FORMAT)}
