"""The slider brain, version 1. docs/bots.md describes how it plays."""

from bots.brains.situation import Policy, Situation
from bots.brains.sliders_1 import postflop, preflop
from bots.profile import Profile


def decide(situation: Situation, profile: Profile) -> Policy:
    if situation.board:
        return postflop.decide(situation, profile)
    return preflop.decide(situation, profile)
