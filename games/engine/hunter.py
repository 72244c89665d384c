"""The computer's side of a secret duel, where it hunts a code alone. It sees its own guesses and their scores."""

from random import Random

from games.engine.cpu import Level
from games.engine.rules import Rules
from games.engine.scoring import History
from games.engine.solver import best_guess
from games.engine.solver.clues import Knowledge
from games.engine.solver.symmetry import Symmetry

LEVELS = (Level.EASY, Level.NORMAL, Level.HARD, Level.MASTER)
"""Perfect plays only the shared answer, which is the duel that is solved."""

MEMORY = {Level.EASY: 0.4, Level.NORMAL: 0.75, Level.HARD: 1.0}
"""The chance that a level heeds each clue before the latest. Master plays the solver's best guess."""


def choose(level: str, rules: Rules, history: History, seed: str) -> str:
    """The CPU's next guess. Use one seed for a whole game, and hide it: the same seed gives the same guesses.

    The CPU thinks under a renaming drawn from the seed. The solver alone would always be slow on the same codes.
    """
    if Level(level) not in LEVELS:
        raise ValueError(f"the level {level} does not play secret duels")
    names = renaming(rules, seed)
    renamed = [(names.apply(code), score) for code, score in history]
    if (memory := MEMORY.get(Level(level))) is None:
        return names.undo(best_guess(rules, renamed))
    return names.undo(_fitting_guess(rules, renamed, memory, Random(f"{seed} {len(history)}")))


def renaming(rules: Rules, seed: str) -> Symmetry:
    """A random order of the places, and random names for the symbols."""
    random = Random(seed)
    places = tuple(random.sample(range(rules.length), rules.length))
    return Symmetry(places, rules.symbols, "".join(random.sample(rules.symbols, len(rules.symbols))))


def _fitting_guess(rules: Rules, history: History, memory: float, random: Random) -> str:
    """A random new code that fits the latest clue, and each earlier one with a chance of `memory`."""
    heeded = [row for row in history[:-1] if random.random() < memory]
    known = Knowledge.of(rules, [*heeded, *history[-1:]])
    played = {code for code, _score in history}
    picks = random.sample(range(known.count), min(known.count, len(played) + 1))
    return next(code for code in map(known.space.unpack, known.candidates[picks]) if code not in played)
