"""Simulated win rates, for the bankroll page to start from."""

import json
from functools import cache
from pathlib import Path

from bots.profile import PRESETS
from coach.bankroll import Outlook
from game.simulation.batch import Plan, play_compiled
from game.simulation.heroes import parse_hero
from game.training import TrainingTable

# The coach takes minutes to play so many hands, so its results are shipped.
COACH_RATES = Path(__file__).with_name("coach_rates.json")
HEROES = ("coach", *PRESETS)
_HANDS = 30_000


@cache
def simulated(hero: str, table_name: str) -> Outlook:
    """For one of `HEROES`, at a ready-made table."""
    if hero == "coach":
        return Outlook(**json.loads(COACH_RATES.read_text())["tables"][table_name])
    table = TrainingTable.ready_made(table_name)
    won = play_compiled(Plan(table, parse_hero(hero), _HANDS), range(_HANDS)).winnings[0]
    return Outlook(won.per_100(table.big_bet), won.spread(table.big_bet) or 0, _HANDS)
