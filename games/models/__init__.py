from games.models.analysis import Analysis, Sweep
from games.models.game import Game
from games.models.seat import CPU_LEVELS, Result, Seat

__all__ = ["CPU_LEVELS", "Analysis", "Game", "Result", "Seat", "Sweep"]
