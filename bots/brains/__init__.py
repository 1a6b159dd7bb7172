"""Every brain there has been. A released brain never changes: a better one goes beside it.

A brain must choose alike on every machine, so it keeps to integers and to plain arithmetic in a
fixed order: no `exp` or `**` on floats, no `sum` of an array, no matrix product, no sort.
"""

from bots.brains import house_1, sliders_1
from bots.brains.situation import Brain, Policy, Situation, Sizer

__all__ = ["BRAINS", "HOUSE", "SIZERS", "SLIDERS", "Brain", "Policy", "Situation", "has_newer"]

BRAINS: dict[str, Brain] = {"sliders-1": sliders_1.decide, "house-1": house_1.decide}
SIZERS: dict[str, Sizer] = {"sliders-1": sliders_1.size, "house-1": house_1.size}

# The newest of each kind, which new tables get.
SLIDERS = "sliders-1"
HOUSE = "house-1"


def has_newer(brain: str) -> bool:
    family, _, version = brain.rpartition("-")
    return f"{family}-{int(version) + 1}" in BRAINS
