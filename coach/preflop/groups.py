"""Sklansky and Malmuth's starting-hand groups, from Hold'em Poker for Advanced Players."""

from holdem.holdings import CELL_OF, GRID
from holdem.notation import parse_range

GROUPS = {
    1: "AA KK QQ JJ AKs",
    2: "TT AQs AJs KQs AKo",
    3: "99 ATs KJs QJs JTs AQo",
    4: "88 KTs QTs J9s T9s 98s AJo KQo",
    5: "77 A9s-A2s Q9s T8s 97s 87s 76s 65s KJo QJo JTo",
    6: "66 55 K9s J8s 86s 75s 54s ATo KTo QTo",
    7: "44 33 22 K8s-K2s Q8s T7s 64s 53s 43s J9o T9o 98o",
    8: "J7s 96s 85s 74s 42s 32s A9o K9o Q9o J8o T8o 87o 76o 65o 54o",
}
WORST = 9  # every other hand

GROUP_OF = dict.fromkeys(GRID, WORST) | {
    GRID[cell]: group for group, hands in GROUPS.items() for cell in CELL_OF[parse_range(hands) > 0]
}
