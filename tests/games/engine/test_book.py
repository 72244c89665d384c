import subprocess
import sys

import pytest

from games.engine import CLASSIC, DUEL, REPEATS, digits
from games.engine.solver import best_guess, book
from games.engine.solver.book.writing import RECIPES, write
from games.engine.solver.clues import read
from tests.games.engine.playouts import lengths, total


@pytest.mark.parametrize(
    ("rules", "expected", "worst"),
    [
        (CLASSIC, 1446, 5),
        (DUEL, 1446, 5),
        (REPEATS, 5626, 5),
        (digits(1), 55, 10),
        (digits(2), 451, 7),
        (digits(3), 3575, 7),
        (digits(4), 26_274, 7),
    ],
)
def test_against_every_answer(rules, expected, worst):
    found = lengths(rules, best_guess)
    assert total(found) == expected == book.look_up(rules, []).total
    assert max(found) <= worst


@pytest.mark.parametrize(
    ("rules", "opening", "expected"),
    [(CLASSIC, "6351", 1446), (REPEATS, "5262", 5626), (digits(3), "840", 3575)],
)
def test_a_mirror_image_of_the_opening_does_as_well(rules, opening, expected):
    assert total(lengths(rules, best_guess, [opening])) == expected


@pytest.mark.parametrize("opening", ["4444", "3633", "5225", "6142"])
def test_covers_every_kind_of_opening_with_repeats(opening):
    assert book.look_up(REPEATS, read(REPEATS, [(opening, (1, 0))])) is not None


def test_the_command_refuses_an_unknown_book():
    command = [sys.executable, "-m", "games.engine.solver.book", "classic", "chess"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (2, "")
    assert "no such book: chess" in result.stderr


@pytest.mark.parametrize("name", ["classic", "digits-2", "digits-3"])
def test_the_stored_book_is_what_the_command_writes(name):
    recipe = RECIPES[name]
    assert write(recipe) == book.path_of(recipe.rules).read_text()
