from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given

from games.engine import COLORS, score
from games.engine.scoring import matches
from tests.games.engine.strategies import code_pairs


@pytest.mark.parametrize(
    ("answer", "guess", "expected"),
    [
        ("1234", "0123", "0A3B"),
        ("1234", "4567", "0A1B"),
        ("1234", "1089", "1A0B"),
        ("1234", "1234", "4A0B"),
        ("1234", "1122", "1A1B"),
        ("1234", "1111", "1A0B"),
        ("5461", "5561", "3A0B"),
        ("abc", "cab", "0A3B"),
    ],
)
def test_known_scores(answer, guess, expected):
    assert str(score(answer, guess)) == expected


@given(code_pairs)
def test_agrees_with_crossing_off_by_hand(pair):
    answer, guess = pair
    misses = [(mine, theirs) for mine, theirs in zip(answer, guess, strict=True) if mine != theirs]
    left = [mine for mine, _ in misses]
    for _, theirs in misses:
        if theirs in left:
            left.remove(theirs)
    assert score(answer, guess) == (len(answer) - len(misses), len(misses) - len(left))


@given(code_pairs)
def test_is_symmetric_and_full_only_for_the_answer(pair):
    answer, guess = pair
    assert score(answer, guess) == score(guess, answer)
    assert (score(answer, guess).hits == len(answer)) == (answer == guess)


def test_totals_of_a_first_guess():
    totals = Counter(sum(score("".join(answer), "1234")) for answer in permutations(COLORS, 4))
    assert totals == {2: 144, 3: 192, 4: 24}


def test_codes_of_different_lengths_have_no_score():
    with pytest.raises(ValueError, match="shorter"):
        score("1234", "123")


@given(code_pairs)
def test_matches_account_for_every_pin(pair):
    answer, guess = pair
    found = {place: match for place, match in enumerate(matches(answer, guess)) if match is not None}
    hits = sum(place == match for place, match in found.items())
    assert (hits, len(found) - hits) == score(answer, guess)
    assert len(set(found.values())) == len(found)
    assert all(guess[place] == answer[match] for place, match in found.items())
