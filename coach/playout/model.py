"""The model player, who takes over the player's cards in a play-out, and the rule for advice."""

from math import log

from bots import brains
from bots.brains.brain import Brain, PublicState
from bots.profile import Profile
from bots.reads import Reads
from holdem.holdings import ANY_TWO, holding_of
from holdem.rules import Move, Seat, View

# A little looser and harder to bluff than `regular`, since that wins more at short tables. With
# position at its highest, it checks weak hands to the aggressor, where most people often bet them.
MODEL = Profile(42, 100, 68, 50)
_WEIGHT, _FLOOR = 0.1, 0.01  # the first in big bets


def model_chances(view: View, reads: Reads) -> dict[Move, float]:
    """How often the model player makes each legal move with these cards."""
    return _chances(brains.FOR_PEOPLE, MODEL, view, reads)


def sound_chances(view: View, reads: Reads) -> dict[Move, float]:
    """How often the sound player makes each legal move with these cards."""
    return _chances(brains.FOR_SOUND_PLAY, brains.FOR_SOUND_PLAY.image, view, reads)


def _chances(brain: Brain, profile: Profile, view: View, reads: Reads) -> dict[Move, float]:
    policy = brain.decide(PublicState(view.betting, view.board, reads.images, ANY_TWO), profile)
    return {move: policy.item(move, holding_of(view.hole)) for move in view.betting.legal_moves}


def rarity_penalty(chance: float, big_bet: int) -> float:
    """What is added to a move's value to choose the advice: most negative for the least usual.

    The highest value alone would exploit the model's own errors, and teach thin bluffs.
    """
    return _WEIGHT * big_bet * log(chance + _FLOOR)


def stood_in_for(view: View, reads: Reads) -> list[Seat]:
    """The opponents whose own brain cannot be played out, so that another takes over."""
    return [seat for seat in view.opponents if not reads.styles[seat].brain.is_compiled]


def brains_in_play_outs(view: View, reads: Reads) -> tuple[Brain, ...]:
    """By seat. The brain that models people plays for the player, and for any that cannot."""
    return tuple(
        style.brain if seat != view.seat and style.brain.is_compiled else brains.FOR_PEOPLE
        for seat, style in enumerate(reads.styles)
    )
