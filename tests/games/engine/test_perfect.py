from functools import cache
from statistics import fmean

import pytest

from games.engine import duel
from games.engine.cpu import options
from tests.games.engine.plain_duels import (
    CODES,
    best_reply,
    brute_margin,
    brute_value,
    distinct_guesses,
    members,
    outcomes,
    result,
    small_positions,
    waits,
    wins,
)


def optimal(guesses, answers, turns):
    """The optimal guesses, without the waits if there are others."""
    best = [guess for guess in guesses if brute_margin(guess, answers, turns) == brute_value(answers, turns)]
    return [guess for guess in best if not waits(guess, answers)] or best


def against_normal(guess, answers, turns, perfect=True):
    return wins(guess, answers) - sum(_prospect(left, turns - 1, not perfect) for _, left in outcomes(guess, answers))


@cache
def _prospect(answers, turns, perfect):
    if not turns:
        return 0
    guesses = optimal(distinct_guesses(answers), answers, turns) if perfect else members(answers)
    return (max if perfect else fmean)([against_normal(guess, answers, turns, perfect) for guess in guesses])


def test_plays_the_optimal_guesses_that_do_best_against_normal_and_waits_only_if_it_must():
    waited = narrowed = 0
    for history, answers, turns in small_positions(60):
        prospects = {guess: against_normal(guess, answers, turns) for guess in optimal(CODES, answers, turns)}
        best = [guess for guess, prospect in prospects.items() if prospect > max(prospects.values()) - 1e-9]
        if waits(best[0], answers):
            [repeat] = options("perfect", history)
            assert repeat in dict(history)
            waited += 1
        else:
            assert options("perfect", history) == best
            narrowed += len(best) < len(prospects)
    assert waited
    assert narrowed


def test_against_itself_the_second_mover_wins_191_and_nothing_is_drawn():
    assert result("perfect", "perfect") == (169, 191)


@pytest.mark.parametrize(("level", "first", "second"), [("normal", 228.1, 219.1), ("hard", 224, 207.75)])
def test_the_answers_that_it_wins_against_weaker_levels(level, first, second):
    """Master and Easy take longer, and are left to `python -m tests.bench.solver perfect`."""
    assert (result("perfect", level)[0], result(level, "perfect")[1]) == pytest.approx((first, second), abs=0.05)


@pytest.mark.parametrize("perfect_moves", [True, False], ids=["to move", "not to move"])
def test_a_best_reply_gains_nothing_in_either_seat(perfect_moves):
    """The whole of six openings, and a branch of each other. `python -m tests.bench.solver best_reply` does it all."""
    whole = [[("1234", got)] for got in [(2, 2), (1, 3), (3, 0), (0, 4), (2, 0), (2, 1)]]
    branches = [[("1234", got), ("2156", (1, 1))] for got in [(1, 1), (1, 2), (0, 2), (0, 3)]]
    for history in whole + branches:
        assert best_reply(history, perfect_moves) == duel.value(history)
