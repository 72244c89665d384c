import hashlib
from functools import cache, partial
from random import Random

import pytest

from games.engine import DUEL, IllegalMove, Position
from games.engine.cpu import Level, choose, options
from games.engine.duel.hard import LONGEST
from games.engine.solver import Contradiction, count_candidates, minimax_guess
from tests.games.engine.playouts import (
    board,
    classes,
    every_code,
    mirror_images,
    plain_candidates,
    remembered_score,
    win_rate,
)

FALLIBLE = [level for level in Level if level is not Level.PERFECT]
EASY, NORMAL, HARD, MASTER = (partial(options, level) for level in FALLIBLE)

# Three answers remain, and whoever moves wins only one game in three.
BAD_TO_MOVE = board("5123", "1234", "2561", "5316")


def tells_nothing(code, history):
    answers = plain_candidates(DUEL, history)
    return code not in answers and len(classes(code, answers)) == 1


@pytest.mark.parametrize(
    ("level", "count", "digest"),
    [
        ("easy", 2362, "b51fc67e3c2cd28c"),
        ("normal", 942, "a0e9a22812ec275e"),
        ("hard", 317, "432db5fff89f7576"),
        ("master", 641, "121c02bd55bf4f74"),
    ],
)
def test_the_first_four_levels_play_as_in_release_1_0_0(level, count, digest):
    """The figures are those of this same code, run on that release."""
    random, found = Random(1), []
    for _ in range(40):
        answer = DUEL.draw(random)
        codes = [code for code in (DUEL.draw(random) for _ in range(random.randint(1, 3))) if code != answer]
        repeats = codes[:1] * random.choice([0, 0, 1, 2, 13, 16])
        found.append(options(level, board(answer, *codes, *repeats)))
    assert (sum(map(len, found)), hashlib.sha256(repr(found).encode()).hexdigest()[:16]) == (count, digest)


def test_normal_beats_easy():
    def last_row_for_easy(mover, history):
        return tuple(history[-1:]) if mover is EASY else None

    assert win_rate(NORMAL, EASY, recall=last_row_for_easy) > 0.58


def test_hard_beats_normal():
    assert win_rate(HARD, NORMAL) == pytest.approx(0.548, abs=0.0005)


def test_master_beats_hard():
    assert win_rate(MASTER, HARD) > 0.61


def test_master_beats_a_random_candidate():
    assert win_rate(MASTER, NORMAL) >= 0.61


@pytest.mark.parametrize("opening", ["1234", "6351"])
def test_master_beats_minimax(opening):
    def minimax(history):
        return [minimax_guess(DUEL, history)]

    assert win_rate(MASTER, minimax, openings=([opening], minimax([])), mirrored=False) >= 0.60


@pytest.mark.parametrize("level", Level)
def test_mirror_images_are_equally_likely(level):
    guesses = set(options(level, [("1234", (1, 2))]))
    assert {image for guess in guesses for image in mirror_images(guess)} == guesses


@pytest.mark.parametrize("level", Level)
def test_any_opening_can_come_up(level):
    assert options(level, []) == every_code(DUEL)
    assert len({choose(level, [], Random(seed)) for seed in range(20)}) > 15


def test_the_same_randomness_gives_the_same_guess():
    assert choose("normal", [("1234", (0, 3))], Random(1)) == choose("normal", [("1234", (0, 3))], Random(1))


def test_easy_remembers_only_the_latest_clue():
    history = board("4152", "1234", "2561")
    assert set(plain_candidates(DUEL, history)) < set(EASY(history)) <= set(plain_candidates(DUEL, history[1:]))


def test_normal_guesses_any_candidate():
    history = board("4152", "1234", "2561")
    assert NORMAL(history) == plain_candidates(DUEL, history)


def test_hard_is_perfect_among_candidates():
    @cache
    def wins(guess, answers):
        parts = map(tuple, classes(guess, answers, remembered_score).values())
        return len(answers) - sum(max(wins(reply, part) for reply in part) for part in parts)

    history = [("1234", (1, 2))]
    answers = tuple(plain_candidates(DUEL, history))
    most = max(wins(guess, answers) for guess in answers)
    assert HARD(history) == [guess for guess in answers if wins(guess, answers) == most]


def test_the_limit_is_ignored_only_where_it_is_out_of_reach():
    @cache
    def longest(answers):
        parts = (part for guess in answers for part in classes(guess, answers, remembered_score).values())
        return 1 + max((longest(tuple(part)) for part in parts), default=0)

    after_opening = classes("1234", every_code(DUEL)).values()
    assert 1 + max(longest(tuple(part)) for part in after_opening) == LONGEST


def test_master_guesses_what_cannot_be_the_answer():
    history = [("1234", (0, 3))]
    assert set(MASTER(history)).isdisjoint(plain_candidates(DUEL, history))


@pytest.mark.parametrize("level", FALLIBLE)
def test_no_fallible_level_is_the_first_to_wait(level):
    random = Random(level)
    for _ in range(15):
        answer, history = DUEL.draw(random), []
        while (code := choose(level, history, random)) != answer:
            before = count_candidates(DUEL, history)
            history += board(answer, code)
            assert count_candidates(DUEL, history) < before
    assert not any(tells_nothing(code, BAD_TO_MOVE) for code in options(level, BAD_TO_MOVE))


@pytest.mark.parametrize("level", FALLIBLE)
def test_only_master_waits_in_return(level):
    history = [*BAD_TO_MOVE, BAD_TO_MOVE[0]]
    assert {tells_nothing(code, history) for code in options(level, history)} == {level is Level.MASTER}


def test_master_does_not_take_its_own_wait_for_its_opponents():
    history = [*BAD_TO_MOVE[:2], BAD_TO_MOVE[0], BAD_TO_MOVE[2]]
    assert not any(tells_nothing(code, history) for code in MASTER(history))


@pytest.mark.parametrize("level", Level)
def test_takes_a_sure_win_even_from_one_who_waits(level):
    assert options(level, board("1243", "1234", "2134", "1324", "1342", "1234")) == ["1243"]


def test_master_takes_a_shot_with_the_last_guess():
    history = BAD_TO_MOVE + BAD_TO_MOVE[:1] * (DUEL.limit - len(BAD_TO_MOVE) - 1)
    assert MASTER(history) == plain_candidates(DUEL, history)


def test_waiting_for_a_sure_win_does_not_beat_master():
    random, winners = Random(1), []
    for answer in every_code(DUEL)[::3]:
        position = Position(DUEL, answer, seats=2, codes=("6543",))
        while (seat := position.to_move) is not None:
            waiting = answer if count_candidates(DUEL, position.history) == 1 else "6543"
            code = choose("master", position.history, random) if seat else waiting
            position = position.guess(seat, code, position.turn)
        winners.append(position.outcome.winner)
    assert winners.count(1) > winners.count(0)


def test_refuses_an_unknown_level():
    with pytest.raises(ValueError, match="'expert' is not a valid Level"):
        choose("expert", [], Random(1))


@pytest.mark.parametrize("history", [[("1234", (4, 0))], [("1234", (0, 3))] * DUEL.limit])
def test_refuses_a_finished_duel(history):
    with pytest.raises(IllegalMove, match="game over"):
        choose("easy", history, Random(1))


def test_even_easy_notices_a_contradiction():
    with pytest.raises(Contradiction):
        choose("easy", [("1234", (0, 3)), ("1234", (0, 2))], Random(1))
