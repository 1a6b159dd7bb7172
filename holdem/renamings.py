"""The 24 ways to rename the suits, and what each makes of every card and holding."""

from itertools import permutations

import numpy as np

from holdem.arrays import frozen
from holdem.holdings import HOLDINGS

RENAMINGS = tuple(permutations(range(4)))  # each has the new name of each suit
RENAMED_CARDS = frozen(np.arange(52) // 4 * 4 + np.tile(RENAMINGS, 13))  # (24, 52)
_LOW, _HIGH = np.sort(RENAMED_CARDS[:, HOLDINGS]).transpose(2, 0, 1)
RENAMED_HOLDINGS = frozen(np.ascontiguousarray(_HIGH * (_HIGH - 1) // 2 + _LOW))  # (24, 1326)
