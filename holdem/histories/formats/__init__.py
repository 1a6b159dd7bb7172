"""Every format of hand history. docs/development.md says how to add one."""

from holdem.histories.formats import bovada, ipoker, ohh, pacific, phh, pokerstars

# They are asked in this order. PokerStars goes last: it claims other sites' hands, to name them.
FORMATS = {
    each.FORMAT.name: each.FORMAT for each in (ohh, ipoker, phh, pacific, bovada, pokerstars)
}
