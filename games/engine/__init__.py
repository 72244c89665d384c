"""The game itself: no Django, no clock, and no randomness but what the caller hands in.

>>> score("1234", "1122")
Score(hits=1, blows=1)
>>> position = Position(CLASSIC, answer="4152").guess(seat=0, typed="1 2 3 4", turn=0)
>>> position.history
[('1234', Score(hits=0, blows=3))]
"""

from games.engine.faults import Fault, IllegalMove
from games.engine.position import Outcome, Position, Reason
from games.engine.rules import CLASSIC, COLORS, DUEL, LEVELS, REPEATS, Rules, digits, plain_digits
from games.engine.scoring import History, Score, score

__all__ = [
    "CLASSIC",
    "COLORS",
    "DUEL",
    "LEVELS",
    "REPEATS",
    "Fault",
    "History",
    "IllegalMove",
    "Outcome",
    "Position",
    "Reason",
    "Rules",
    "Score",
    "digits",
    "plain_digits",
    "score",
]
