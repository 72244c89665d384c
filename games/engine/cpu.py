"""The computer's side of a duel. It sees the board and nothing else."""

from enum import StrEnum
from random import Random

from games.engine.duel import hard, perfect
from games.engine.faults import Fault, IllegalMove
from games.engine.rules import DUEL
from games.engine.scoring import History
from games.engine.solver.clues import Knowledge, read, trace


class Level(StrEnum):
    """From the weakest to the strongest."""

    EASY = "easy"
    """Remembers the latest clue and forgets the others."""
    NORMAL = "normal"
    """Guesses any candidate."""
    HARD = "hard"
    """Guesses the candidate with the best winning chance."""
    MASTER = "master"
    """Also weighs guesses that cannot be the answer, for what they deny the opponent."""
    PERFECT = "perfect"
    """Plays only optimal guesses, waits included."""


def choose(level: str, history: History, random: Random) -> str:
    """The CPU's next guess. An unknown level, a faulty history or a finished duel is a ValueError."""
    return random.choice(options(level, history))


def options(level: str, history: History) -> list[str]:
    """The guesses that `level` picks from, each as likely as any other."""
    level = Level(level)
    rows = read(DUEL, history)
    turns = DUEL.limit - len(rows)
    if turns <= 0 or any(row.score.hits == DUEL.length for row in rows):
        raise IllegalMove(Fault.GAME_OVER)
    steps = list(trace(DUEL, rows))
    known = steps[-1]
    if not rows:
        return known.spelled()  # All openings mirror each other.
    match level:
        case Level.EASY:
            telling = set(hard.telling_guesses(known))
            return [code for code in Knowledge.of(DUEL, known.clues[-1:]).spelled() if code in telling]
        case Level.NORMAL:
            return known.spelled()
        case Level.HARD:
            return hard.best_guesses(known, known.spelled(), turns)[0]
        case Level.MASTER:
            guesses, margin = hard.best_guesses(known, hard.telling_guesses(known), turns)
            # Waiting in return holds a draw, so an opponent gains nothing by passing a bad position over.
            return [rows[-1].code] if margin < 0 and _opponent_has_waited(steps) else guesses
        case Level.PERFECT:
            return perfect.best_guesses(known, turns)


def _opponent_has_waited(steps: list[Knowledge]) -> bool:
    return any(steps[row].count == steps[row - 1].count for row in range(len(steps) - 1, 0, -2))
