"""Sessions played by a fixed script, to hold each brain to what it did when it was released.

`python -m tests.recording BRAIN` prints that brain's recording.
"""

import sys
from hashlib import sha256

from bots.brains import named
from bots.profile import Profile
from bots.style import Style
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.cards import cards_text
from holdem.histories.packed import pack_hand
from holdem.rules import CALL
from holdem.streams import Stream
from tests.no_limit import at_no_limit

# Numbers, not presets, which may be retuned. The small buy-in brings all-ins and side pots.
_PROFILES = [
    (23, 45, 39, 15),
    (37, 80, 68, 38),
    (55, 30, 42, 50),
    (76, 10, 26, 90),
    (54, 60, 75, 55),
]
_PROFILES += [(83, 10, 90, 66), (0, 0, 0, 0), (100, 100, 100, 100), (5, 99, 97, 71)]
_TABLES = [(slice(9), 25), (slice(3, 8), 4), (slice(4, 6), 25), (slice(1, 2), 25)]
_HANDS = 30


def scripted(table, seed, script, hands):
    """Each hand of a session whose player chooses by the stream `script`."""
    stacks = table.fresh_stacks
    for number in range(1, hands + 1):
        dealt = TrainingHand.start(table, seed, number, stacks)
        while not dealt.betting.is_over:
            choices = (*dealt.betting.legal_moves, CALL, CALL)
            dealt = dealt.act(choices[script.below(len(choices))])
        yield dealt
        stacks = dealt.next_stacks(table)


def record(brain):
    lines = []
    for seed, (seats, buy_in) in enumerate(_TABLES):
        table = TrainingTable(
            tuple(Style(Profile(*sliders), named(brain)) for sliders in _PROFILES[seats]), 4, buy_in
        )
        for dealt in scripted(table, seed, Stream("script", seed), _HANDS):
            hand, outcome = dealt.state.hand, dealt.state.hand.outcome()
            actions = "".join(action.move.letter for action in hand.betting.log)
            digest = _digest(dealt.by_chair(dealt.state.reads.ranges)[1:])
            cards = cards_text(dealt.view.hole + hand.board)
            lines.append(f"{cards:14} {digest} {outcome.net[dealt.seat]:+4} {actions}\n")
    return "".join(lines) + "".join(_no_limit(brain))


def _no_limit(brain):
    styles = [Style(Profile(*sliders), named(brain)) for sliders in _PROFILES]
    for number in range(2 * _HANDS):
        dice = Stream("no-limit script", number)
        seated = tuple(styles[dice.below(len(styles))] for _ in range(2 + dice.below(5)))
        play = at_no_limit(seated, tuple(30 + dice.below(1200) for _ in seated), dice)
        while not play.hand.betting.is_over:
            play = play.bot_acts(dice.fraction(), dice.fraction())
        yield f"{_digest(play.reads.ranges)} {pack_hand(play.hand)['actions']}\n"


def _digest(ranges):
    """Every bit of every probability that the bots acted on is in their ranges."""
    return sha256(b"".join(weights.astype("<f8").tobytes() for weights in ranges)).hexdigest()[:12]


if __name__ == "__main__":
    sys.stdout.write(record(sys.argv[1]))
