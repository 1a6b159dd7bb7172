"""Every brain there has been. A released brain never changes: a better one goes beside it.

A brain must choose alike on every machine, so it keeps to integers and to plain arithmetic in a
fixed order: no `exp` or `**` on floats, no `sum` of an array, no matrix product, no sort.
"""

from bots.brains import house_1, sliders_1
from bots.brains.brain import Brain, Network, SoundNetwork
from bots.brains.sliders_1.no_limit import size
from bots.profile import PRESETS
from holdem.errors import NewerVersion, quoted

REGISTRY: dict[str, Brain] = {}


def register(brain: Brain) -> Brain:
    if REGISTRY.setdefault(brain.name, brain) is not brain:
        raise ValueError(f"There is a brain called {brain.name} already.")
    return brain


SLIDERS_1 = register(Brain("sliders", 1, sliders_1.decide, size))
HOUSE_1 = register(Brain("house", 1, house_1.decide, house_1.size, has_sliders=False))
SLIDERS_2 = register(
    Brain("sliders", 2, Network("sliders_2.npz"), human_floor=0.0001, no_limit=SLIDERS_1)
)
SOUND_1 = register(
    Brain(
        "sound",
        1,
        SoundNetwork("sound_1.npz"),
        has_sliders=False,
        image=PRESETS["regular"],
        no_limit=SLIDERS_1,
    )
)

FOR_NEW_BOTS = SLIDERS_2  # those with sliders
FOR_PEOPLE = SLIDERS_2  # The coach reads people with it, so a change needs a new coach's version.
FOR_SOUND_PLAY = SOUND_1  # what the coach calls sound


def named(name: str) -> Brain:
    if name not in REGISTRY:
        raise NewerVersion(
            f"This install has no brain called {quoted(name)}. It may come from a newer version."
        )
    return REGISTRY[name]


def newest(family: str) -> Brain | None:
    kin = (brain for brain in REGISTRY.values() if brain.family == family)
    return max(kin, key=lambda brain: brain.version, default=None)
