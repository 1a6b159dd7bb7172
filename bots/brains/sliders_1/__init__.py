"""The slider brain, version 1. docs/bots.md describes how it plays."""

from bots.brains.brain import Policy, Situation
from bots.brains.sliders_1 import postflop, preflop
from bots.brains.sliders_1.no_limit import size
from bots.profile import Profile

__all__ = ["decide", "size"]


def decide(situation: Situation, profile: Profile) -> Policy:
    if situation.board:
        return postflop.decide(situation, profile)
    return preflop.decide(situation, profile)
