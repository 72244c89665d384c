from collections import Counter
from random import Random
from statistics import fmean

import pytest

from games.engine import CLASSIC, DUEL, REPEATS, digits, score
from games.engine.review import Review, SeatReview, Verdict, review
from games.engine.solver import Contradiction, best_guess, count_candidates
from tests.games.engine.playouts import board, classes, plain_candidates, play

GAME = board("4152", "1234", "2345", "1234", "6412", "4152")


def solo(history, rules=CLASSIC):
    return review(rules, history, seats=1).guesses


def test_an_empty_game():
    assert review(CLASSIC, [], seats=1) == Review((), (SeatReview(0, 0, None, None),), par=1446 / 360)


def test_counts_the_answers_and_lists_them_once_few():
    for rows, guess in enumerate(solo(GAME)):
        before, after = plain_candidates(CLASSIC, GAME[:rows]), plain_candidates(CLASSIC, GAME[: rows + 1])
        assert (guess.number, guess.before, guess.after) == (rows + 1, len(before), len(after))
        assert guess.remaining == (tuple(after) if len(after) <= 12 else None)


@pytest.mark.parametrize(
    ("rules", "seats", "answer"), [(CLASSIC, 1, "4152"), (DUEL, 2, "4152"), (digits(5), 1, "41520")]
)
def test_the_splits_count_the_answers_that_give_each_score(rules, seats, answer):
    history = board(answer, *(code[: rules.length] for code in ("12345", "12560", "21563")))
    for rows, guess in enumerate(review(rules, history, seats).guesses):
        candidates = plain_candidates(rules, history[:rows])
        for each in (guess.played, guess.best):
            counted = Counter(score(candidate, each.code) for candidate in candidates)
            assert each.split == tuple(sorted(counted.items(), reverse=True))


def test_names_the_first_row_that_had_ruled_a_guess_out():
    assert [guess.ruled_out_by for guess in solo(GAME)] == [None, None, 1, 2, None]


def test_forecasts_say_what_each_guess_would_leave():
    guess = solo(board("4152", "1234", "1243"))[1]
    answers = plain_candidates(CLASSIC, GAME[:1])
    assert guess.best.code == best_guess(CLASSIC, GAME[:1])
    assert guess.best.expected_guesses < guess.played.expected_guesses
    for forecast in guess.played, guess.best:
        left = [len(plain_candidates(CLASSIC, board(answer, "1234", forecast.code))) for answer in answers]
        assert forecast.expected_left == pytest.approx(fmean(left))
        assert (forecast.worst_case, forecast.candidate) == (max(left), forecast.code in answers)


@pytest.mark.parametrize("rules", [CLASSIC, REPEATS, digits(1), digits(4), digits(6)])
def test_following_the_hints_is_full_skill(rules):
    history = play(rules, best_guess, rules.draw(Random(3)))
    result = review(rules, history, seats=1)
    assert result.seats[0].skill == 100
    assert [guess.best.code for guess in result.guesses] == [code for code, _ in history]


def test_a_guess_that_tells_nothing_costs_one_whole_guess():
    guess = solo(GAME)[2]
    assert (guess.verdict, guess.skill, guess.luck) == (Verdict.WASTED, 0, None)
    assert guess.played.expected_guesses == pytest.approx(guess.best.expected_guesses + 1)


@pytest.mark.parametrize(
    ("rules", "codes", "verdict"),
    [
        (CLASSIC, ["6543"], Verdict.OPENING),
        (CLASSIC, ["4152"], Verdict.SOLVED),
        (REPEATS, ["5262"], Verdict.BEST),
        (REPEATS, ["1234"], Verdict.GOOD),
        (REPEATS, ["1111"], Verdict.WEAK),
        (CLASSIC, ["1234", "2356"], Verdict.PROBE),
        (CLASSIC, ["1234", "1243"], Verdict.WEAK),
    ],
)
def test_verdicts(rules, codes, verdict):
    assert solo(board("4152", *codes), rules)[-1].verdict is verdict


def test_a_probe_can_beat_every_candidate():
    probe, candidate = (solo(board("0129", "0123", "0124", code), digits(4))[-1] for code in ["5607", "0125"])
    assert (probe.ruled_out_by, candidate.ruled_out_by) == (1, None)
    assert probe.skill > candidate.skill
    assert probe.verdict in {Verdict.BEST, Verdict.PROBE}


def test_luck_is_fifty_on_average_and_highest_for_a_win():
    answers = plain_candidates(CLASSIC, GAME[:2])
    luck = {answer: solo(board(answer, "1234", "2345", "4152"))[2].luck for answer in answers}
    assert fmean(luck.values()) == pytest.approx(50, abs=0.5)
    assert max(luck, key=luck.get) == "4152"
    largest = max(classes("4152", answers).values(), key=len)
    assert luck[largest[0]] == min(luck.values())


def test_a_seat_gets_the_mean_of_its_marks():
    result = review(CLASSIC, GAME, seats=1)
    skills = [guess.skill for guess in result.guesses[1:]]
    assert (result.seats[0].guesses, result.seats[0].skill) == (5, round(fmean(skills)))


def test_the_last_few_answers_of_a_large_game_are_judged_exactly():
    history = board("0918273645", "0123456789", "9876543210", "0918273654", "1029384756", "5463728190")
    guess = solo(history, digits(10))[-1]
    assert (guess.before, guess.estimated, guess.skill) == (3, False, 67)
    assert (guess.best.expected_guesses, guess.played.expected_guesses) == (6 / 3, 7 / 3)


def test_500_guesses_at_level_10():
    rules, random = digits(10), Random(1)
    history = board(*(rules.draw(random) for _ in range(501)))
    result = review(rules, history, seats=1)
    guesses = result.guesses
    assert (len(guesses), guesses[0].before, guesses[-1].after, result.par) == (500, 3_628_800, 1, None)
    assert guesses[2].after == count_candidates(rules, history[:3])
    assert [guess.estimated for guess in (*guesses[:2], guesses[-1])] == [False, True, False]
    assert (guesses[-1].verdict, guesses[-1].best.code) == (Verdict.WASTED, guesses[-1].remaining[0])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((CLASSIC, GAME, 3), "1 or 2 seats"),
        ((REPEATS, GAME, 2), "a duel is played with"),
        ((CLASSIC, GAME + GAME, 1), "after the end"),
        ((CLASSIC, GAME[:1] * 11, 1), "after the end"),
        ((CLASSIC, GAME, 1, "4156"), "does not fit"),
    ],
)
def test_refuses_what_is_no_game(arguments, message):
    with pytest.raises(ValueError, match=message):
        review(*arguments)


def test_refuses_a_contradiction_in_the_last_row():
    with pytest.raises(Contradiction):
        review(DUEL, [*GAME[:2], ("1234", score("1243", "1234"))], seats=2)
