"""How often a brain makes a move in a spot, worked out from its whole policy."""

from holdem.cards import cards_text
from holdem.holdings import avoiding
from holdem.streams import Stream

BOARDS = [cards_text(Stream("board", number).cards(5)) for number in range(40)]
HEADS_UP_BETS = [
    "call check / bet",
    "raise call / check bet",
    "raise call / check bet call / check bet",
    "call check / check check / bet call / bet",
]
FOUR_WAY_BETS = [
    "call call call check / bet",
    "call call call check / check check check check / bet",
]


def rate(play, move, among=1):
    """How often the player to act makes a move, over the hands that they could hold."""
    held = play.reads.ranges[play.hand.betting.to_act] * avoiding(play.hand.board) * among
    return play.policy()[move] @ held / held.sum()
