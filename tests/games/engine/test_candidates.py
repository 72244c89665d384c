import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import CLASSIC, DUEL, REPEATS, Rules, digits, score
from games.engine.solver import Contradiction, advise, count_candidates, minimax_guess
from games.engine.solver.space import space_of
from tests.games.engine.playouts import board, every_code, plain_candidates
from tests.games.engine.strategies import any_rules, codes


def test_the_engine_alone_needs_neither_numpy_nor_django():
    check = "import sys, games.engine; sys.exit(bool({'numpy', 'django'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@given(any_rules, st.data())
def test_packed_codes_score_as_text_does(rules, data):
    answer, guess = data.draw(codes(rules)), data.draw(codes(rules))
    space = space_of(rules)
    assert space.replies(guess, space.pack(answer)).tolist() == [space.reply(*score(answer, guess))]


@pytest.mark.parametrize("rules", [CLASSIC, REPEATS, digits(1), digits(3), digits(5)])
def test_lists_every_code_once_and_in_order(rules):
    space = space_of(rules)
    assert space.codes().tolist() == space.pack(*every_code(rules)).tolist()
    assert [space.unpack(code) for code in space.codes()] == every_code(rules)


@pytest.mark.parametrize("rules", [DUEL, REPEATS, digits(1), digits(2), digits(4), digits(5)])
@pytest.mark.parametrize("rows", range(4))
def test_counts_as_plain_python_does(rules, rows):
    random = Random(rows)
    history = board(*(rules.draw(random) for _ in range(rows + 1)))
    assert count_candidates(rules, history) == len(plain_candidates(rules, history))


@pytest.mark.parametrize(("hits", "count"), [(0, 1_334_961), (1, 1_334_960), (8, 45), (10, 1)])
def test_level_10_counts_are_the_rencontres_numbers(hits, count):
    assert count_candidates(digits(10), [("3041592687", (hits, 10 - hits))]) == count


def test_reads_a_history_that_came_from_json():
    assert count_candidates(CLASSIC, [["１２３４", [0, 3]]]) == 88


@pytest.mark.parametrize("ask", [count_candidates, advise, minimax_guess])
@pytest.mark.parametrize(
    ("rules", "history", "row"),
    [
        (CLASSIC, [("1234", (3, 1))], 1),
        (CLASSIC, [("1234", (0, 1))], 1),
        (CLASSIC, [("1234", (0, 3)), ("1234", (1, 2)), ("1256", (0, 2))], 2),
        (digits(7), [("0123456", (7, 0)), ("0123457", (0, 6))], 2),
    ],
)
def test_a_contradiction_names_its_row(ask, rules, history, row):
    with pytest.raises(Contradiction, match=f"no answer fits the scores up to row {row}") as error:
        ask(rules, history)
    assert error.value.row == row


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (("123", (0, 2)), "wrong length"),
        (("1237", (0, 2)), "unknown symbol"),
        (("1123", (0, 2)), "repeated symbol"),
        (("1234", (3, 2)), "cannot score"),
        (("1234", (-1, 3)), "cannot score"),
        (("1234", (1.0, 2)), "expected"),
        (("1234", "12"), "expected"),
        (("1234", 1, 2), "expected"),
        ((1234, (1, 2)), "expected"),
        (None, "expected"),
    ],
)
def test_a_malformed_row_is_named(entry, message):
    with pytest.raises(ValueError, match=f"row 2: .*{message}"):
        count_candidates(CLASSIC, [("1234", (0, 3)), entry])


def test_refuses_a_game_that_it_cannot_hold():
    with pytest.raises(ValueError, match="cannot hold"):
        count_candidates(Rules("0123456789", length=8, repeats=True, limit=10), [])
