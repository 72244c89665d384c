"""The CPU as each variant's opponent: its levels, how it guesses, and what a hint against it aims at."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from games.engine import SECRET, SHARED, History, Rules, duel, solver
from games.engine.cpu import Level
from games.models import Game
from games.thinking import cpu_guess, hunter_guess

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Opponent(NamedTuple):
    levels: "dict[str, StrOrPromise]"
    """How each level plays, from the weakest up."""
    sees: "StrOrPromise"
    guess: Callable[[Game, str, History], str]
    """Makes a level's guess from the CPU's own clues."""
    advise: Callable[[Rules, History], solver.Advice]


def _hunt(game: Game, level: str, clues: History) -> str:
    """The seed is the same in every process and after a restart, and a player cannot work it out from the id."""
    return hunter_guess(level, game.rules, clues, salted_hmac("cpu", game.pk, algorithm="sha256").hexdigest())


OPPONENTS = {
    SHARED: Opponent(
        levels={
            Level.EASY: _("Forgets clues, as a beginner does."),
            Level.NORMAL: _("Always guesses a code that could be the answer."),
            Level.HARD: _("Picks the best of the codes that could be the answer."),
            Level.MASTER: _("Also picks guesses for what they keep from you."),
            Level.PERFECT: _("Never makes a mistake, and knows when to wait."),
        },
        sees=_("The CPU sees only what you see."),
        guess=lambda game, level, clues: cpu_guess(level, clues),
        advise=duel.advise,
    ),
    SECRET: Opponent(
        levels={
            Level.EASY: _("Forgets clues, as a beginner does."),
            Level.NORMAL: _("Overlooks a clue now and then."),
            Level.HARD: _("Always guesses a code that could be the answer."),
            Level.MASTER: _("Plays the solver’s best guess every time."),
        },
        sees=_("The CPU never sees your code, only its own guesses and their scores."),
        guess=_hunt,
        advise=solver.advise,
    ),
}
