"""Asking the sound player, or weights that were trained like it, how it plays."""

from bots.brains import SOUND_1
from bots.brains.brain import PublicState, SoundNetwork
from bots.style import Style
from holdem.holdings import ANY_TWO
from holdem.rules import Betting, Setup
from holdem.rules.actions import parse_moves


def trained(file):
    return Style(SOUND_1.image, SOUND_1._replace(decide=SoundNetwork(str(file.resolve()))))


def policy(betting, board=(), brain=SOUND_1):
    return brain.decide(PublicState(betting, board, (), ANY_TWO), brain.image)


def after(seats, line="", setup=None):
    """The betting at $4/$8, after moves of one letter each."""
    betting = Betting.start(setup or Setup.standard(4, (200,) * seats))
    for move in parse_moves(line):
        betting = betting.apply(move)
    return betting
