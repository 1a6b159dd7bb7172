"""The brain that is learned from people's hands. docs/bots.md describes it."""

from functools import lru_cache

import numpy as np

from bots.brains.brain import Policy, PublicState
from bots.network import Weights, shipped, tendencies_of
from bots.profile import Profile
from holdem.arrays import Ints, frozen


def decide(situation: PublicState, profile: Profile, weights: Weights | None = None) -> Policy:
    from bots.network.scores import policy_at
    from holdem.kernels.betting import pack

    rows, outputs, _ = weights or shipped()
    tendencies = _tendencies(*situation.images, profile)
    cards = np.array(situation.board, np.int64)
    return policy_at(pack(situation.betting), cards, tendencies, rows, outputs)


@lru_cache(maxsize=1024)
def _tendencies(*profiles: Profile) -> Ints:
    return frozen(np.array([tendencies_of(each) for each in profiles]))
