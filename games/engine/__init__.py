"""The game itself: no Django, no clock, and no randomness but what the caller hands in.

>>> score("1234", "1122")
Score(hits=1, blows=1)
>>> position = Position(CLASSIC, answer="4152").guess(seat=0, typed="1 2 3 4", turn=0)
>>> position.history
[('1234', Score(hits=0, blows=3))]
"""

from games.engine.faults import Fault, IllegalMove
from games.engine.outcome import Outcome, Reason
from games.engine.position import Position
from games.engine.rules import CLASSIC, COLORS, DUEL, LEVELS, REPEATS, Rules, digits, plain_digits
from games.engine.scoring import History, Score, score
from games.engine.variant import SECRET, SHARED, VARIANTS, Variant

__all__ = [
    "CLASSIC",
    "COLORS",
    "DUEL",
    "LEVELS",
    "REPEATS",
    "SECRET",
    "SHARED",
    "VARIANTS",
    "Fault",
    "History",
    "IllegalMove",
    "Outcome",
    "Position",
    "Reason",
    "Rules",
    "Score",
    "Variant",
    "digits",
    "plain_digits",
    "score",
]
