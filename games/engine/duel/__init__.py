"""The duel, solved: any guess is legal, waits included, and after 20 guesses it is a draw.

A *margin* is the mover's wins less the mover's losses, counted over the candidates. A position's *value* is its
margin when both sides play perfectly. A *wait* is a guess that cannot win and tells nothing.

>>> value([])
-22
"""

from games.engine.duel import exact
from games.engine.faults import Fault, IllegalMove
from games.engine.rules import DUEL, Rules
from games.engine.scoring import History
from games.engine.solver import Advice
from games.engine.solver.clues import Knowledge, read


class Wait(Advice):
    """Advice to repeat a guess, because every guess that tells something does worse."""


def value(history: History) -> int:
    """The value of the position after `history`. A full board is worth 0, and a game that is won has no value."""
    rows = read(DUEL, history)
    if len(rows) > DUEL.limit or any(row.score.hits == DUEL.length for row in rows):
        raise IllegalMove(Fault.GAME_OVER)
    return exact.value(Knowledge.of(DUEL, rows), DUEL.limit - len(rows))


def advise(rules: Rules, history: History) -> Advice:
    """An optimal guess in a running duel. The solver's own would finish soonest, and often hand over the win."""
    known = Knowledge.of(rules, history)
    code = exact.best_guess(known, max(rules.limit - len(history), 1))
    kind = Wait if any(code == clue.code and clue.score.hits < rules.length for clue in known.clues) else Advice
    return kind(code, known.count, estimated=False)


def chance(margin: int, candidates: int) -> float:
    """The winning chance, from 0 to 1, that a margin stands for. A draw counts as half a win."""
    return (candidates + margin) / (2 * candidates)
