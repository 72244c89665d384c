"""A duel's guess is judged by the winning chance that it keeps, if both sides then play perfectly."""

from collections.abc import Sequence
from itertools import takewhile

from games.engine import duel
from games.engine.duel import exact
from games.engine.review.judgement import Judgement, forecast, luck, skill
from games.engine.review.report import GuessReview, Verdict
from games.engine.solver.clues import Clue, Knowledge
from games.engine.solver.space import WIN

EVEN = 0.5


class DuelJudge:
    """Judges the guesses from one position. Skill is the share of the best winning chance that is kept."""

    def __init__(self, known: Knowledge) -> None:
        self._known = known

    def judge(self, row: Clue, turns: int) -> Judgement:
        known = self._known
        code = exact.best_guess(known, turns)
        best_chance = duel.chance(exact.value(known, turns), known.count)
        best = forecast(code, known.split(code), chance=best_chance)

        outcomes = list(known.outcomes(row.code))
        margins = [-exact.value(outcome, turns - 1) for outcome in outcomes]
        split = known.split(row.code)
        chance = duel.chance(int(split[WIN]) + sum(margins), known.count)
        played = forecast(row.code, split, chance=chance)

        chances = {
            outcome.clues[-1].score: duel.chance(margin, outcome.count)
            for outcome, margin in zip(outcomes, margins, strict=True)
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

    Of the loser's guesses since the loser last stood at least even, it is the one that gave up the most chance. It
    is never the opening, since all are alike. There is none if nobody found the answer, if the winner found it without
    being ahead, or if no guess gave up any chance.
    """
    if not guesses or guesses[-1].verdict is not Verdict.SOLVED:
        return None
    behind = takewhile(lambda guess: (guess.chance_after or 0) < EVEN, guesses[-2:0:-2])
    return max((guess for guess in behind if _given_up(guess) > 0), key=_given_up, default=None)


def _given_up(guess: GuessReview) -> float:
    return (guess.best.chance or 0) - (guess.chance_after or 0)
