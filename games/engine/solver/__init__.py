"""Advice from guesses and scores alone. Every function is deterministic and safe to call from any thread.

>>> from games.engine import CLASSIC
>>> history = [("1234", (0, 3))]
>>> count_candidates(CLASSIC, history)
88
"""

from games.engine.solver.advice import Advice, advise, best_guess
from games.engine.solver.clues import Contradiction, count_candidates
from games.engine.solver.minimax import minimax_guess

__all__ = ["Advice", "Contradiction", "advise", "best_guess", "count_candidates", "minimax_guess"]
