"""What the sound player wins in the player's chair, which luck-adjusted results start from."""

import json
from functools import cache, partial
from pathlib import Path

from coach.playout.sound_play import sound_style
from coach.values.averages import Amount
from game.simulation.compiled import play_seat, winnings_by_column
from game.table.training_table import SMALL_BET, TrainingTable
from holdem.statistics import Winnings
from holdem.workers import Workers, batches_of, in_order

# Ready-made tables have ten million hands each, which take minutes to play.
SHIPPED = Path(__file__).with_name("sound_rates.json")
SEED = 2**62 + 30  # so that these are not the hands of any simulation that is likely to be run
BATCH = 2_000  # hands
# For each hand that is adjusted, so that the sound player's luck is a small part of the band.
_HANDS_A_HAND, _FEWEST, _MOST = 400, 100_000, 3_200_000


def has_sound_rate(table: TrainingTable) -> bool:
    """Whether the coach knows every bot exactly, and can play it out."""
    return not table.is_unknown and all(bot.brain.is_compiled for bot in table.bots)


def key_of(digest: str) -> str:
    return f"{sound_style().brain.name} {digest}"


def hands_wanted(adjusted: float) -> int:
    """It goes up by doubling, so that a rate seldom moves."""
    wanted = _FEWEST
    while wanted < min(_HANDS_A_HAND * adjusted, _MOST):
        wanted *= 2
    return wanted


def shipped(digest: str) -> tuple[Winnings, int] | None:
    """With the chips in a big bet."""
    sums = _shipped().get(key_of(digest))
    return (Winnings(*sums), 2 * SMALL_BET) if sums else None


@cache
def _shipped() -> dict[str, list[int]]:
    rates: dict[str, list[int]] = json.loads(SHIPPED.read_text())
    return rates


def play_sound(table: TrainingTable, indexes: range) -> Winnings:
    return winnings_by_column(play_seat(table, sound_style(), SEED, indexes)[0][:, :1])[0]


def simulated(table: TrainingTable, hands: int, workers: Workers) -> Winnings:
    won, play = Winnings(), partial(play_sound, table)
    for batch in in_order(workers.executor, play, batches_of(hands, BATCH), 4 * workers.size):
        won.add(batch)
    return won


def rate_of(won: Winnings, big_bet: int) -> Amount:
    """In big bets a hand."""
    return Amount(won.per_100(big_bet) / 100, (won.band(big_bet) or 0) / 100)
