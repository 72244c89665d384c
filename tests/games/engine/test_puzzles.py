from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from games.engine import CLASSIC, REPEATS, digits
from games.engine.puzzles import GRADES, KINDS, answer_to, broken_row, deal, dealing, explain, rating
from tests.games.engine.playouts import every_code
from tests.games.engine.puzzle_claims import claims, scores

PUZZLES = {CLASSIC: 800, REPEATS: 500, digits(3): 550, digits(4): 150, digits(5): 25}
EXAMPLE = (("2165", (0, 3)), ("4563", (2, 0)), ("2145", (0, 3)))


any_of = np.bitwise_or.reduce


def bits_of(cells):
    return sum(1 << 10 * place + int(symbol) for place, symbol in cells)


def check_by_brute_force(rules, codes, uses, clues):
    """`uses` holds each code's cells, as bits. All the tables shrink to the codes that the notes still allow."""
    scored = np.array([scores(codes, code) for code, _score in clues], dtype=np.int8)
    fits = (scored == np.array([[[hits], [hits + blows]] for _code, (hits, blows) in clues])).all(1)
    assert ["".join(map(str, code)) for code in codes[fits.all(0)]] == [answer_to(rules, clues)]
    assert all(np.delete(fits, row, 0).all(0).sum() > 1 for row in range(len(clues))), "a row is spare"
    cells = bits_of(product(range(rules.length), rules.symbols))
    for step in (steps := explain(rules, clues)):
        rows, out = list(step.reason.rows), bits_of(step.ruled_out)
        options = [{symbol for symbol in range(10) if cells >> 10 * at + symbol & 1} for at in range(rules.length)]
        premise, kept = claims(step.reason, clues, codes, scored, options, rules.repeats)
        assert premise, (clues, step, "its premise is false")
        assert kept[fits[rows].all(0)].all(), (clues, step, "its conclusion does not follow from its rows")
        assert 0 < out == cells ^ any_of(uses[kept]), (clues, step, "its conclusion rules out other cells")
        for fewer in combinations(range(len(clues)), len(rows) - 1) if len(rows) > 1 else ():
            assert any_of(uses[fits[list(fewer)].all(0)]) == cells, (clues, step, "fewer rows would do")
        if step.example:
            [at] = np.flatnonzero(uses == bits_of(enumerate(step.example)))
            assert fits[rows, at].tolist() == [True] * (len(rows) - 1) + [False], (clues, step, "a bad example")
            assert step.ruled_out[0] in enumerate(step.example)
        left = np.flatnonzero(uses & out == 0)
        codes, uses, scored, fits = np.asfortranarray(codes[left]), uses[left], scored[..., left], fits[:, left]
        cells ^= out
        assert all((codes[:, place] == int(symbol)).all() for place, symbol in step.placed)
    assert len(codes) == 1
    return steps


@pytest.mark.parametrize("rules", KINDS, ids=["colors", "repeats", "3 digits", "4 digits", "5 digits"])
def test_every_step_follows_from_its_rows_for_the_reason_that_it_gives(rules):
    random, codes = Random(1), np.array([list(map(int, code)) for code in every_code(rules)], order="F")
    uses = (1 << codes + 10 * np.arange(rules.length)).sum(1)
    puzzles = [dealing.draw_clues(rules, random) for _ in range(PUZZLES[rules])]
    reasons = Counter(step.reason.name for clues in puzzles for step in check_by_brute_force(rules, codes, uses, clues))
    assert reasons["no_fit"] < 0.1 * reasons.total()


@pytest.mark.parametrize("rules", KINDS)
def test_every_grade_is_dealt_and_takes_more_effort_than_the_last(rules):
    puzzles = [deal(rules, grade, Random(grade)) for grade in GRADES]
    assert (
        [puzzle.grade for puzzle in puzzles] == [dealing.grade_of(rules, each.clues) for each in puzzles] == [*GRADES]
    )
    efforts = [sum(step.effort for step in explain(rules, puzzle.clues)) for puzzle in puzzles]
    assert efforts == sorted(set(efforts))


def test_a_known_puzzle_needs_one_row_at_a_time_and_a_wrong_answer_breaks_a_row():
    assert answer_to(CLASSIC, EXAMPLE) == "1523"
    assert {len(step.reason.rows) for step in explain(CLASSIC, EXAMPLE)} == {1}
    assert broken_row(EXAMPLE, "1523") is None
    assert broken_row(EXAMPLE, "1532") == (1, (1, 1))
    with pytest.raises(ValueError, match="exactly one"):
        explain(CLASSIC, EXAMPLE[:2])


def share_solved(strength, rules, random, puzzles):
    """Of a simulated player whose true rating is `strength`, once their first 30 puzzles have found it."""
    skill, results = rating.NEWCOMER, []
    for _ in range(30 + puzzles):
        grade = rating.next_grade(skill, rules)
        results.append(random.random() < rating.chance(rating.Skill(strength, 0), rating.difficulty(rules, grade)))
        skill = rating.rate(skill, rules, grade, results[-1])
    return sum(results[30:]) / puzzles


@pytest.mark.parametrize("strength", [1400, 1550, 1700, 1850, 2000])
def test_weak_and_strong_players_solve_about_three_in_four(strength):
    assert share_solved(strength, CLASSIC, Random(strength), puzzles=600) == pytest.approx(0.75, abs=0.05)
