"""No-limit matches between bots, 100 big blinds deep."""

from bots.reads import HandWithReads, Reads
from bots.style import HUMAN, parse_style
from holdem.rules import CALL, RAISE, Hand, Setup
from holdem.statistics import Winnings
from holdem.streams import Stream


def at_no_limit(styles, stacks, dice):
    cards = dice.cards(5 + 2 * len(stacks))
    holes = tuple(cards[5 + 2 * seat : 7 + 2 * seat] for seat in range(len(stacks)))
    return HandWithReads(
        Hand.deal(Setup.standard(10, stacks, no_limit=True), holes, cards[:5]), Reads.start(styles)
    )


def match(players, hands):
    """What the first player wins, in big blinds per 100 hands, and its band."""
    size, winnings = len(players), Winnings()
    for number in range(hands):
        first, dice = number % size, Stream("no limit", number)
        seated = players[-first:] + players[:-first]
        styles = tuple(HUMAN if name == "all-in" else parse_style(name) for name in seated)
        play = at_no_limit(styles, (1000,) * size, dice)
        while not (betting := play.hand.betting).is_over:
            if seated[betting.to_act] == "all-in":
                move = RAISE if RAISE in betting.legal_moves else CALL
                play = play.apply(move, to=betting.most_raise_to)
            else:
                play = play.bot_acts(dice.fraction(), dice.fraction())
        winnings.record(play.hand.outcome().net[first])
    return winnings.per_100(10), winnings.band(10)
