import pytest

from games.engine import CLASSIC, DUEL, REPEATS, digits, score
from games.engine.review import Verdict, review, review_instead


def scored(answer, codes):
    return [(code, score(answer, code)) for code in codes.split()]


@pytest.mark.parametrize(
    ("rules", "seats", "answer", "codes"),
    [
        (CLASSIC, 1, "4152", "1234 1234 1243 5612 6543"),
        (REPEATS, 1, "4452", "1111 1234 2222"),
        (digits(6), 1, "918273", "012345 012354 678901"),
        (DUEL, 2, "4152", "1234 1234 2156 1243"),
    ],
)
def test_the_guess_that_was_played_is_judged_as_in_the_review(rules, seats, answer, codes):
    history = scored(answer, codes)
    for guess in review(rules, history, seats).guesses:
        again = review_instead(rules, history, seats, guess.number, guess.code)
        for field in ("verdict", "skill", "played", "best", "before", "ruled_out_by"):
            assert getattr(again, field) == getattr(guess, field)


def test_the_true_answer_gets_no_credit_for_being_it():
    first, second = (scored(answer, "1234 1234") for answer in ("2145", "3416"))
    assert first == second
    assert review_instead(CLASSIC, first, 1, 2, "2145").verdict != Verdict.SOLVED
