from statistics import fmean

import pytest

from games.engine import DUEL
from games.engine.duel import advise
from games.engine.review import Verdict, review
from tests.games.engine.plain_duels import answers_after, brute_margin, brute_value
from tests.games.engine.playouts import board, plain_candidates


def duel(answer, *codes):
    return review(DUEL, board(answer, *codes), seats=2, answer=answer).guesses


def test_the_first_player_wins_169_of_360():
    (opening,) = duel("4152", "1234")
    assert (opening.verdict, opening.skill) == (Verdict.OPENING, None)
    assert opening.played.chance == opening.best.chance == 169 / 360


def test_seats_alternate_and_there_is_no_par():
    result = review(DUEL, board("4152", "1234", "2345", "4152"), seats=2)
    assert [guess.seat for guess in result.guesses] == [0, 1, 0]
    assert ([seat.guesses for seat in result.seats], result.par) == ([2, 1], None)


def test_the_best_guess_keeps_the_value_of_the_position():
    guess = duel("4152", "1234", "2341")[1]
    assert guess.best.chance == (88 + 8) / (2 * 88) > guess.played.chance


def test_the_best_guess_is_the_hint_whatever_the_opening():
    guess = duel("4152", "6314", "1423")[1]
    assert guess.played.code != guess.best.code == advise(DUEL, board("4152", "6314")).code


def test_chances_are_those_of_a_brute_force_with_a_draw_as_half_a_win():
    history = board("5123", "1234", "2561", "5316", *["1234"] * 15, "5642", "5123")
    for turn, guess in list(enumerate(review(DUEL, history, seats=2).guesses))[3:]:
        answers, turns = answers_after(history[:turn]), DUEL.limit - turn
        margins = brute_margin(guess.code, answers, turns), brute_value(answers, turns)
        assert [guess.played.chance, guess.best.chance] == pytest.approx([0.5 + m / 2 / guess.before for m in margins])


def test_a_wait_is_not_overrated_where_the_opponent_can_wait_too():
    history = [("1234", (0, 2)), ("2156", (2, 1)), ("2156", (2, 1))]
    wait = review(DUEL, history, seats=2).guesses[2]
    assert (wait.before, wait.played.chance, wait.best.chance) == (4, 0.5, 0.5)


def test_a_best_wait_costs_nothing_and_missing_it_does():
    waited, rushed = (duel("5123", "1234", "2561", "5316", code)[-1] for code in ("1234", "5642"))
    assert (waited.verdict, waited.skill, waited.best) == (Verdict.WAIT, 100, waited.played)
    assert (rushed.verdict, rushed.best.waits, rushed.best.chance) == (Verdict.WEAK, True, waited.played.chance)


def test_a_best_wait_hands_nothing_over():
    guesses = duel("5123", "1234", "2561", "5316", "1234", "1234", "5123")
    assert [(guess.verdict, guess.handed_over) for guess in guesses[3:5]] == [(Verdict.WAIT, False)] * 2


def test_the_chance_of_a_guess_is_the_mean_of_the_chances_after_it():
    answers = plain_candidates(DUEL, board("4152", "1234", "2345"))
    guesses = [duel(answer, "1234", "2345", "4152")[2] for answer in answers]
    assert fmean(guess.chance_after for guess in guesses) == pytest.approx(guesses[0].played.chance)
    assert fmean(guess.luck for guess in guesses) == pytest.approx(50, abs=0.5)


def test_finds_the_guess_that_handed_over_the_win():
    guesses = duel("4165", "1452", "6421", "2645", "2516", "4165")
    assert [guess.number for guess in guesses if guess.handed_over] == [4]
    assert [guess.chance_after for guess in guesses[3:]] == [0, 1]


@pytest.mark.parametrize("codes", [["4152"], ["1234", "4152"], ["1234", "2345"]])
def test_nobody_handed_over_a_lucky_win_or_an_unfinished_game(codes):
    assert not any(guess.handed_over for guess in duel("4152", *codes))


def test_waiting_is_a_mistake_only_when_it_loses_something():
    assert duel("5123", "1234", "2561", "5316", "1234")[-1].verdict is Verdict.WAIT
    assert duel("1243", "1234", "2134", "1324", "1342", "1234")[-1].verdict is Verdict.WASTED


def test_the_last_guess_can_win_or_draw_but_not_lose():
    last = duel("4152", *["1234"] * 19, "2345")[-1]
    assert (last.played.chance, last.chance_after) == (pytest.approx(0.5 + 0.5 / 88), 0.5)
