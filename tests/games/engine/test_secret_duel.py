from statistics import fmean

import pytest

from games.engine import DUEL, SECRET, IllegalMove, Position, hunter, score
from games.engine.review import review, review_position
from games.engine.solver import best_guess
from tests.games.engine.playouts import hunt, hunts_by

COLORS, THREE, FOUR = SECRET.duels[:3]
EMPTY = Position(FOUR, "", seats=2, variant=SECRET)
MISS = "4567"


def after(*codes):
    """Seat 0 hunts 9876, and seat 1 hunts 0258."""
    position = EMPTY.set_secret(0, "0258").set_secret(1, "9876")
    for turn, code in enumerate(codes):
        position = position.guess(turn % 2, code, turn)
    return position


def fault(move, *arguments):
    with pytest.raises(IllegalMove) as raised:
        move(*arguments)
    return raised.value.code


def test_each_seat_is_scored_against_the_others_code_and_learns_from_its_own_rows():
    position = after("0258", "0285")
    assert (position.clues(0), position.clues(1)) == ([("0258", (0, 1))], [("0285", (2, 2))])


@pytest.mark.parametrize(
    ("codes", "outcome"),
    [
        (["9876"], None),
        (["9876", MISS], ("solved", 0)),
        (["9876", "0258"], ("solved", None)),
        ([MISS, "0258"], ("solved", 1)),
        ([MISS] * 29, None),
        ([MISS] * 30, ("exhausted", None)),
        ([MISS] * 28 + ["9876", MISS], ("solved", 0)),
        ([MISS] * 29 + ["0258"], ("solved", 1)),
    ],
)
def test_turns_are_equal(codes, outcome):
    assert after(*codes).outcome == outcome


def test_a_code_is_set_once_and_before_any_guess():
    half = EMPTY.set_secret(1, "９８ ７６")
    assert (EMPTY.awaited, half.awaited, half.secret_of(1)) == ([0, 1], [0], "9876")
    assert half.set_secret(1, "9876") is half
    assert fault(half.set_secret, 1, "9875") == "secret_already_set"
    assert fault(half.guess, 0, MISS, 0) == "secrets_pending"
    assert fault(half.abort().set_secret, 0, MISS) == "game_over"
    assert fault(Position(DUEL, "1234", seats=2).set_secret, 0, "1234") == "no_secret"


def test_each_side_is_reviewed_as_a_solo_game():
    position = after("1234", "0123", "1235", "0258")
    report = review_position(position)
    for seat in (0, 1):
        alone = review(FOUR, position.clues(seat), seats=1)
        own = [guess for guess in report.guesses if guess.seat == seat]
        assert [(each.number, each.best, each.skill) for each in own] == [
            (each.number, each.best, each.skill) for each in alone.guesses
        ]
        assert (report.seats[seat].seat, report.seats[seat].luck) == (seat, alone.seats[0].luck)


@pytest.mark.parametrize(("rules", "games"), [(COLORS, 600), (THREE, 150), (FOUR, 100)], ids=["colors", "3", "4"])
def test_each_level_needs_fewer_guesses_than_the_one_below(rules, games):
    """Master's mean is par, by the next test. Five digits are left to `python -m tests.bench.solver hunts`."""
    easy, normal, hard = (fmean(hunts_by(level, rules, games)) for level in ("easy", "normal", "hard"))
    assert easy > normal > hard > review(rules, [], seats=1).par


@pytest.mark.parametrize("rules", SECRET.duels, ids=["colors", "3", "4", "5"])
def test_master_plays_the_solvers_game_under_one_renaming(rules):
    secret, names = rules.symbols[: -rules.length - 1 : -1], hunter.renaming(rules, "seed")
    history = []
    for code, got in hunt("master", rules, secret, "seed"):
        assert names.apply(code) == best_guess(rules, history)
        assert got == score(secret, code)
        history.append((names.apply(code), got))


def test_no_secret_is_always_slow_for_master():
    games = [hunt("master", FOUR, "9876", str(seed)) for seed in range(30)]
    assert len({game[0][0] for game in games}) > 25
    assert min(map(len, games)) <= 4 < max(map(len, games))


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_forgetful_level_never_repeats_a_guess(level):
    for seed in range(30):
        game = hunt(level, COLORS, "6543", str(seed))
        assert len(set(game)) == len(game)
