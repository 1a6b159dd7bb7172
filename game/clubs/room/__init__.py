"""A club table as plain logic. The time, the randomness and the club's ledger are passed in."""

from random import Random

from game.clubs.room.cash import CashGame
from game.clubs.room.house import Guest, House, Movement, Refused
from game.clubs.room.room import Room
from game.clubs.room.sit_and_go import SitAndGo
from game.clubs.room.state import Phase, Player, Rules, State

__all__ = [
    "Guest",
    "House",
    "Movement",
    "Phase",
    "Player",
    "Refused",
    "Room",
    "Rules",
    "State",
    "open_room",
]


def open_room(rules: Rules, state: State, house: House, dice: Random) -> Room:
    """The table as it was stored. `advance` applies what has fallen due since."""
    return (SitAndGo if rules.is_sit_and_go else CashGame)(rules, state, house, dice)
