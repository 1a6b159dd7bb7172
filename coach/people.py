"""Reading a person as the preset that plays most like them."""

import numpy as np

from bots.profile import PRESETS
from coach.statistics import ActionCounts

HANDS_FOR_A_READ = 100

# Everyone plays more hands at a short table, so the presets are measured at several sizes:
# VPIP, PFR, and the share of bets among bets and calls, in the order of PRESETS. Each figure is
# from 5,000 hands against the first bots of the default table.
_MEASURED = {
    2: [(49, 10, 64), (65, 41, 80), (63, 16, 59), (63, 7, 36), (72, 57, 81), (83, 75, 85)],
    3: [(33, 5, 71), (53, 26, 83), (57, 12, 63), (64, 6, 39), (64, 41, 84), (81, 65, 88)],
    4: [(24, 4, 62), (42, 21, 75), (51, 10, 50), (66, 6, 26), (56, 35, 75), (78, 60, 78)],
    6: [(18, 3, 64), (32, 17, 77), (43, 9, 52), (62, 5, 25), (46, 30, 77), (74, 61, 80)],
    10: [(10, 3, 58), (19, 9, 73), (33, 6, 45), (56, 4, 19), (33, 20, 72), (66, 53, 74)],
}
_WEIGHTS = np.array([1, 1.5, 0.5])  # the last rests on the fewest actions


def read_of(counts: ActionCounts, table_size: float) -> str:
    """`table_size` is the mean number of players dealt in with them."""
    if counts.hands < HANDS_FOR_A_READ or not counts.asked:
        return "average"
    actions = counts.bets + counts.calls
    shares = [counts.vpip, counts.pfr, counts.bets / actions if actions else 0.5]
    by_size = np.array(list(_MEASURED.values()))
    expected = np.apply_along_axis(
        lambda row: np.interp(table_size, list(_MEASURED), row), 0, by_size
    )
    distances = np.square((expected - 100 * np.array(shares)) * _WEIGHTS).sum(axis=1)
    return list(PRESETS)[int(distances.argmin())]
