"""The rules of play. Every hand, dealt or recorded, goes through `Hand.apply`."""

from holdem.rules.actions import CALL, FOLD, RAISE, Action, Move, Seat, Street
from holdem.rules.betting import Betting
from holdem.rules.hand import WATCHER, Hand, View
from holdem.rules.pots import Outcome, Pot
from holdem.rules.rake import NO_RAKE, Rake
from holdem.rules.setup import MOST_SEATS, Setup
from holdem.rules.structures import FixedLimit, NoLimit

__all__ = [
    "CALL",
    "FOLD",
    "MOST_SEATS",
    "NO_RAKE",
    "RAISE",
    "WATCHER",
    "Action",
    "Betting",
    "FixedLimit",
    "Hand",
    "Move",
    "NoLimit",
    "Outcome",
    "Pot",
    "Rake",
    "Seat",
    "Setup",
    "Street",
    "View",
]
