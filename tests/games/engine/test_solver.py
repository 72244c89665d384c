from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from random import Random

import pytest

from games.engine import CLASSIC, DUEL, LEVELS, REPEATS, digits
from games.engine.solver import advise, best_guess, count_candidates, minimax_guess
from games.engine.solver.advice import plan_for
from games.engine.solver.clues import Knowledge
from tests.games.engine.playouts import (
    board,
    classes,
    every_code,
    lengths,
    plain_candidates,
    play,
    random_candidate,
    remembered_score,
    total,
)


@pytest.mark.parametrize(("rules", "solved_in"), [(CLASSIC, [1, 3, 53, 191, 112]), (REPEATS, [1, 6, 62, 533, 694])])
def test_minimax_gives_the_published_figures(rules, solved_in):
    assert lengths(rules, minimax_guess) == dict(enumerate(solved_in, start=1))


@pytest.mark.parametrize("level", [5, 8])
def test_minimax_still_solves_a_large_game(level):
    rules = digits(level)
    assert len(play(rules, minimax_guess, rules.draw(Random(level)))) <= level + 3


@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (CLASSIC, board("4152", "1234", "1243", "2134")),
        (REPEATS, board("6616", "1122", "3344", "1355")),
        (digits(3), board("905", "012", "034", "567", "185")),
        (digits(5), board("01239", "01234", "01235")),
    ],
)
def test_search_matches_an_exhaustive_one_off_the_book(rules, history):
    guesses = every_code(rules)

    def split(guess, answers):
        return tuple(map(tuple, classes(guess, answers, remembered_score).values()))

    @cache
    def optimum(answers):
        if len(answers) <= 2:
            return 2 * len(answers) - 1
        ways = {split(guess, answers) for guess in guesses} - {(answers,)}
        return len(answers) + min(sum(map(optimum, parts)) for parts in ways)

    answers = tuple(plain_candidates(rules, history))
    plan = plan_for(Knowledge.of(rules, history))
    assert plan.total == optimum(answers) == len(answers) + sum(map(optimum, split(plan.code, answers)))


@pytest.mark.parametrize(("rules", "opening"), [(CLASSIC, ["1234", "2143"]), (REPEATS, ["1122", "3344"])])
def test_beats_minimax_after_a_persons_own_opening(rules, opening):
    assert total(lengths(rules, best_guess, opening)) < total(lengths(rules, minimax_guess, opening))


@pytest.mark.parametrize(("level", "games"), [(5, 400), (6, 250)])
def test_beats_a_random_candidate_in_large_games(level, games):
    # The gap is about a third of a guess, and takes hundreds of games to stand clear of chance.
    rules, random = digits(level), Random(level)
    answers = [rules.draw(random) for _ in range(games)]
    hint = cache(partial(best_guess, rules))
    ours = sum(len(play(rules, lambda _, history: hint(tuple(history)), answer)) for answer in answers)
    assert ours < sum(len(play(rules, random_candidate(random), answer)) for answer in answers)


@pytest.mark.parametrize("level", LEVELS)
def test_every_hint_brings_the_answer_nearer(level):
    rules = digits(level)
    history = play(rules, best_guess, rules.draw(Random(level)))
    counts = [count_candidates(rules, history[:rows]) for rows in range(len(history))]
    assert counts == sorted(set(counts), reverse=True)


@pytest.mark.parametrize(
    ("rules", "history", "candidates", "estimated"),
    [
        (DUEL, [("1234", (0, 3))], 88, False),
        (digits(4), [("0123", (0, 1))], 1440, False),
        (digits(5), [("01234", (0, 0))], 120, True),
        (digits(5), [("01234", (4, 0)), ("01235", (4, 0))], 4, False),
        (digits(6), [], 151_200, False),
        (digits(6), [("012345", (6, 0))], 1, False),
    ],
)
def test_advice_counts_exactly_and_admits_to_a_sample(rules, history, candidates, estimated):
    assert advise(rules, history) == (best_guess(rules, history), candidates, estimated)


def test_rows_that_told_nothing_do_not_change_the_advice():
    history = board("7294", "5678")
    assert advise(digits(4), history * 400) == advise(digits(4), history)


def test_threads_get_the_advice_that_one_alone_gets():
    random = Random(1)
    games = [REPEATS, digits(4), digits(6)] * 4
    histories = [board(*(rules.draw(random) for _ in range(3))) for rules in games]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(advise, games, histories)) == list(map(advise, games, histories))
