from games.models.daily import Daily
from games.models.game import Game
from games.models.modes import MATCHES, PRACTICE, Mode
from games.models.seat import CPU_LEVELS, Result, Seat

__all__ = ["CPU_LEVELS", "MATCHES", "PRACTICE", "Daily", "Game", "Mode", "Result", "Seat"]
