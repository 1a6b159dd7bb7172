"""What a best response wins from the sound player, on turns and rivers from its own play.

`python -m scripts.shipped.soundness` makes the figures of the "How it works" page again.
"""

from itertools import count, islice

from bots.reads import HandWithReads, Reads
from bots.style import parse_style
from coach.playout.sound_play import sound_style
from core.means import Mean
from holdem.rules import Hand, Setup, Street
from holdem.solver import Subgame
from holdem.solver.locking import locked_strategy
from holdem.solver.solution import solver_for
from holdem.streams import Stream
from scripts.shipped.figures import save

SPOTS = {Street.RIVER: 200, Street.TURN: 50}
SEATS, SMALL_BET, STACK = 6, 4, 400
FOR_SCALE = "regular"
ACCURACY = 0.0002


def starts_of(street):
    """Where that street begins with two players, in hands that six sound players play."""
    setup = Setup.standard(SMALL_BET, (STACK,) * SEATS)
    for number in count():
        stream = Stream("soundness", street.text, number)
        cards = stream.cards(5 + 2 * SEATS)
        holes = tuple(cards[5 + 2 * seat : 7 + 2 * seat] for seat in range(SEATS))
        reads = Reads.start((sound_style(),) * SEATS)
        state = HandWithReads(Hand.deal(setup, holes, cards[:5]), reads)
        while not state.hand.betting.is_over and state.hand.betting.street < street:
            state = state.bot_acts(stream.fraction())
        if not state.hand.betting.is_over and len(state.hand.betting.live) == 2:
            yield state


def losses_at(state):
    """As shares of the pot, and as the mean over the two seats.

    With no rake the equilibrium's values add up to the pot, so they cancel out of that mean.
    """
    betting, reads = state.hand.betting, state.reads
    ranges = [reads.ranges[seat] for seat in betting.live]
    subgame = Subgame(betting, state.hand.board, ranges, merges=False)
    solver = solver_for(subgame, ACCURACY)
    solver.run()
    walker, losses = solver.walker, {}
    for name in ("sound", FOR_SCALE):
        playing = reads._replace(styles=(parse_style(name),) * SEATS)
        won = {"best_response": 0.0, "equilibrium": 0.0}
        for player, seat in enumerate(betting.live):
            locked = locked_strategy(subgame, walker, playing.lock(betting, seat))
            free = 1 - player, solver.averages[1 - player], locked
            won["best_response"] += walker.best_value(*free)
            won["equilibrium"] += walker.value(*free)
        losses |= {(name, key): (each / betting.pot - 1) / 2 for key, each in won.items()}
    return losses


def measured(street, spots):
    means, pots, worst = {}, 0, 0.0
    for state in islice(starts_of(street), spots):
        losses = losses_at(state)
        for key, share in losses.items():
            means.setdefault(key, Mean()).add_hand(share)
        pots += state.hand.betting.pot / state.hand.betting.setup.big_bet
        worst = max(worst, losses["sound", "best_response"])
    figures = {"street": street.text, "spots": spots, "pot": pots / spots, "worst": worst}
    for (name, key), mean in means.items():
        figures.setdefault(name, {})[key] = mean.to_json()
    return figures


if __name__ == "__main__":
    save("soundness", [measured(street, spots) for street, spots in SPOTS.items()])
