"""The slider brain, version 1. docs/bots.md describes how it plays."""

from bots.brains.situation import Policy, Situation
from bots.brains.sliders_1 import postflop, preflop
from bots.profile import Profile


def decide(situation: Situation, profile: Profile) -> Policy:
    return (postflop if situation.board else preflop).decide(situation, profile)
