import numpy as np

from games.engine.rules import Rules, digits
from games.engine.scoring import History
from games.engine.solver.clues import Knowledge
from games.engine.solver.sampling import spread
from games.engine.solver.space import SMALL, WIN

MOST_PAIRS = SMALL.size**2
MOST_GUESSES = digits(5).size
SAMPLE = 2_500


def minimax_guess(rules: Rules, history: History) -> str:
    """The guess whose largest reply class is smallest; on a tie a candidate, and then the lowest code.

    This is exact up to 4 digits, and with 5 once 840 candidates or fewer remain. Beyond that the same rule
    picks from a fixed sample of the codes and of the candidates, which bounds the time and the memory.
    """
    known = Knowledge.of(rules, history)
    space, answers = known.space, known.candidates
    if known.count <= 2:
        return space.unpack(answers[0])
    guesses = space.codes()
    if len(guesses) * len(answers) > MOST_PAIRS or len(guesses) > MOST_GUESSES:
        answers = spread(answers, SAMPLE)
        guesses = np.concatenate([answers, spread(guesses, SAMPLE)])
    splits = space.splits(guesses, answers)
    ranking = np.lexsort((guesses, -splits[:, WIN], splits.max(axis=1)))
    return space.unpack(guesses[ranking[0]])
