"""Deals puzzles, and grades them by the effort of their steps. docs/puzzles.md gives the method."""

from bisect import bisect_left
from random import Random
from typing import NamedTuple

from games.engine.puzzles.notes import Clues
from games.engine.puzzles.sets import sets_of
from games.engine.puzzles.steps import steps_of
from games.engine.rules import CLASSIC, REPEATS, Rules, digits
from games.engine.scoring import Score, score

GRADES = range(1, 6)

MOST_EFFORT = {
    CLASSIC: (7, 12, 18, 26),
    REPEATS: (13, 19, 25, 36),
    digits(3): (9, 11, 14, 18),
    digits(4): (13, 19, 27, 39),
    digits(5): (22, 31, 45, 70),
}
"""For each kind, the most effort that grades 1 to 4 take. About a fifth of all puzzles fall in each grade."""
KINDS = list(MOST_EFFORT)

MOST_ROWS = 6
"""What a phone shows beside the notes and the keys."""
MOST_DEALS = 200


class Puzzle(NamedTuple):
    rules: Rules
    clues: Clues
    grade: int


def deal(rules: Rules, grade: int, random: Random) -> Puzzle:
    """Draws puzzles until one has this grade. After MOST_DEALS misses, at odds of 1 in 10¹², it gives the last one."""
    for _deal in range(MOST_DEALS):
        clues = draw_clues(rules, random)
        if len(clues) <= MOST_ROWS and _has_grade(rules, clues, grade):
            return Puzzle(rules, clues, grade)
    return Puzzle(rules, clues, grade_of(rules, clues))


def draw_clues(rules: Rules, random: Random) -> Clues:
    """Adds random rows until one answer is left, and then drops each row that is not needed."""
    sets, answer = sets_of(rules), rules.draw(random)
    rows, left = {}, sets.everything
    while left.bit_count() > 1:
        if (code := rules.draw(random)) != answer:
            rows[code] = sets.fitting(code, score(answer, code))
            left &= rows[code]
    for code in list(rows):
        if sets.common(fitting for other, fitting in rows.items() if other != code) == left:
            del rows[code]
    return tuple((code, score(answer, code)) for code in rows)


def grade_of(rules: Rules, clues: Clues) -> int:
    return _grade(rules, sum(step.effort for step in steps_of(rules, clues)))


def answer_to(rules: Rules, clues: Clues) -> str:
    sets = sets_of(rules)
    [answer] = sets.listed(sets.common(sets.fitting(*clue) for clue in clues))
    return answer


def broken_row(clues: Clues, answer: str) -> tuple[int, Score] | None:
    """The first row that a wrong answer does not fit, and what that row would have scored."""
    scores = [score(answer, code) for code, _score in clues]
    return next(((index, scores[index]) for index, (_code, given) in enumerate(clues) if scores[index] != given), None)


def _has_grade(rules: Rules, clues: Clues, grade: int) -> bool:
    """As `grade_of`, but it stops solving a puzzle that has turned out too hard."""
    effort = 0
    for step in steps_of(rules, clues):
        effort += step.effort
        if _grade(rules, effort) > grade:
            return False
    return _grade(rules, effort) == grade


def _grade(rules: Rules, effort: int) -> int:
    return 1 + bisect_left(MOST_EFFORT[rules], effort)
