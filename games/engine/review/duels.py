"""A duel's guess is judged by the winning chance that it keeps, if both sides then play as Hard."""

from collections.abc import Sequence
from itertools import takewhile

from games.engine import duel
from games.engine.review.judgement import Judgement, forecast, luck, skill
from games.engine.review.report import GuessReview, Verdict
from games.engine.rules import DUEL
from games.engine.solver.clues import Clue, Knowledge
from games.engine.solver.symmetry import standardizing

EVEN = 0.5


class DuelJudge:
    """Judges the guesses from one position. Skill is the share of the best winning chance that is kept."""

    def __init__(self, known: Knowledge) -> None:
        self._known = known

    def judge(self, row: Clue, turns: int) -> Judgement:
        known = self._known
        # The chances are those of a mirror image that opens with 1234, so that all duels share their costly start.
        mirror = standardizing(DUEL, [clue.code for clue in known.clues] or [row.code])
        image = Knowledge.of(DUEL, [(mirror.apply(clue.code), clue.score) for clue in known.clues])
        guess = mirror.apply(row.code)

        # A player who did better by waiting still gets the credit.
        codes, margin = duel.best_guesses(image, duel.telling_guesses(image), turns)
        candidates = set(known.spelled())
        code = min(map(mirror.undo, codes), key=lambda code: (code not in candidates, code))
        best_chance = duel.chance(margin, known.count)
        best = forecast(code, known.split(code), chance=best_chance)

        chance = duel.chance(duel.margins(image, [guess], turns)[guess], known.count)
        played = forecast(row.code, known.split(row.code), chance=chance)

        outcomes = list(image.outcomes(guess))
        chances = {
            outcome.clues[-1].score: duel.chance(-duel.margin(outcome, turns - 1), outcome.count)
            for outcome in outcomes
        }
        chance_after = chances.get(row.score, 1.0)
        sizes = [int(played.candidate), *(outcome.count for outcome in outcomes)]
        return Judgement(
            played,
            best if chance < best_chance else played,
            skill(1 - chance / best_chance),
            luck(sizes, [1.0, *chances.values()], chance_after),
            chance_after=chance_after,
        )


def turning_point(guesses: Sequence[GuessReview]) -> GuessReview | None:
    """The guess that handed over the win, through a mistake or an unlucky score.

    Of the loser's guesses since the loser last stood at least even, it is the one that gave up the most.
    There is none if nobody found the answer, or if the winner found it without being ahead.
    """
    if not guesses or guesses[-1].verdict is not Verdict.SOLVED:
        return None
    behind = takewhile(lambda guess: (guess.chance_after or 0) < EVEN, guesses[-2::-2])
    return max(behind, key=lambda guess: (guess.best.chance or 0) - (guess.chance_after or 0), default=None)
