from games.models.game import Game
from games.models.seat import CPU_LEVELS, Result, Seat

__all__ = ["CPU_LEVELS", "Game", "Result", "Seat"]
