"""Puzzles: a few scored rows that leave exactly one answer, and the steps by which a person finds it.

>>> from games.engine import CLASSIC
>>> clues = (("2165", (0, 3)), ("4563", (2, 0)), ("2145", (0, 3)))
>>> answer_to(CLASSIC, clues)
'1523'
>>> first = explain(CLASSIC, clues)[0]
>>> first.reason.name, first.reason.rows
('no_hits', (0,))
"""

from games.engine.puzzles.dealing import GRADES, KINDS, Puzzle, answer_to, broken_row, deal
from games.engine.puzzles.notes import Cell, Clues, Reason
from games.engine.puzzles.steps import Step, explain

__all__ = ["GRADES", "KINDS", "Cell", "Clues", "Puzzle", "Reason", "Step", "answer_to", "broken_row", "deal", "explain"]
