"""The sound player's part: its chances, its pull on the advice, and its seat in a play-out."""

from collections.abc import Iterable
from math import log

from bots import brains
from bots.brains.brain import Brain, PublicState
from bots.reads import Reads
from bots.style import Style
from holdem.holdings import ANY_TWO, holding_of
from holdem.rules import NO_RAKE, RAISE, Betting, Move, Seat, View

IN_THE_MIX = 0.2  # A move that the sound player makes this often is never an error.
RARE = 0.05
_WEIGHT, _FLOOR = 0.15, 0.01  # the first in big bets


def sound_style() -> Style:
    return Style(brains.FOR_SOUND_PLAY.image, brains.FOR_SOUND_PLAY)


def sound_chances(view: View) -> dict[Move, float]:
    """How often the sound player makes each legal move with these cards."""
    style = sound_style()
    policy = style.brain.decide(PublicState(view.betting, view.board, (), ANY_TWO), style.profile)
    return {move: policy.item(move, holding_of(view.hole)) for move in view.betting.legal_moves}


def with_or_without_rake(view: View, chances: dict[Move, float]) -> dict[Move, float]:
    """Before the flop, the higher of each move's chance here and with no rake.

    The values have paid the rake already. A pull toward the folds that it causes would charge it
    twice, so where the rake alone changes sound play, the values decide.
    """
    if view.board or not view.betting.setup.rake:
        return chances
    unraked = sound_chances(view._replace(betting=view.betting.with_rake(NO_RAKE)))
    return {move: max(chance, unraked[move]) for move, chance in chances.items()}


def likeliest(chances: dict[Move, float], among: Iterable[Move]) -> Move:
    return max(among, key=chances.__getitem__)


def pulls(betting: Betting, chances: dict[Move, float], is_for_value: bool) -> dict[Move, float]:
    """For each move that may be advised, the chips that are added to its value to choose.

    The highest value alone would teach how to beat these opponents, and nobody else. Our bots also
    fold to raises too often. So after the flop, no value can justify a rare re-raise, or a rare
    raise that is not for value.
    """
    counts_on_folds = betting.street and betting.bet_count > is_for_value
    return {
        move: _WEIGHT * betting.setup.big_bet * log(chance + _FLOOR)
        for move, chance in chances.items()
        if not (move is RAISE and counts_on_folds and chance < RARE)
    }


def stood_in_for(view: View, reads: Reads) -> list[Seat]:
    """The opponents whose own brain cannot be played out, so that another takes over."""
    return [seat for seat in view.opponents if not reads.styles[seat].brain.is_compiled]


def brains_in_play_outs(view: View, reads: Reads) -> tuple[Brain, ...]:
    """By seat. The brain that models people plays for any opponent whose own cannot."""
    own = [each.brain if each.brain.is_compiled else brains.FOR_PEOPLE for each in reads.styles]
    own[view.seat] = brains.FOR_SOUND_PLAY
    return tuple(own)
