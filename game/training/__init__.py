"""A training session as plain logic: a table, a seed and the player's moves give all the rest."""

from game.training.dealt import PLAYER, Dealt
from game.training.table import MOST_HANDS, TrainingTable

__all__ = ["MOST_HANDS", "PLAYER", "Dealt", "TrainingTable"]
