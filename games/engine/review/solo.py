"""A solo guess is judged by how much nearer to the end it should bring the game.

Skill is the share of the best guess's progress that it makes. A guess that tells nothing makes none. The
`turns` left on the board matter only in a duel: a solo player aims at few guesses whatever the limit.
"""

from games.engine.review.judgement import Judgement, forecast, luck, skill
from games.engine.solver.advice import advice_for, plan_for, total_after
from games.engine.solver.clues import Clue, Knowledge
from games.engine.solver.search import likely_total
from games.engine.solver.space import WIN, Counts


class SearchJudge:
    """Judges the guesses from one position of a small game or an endgame, by playing each of them out."""

    def __init__(self, known: Knowledge, effort: float) -> None:
        self._known = known
        self._effort = effort
        self._plan = plan_for(known, effort)
        mean = self._plan.total / known.count
        self._best = forecast(self._plan.code, known.split(self._plan.code), expected_guesses=mean)

    def judge(self, row: Clue, turns: int) -> Judgement:
        known = self._known
        split = known.split(row.code)
        total = total_after(known, row.code, self._plan, self._effort)
        played = forecast(row.code, split, expected_guesses=total / known.count)
        guesses_lost = (total - self._plan.total) / known.count
        best = self._best if guesses_lost > 0 else played
        return Judgement(played, best, skill(guesses_lost), _luck(known, split, row))


class SampleJudge:
    """Judges the guesses from one position of a large game, by how finely each splits the candidates."""

    def __init__(self, known: Knowledge, effort: float) -> None:
        self._known = known
        advice = advice_for(known, effort)
        split = known.split(advice.code)
        self._best = forecast(advice.code, split)
        self._best_progress = _progress(split)
        self._estimated = advice.estimated

    def judge(self, row: Clue, turns: int) -> Judgement:
        split = self._known.split(row.code)
        played = forecast(row.code, split)
        # Rounded, because equal splits may add up in another order and differ in the last bit.
        share_lost = round(1 - _progress(split) / self._best_progress, 9)
        best = self._best if share_lost > 0 else played
        return Judgement(played, best, skill(share_lost), _luck(self._known, split, row), self._estimated)


def _progress(split: Counts) -> float:
    """Roughly how many guesses, over all candidates, a guess that splits them so will save."""
    return float(likely_total(split.sum()) - likely_total(split[WIN + 1 :]).sum())


def _luck(known: Knowledge, split: Counts, row: Clue) -> int | None:
    """The fewer answers left, the luckier; and a win is luckier than being left with one."""
    merits = -split
    merits[WIN] = 0
    return luck(split, merits, merits[known.space.reply(*row.score)])
