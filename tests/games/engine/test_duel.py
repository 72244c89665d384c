"""The solved duel. The fixed figures come from two other programs, one of which used no symmetry."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.engine import CLASSIC, DUEL, IllegalMove, Score, duel
from games.engine.duel import book, writing
from games.engine.duel.sets import SCORES, sets_of
from games.engine.solver import Contradiction
from tests.games.engine.plain_duels import (
    CODES,
    answers_after,
    brute_margin,
    brute_value,
    distinct_guesses,
    outcomes,
    set_of,
    small_positions,
    waits,
    wins,
)
from tests.games.engine.playouts import board


@pytest.mark.parametrize(
    ("got", "candidates", "sets", "values"),
    [
        ((2, 2), 6, 7, [0, 0, 1]),
        ((1, 3), 8, 15, [0, 0, 1]),
        ((3, 0), 8, 7, [0, 0, 1]),
        ((0, 4), 9, 15, [1, 1, 1]),
        ((2, 0), 12, 19, [0, 0, 2]),
        ((2, 1), 24, 263, [2, 0, 4]),
        ((1, 1), 48, 6023, [2, -2, 8]),
        ((1, 2), 72, 16200, [6, -2, 12]),
        ((0, 2), 84, 40893, [4, -4, 13]),
        ((0, 3), 88, 32064, [8, -2, 15]),
    ],
)
def test_the_values_after_any_first_guess_with_19_18_and_5_left(got, candidates, sets, values):
    for first in ("1234", "6351"):
        assert [duel.value([(first, got)] * rows) for rows in (1, 2, 15)] == values
        assert duel.advise(DUEL, [(first, got)]).candidates == candidates
    chapter = book.chapter_after(Score(*got))
    assert (len(chapter.keys), chapter.values[-1, [19, 18, 5]].tolist()) == (sets, values)


def test_the_first_mover_is_22_behind():
    assert duel.value([]) == -22


def test_four_candidates_that_neither_side_can_make_more_of():
    history = [("1234", (0, 2)), ("2156", (2, 1))]
    assert (duel.advise(DUEL, history).candidates, duel.value(history)) == (4, 0)


def test_values_and_hints_agree_with_a_brute_force_on_small_positions():
    kinds = set()
    for history, answers, turns in small_positions(60):
        value, advice = brute_value(answers, turns), duel.advise(DUEL, history)
        assert duel.value(history) == brute_margin(advice.code, answers, turns) == value
        best = [guess for guess in distinct_guesses(answers) if brute_margin(guess, answers, turns) == value]
        assert isinstance(advice, duel.Wait) == waits(advice.code, answers) == all(waits(g, answers) for g in best)
        assert wins(advice.code, answers) == any(wins(guess, answers) for guess in best)
        kinds.add((type(advice), wins(advice.code, answers)))
    assert len(kinds) == 3  # waits, probes and candidates all came up


@pytest.mark.parametrize("got", [Score(1, 1), Score(1, 2), Score(0, 2), Score(0, 3)], ids=str)
def test_entries_of_the_book_are_one_step_of_the_recursion_over_the_others(got):
    chapter = book.chapter_after(got)
    bits = dict(zip((CODES[number] for number in chapter.opening.members), chapter.opening.singles.T, strict=True))
    singles = {set_of([code]): words for code, words in bits.items()}

    def values(sets):
        words = [sum(words for single, words in singles.items() if single & answers) for answers in sets]
        return chapter.values[chapter.rows(np.array(words).T)].astype(int)

    for row in [*Random(1).sample(range(len(chapter.keys)), 12), -1]:
        entry = sets_of(chapter.keys[[row]])[:, 0]
        answers = set_of(code for code, words in bits.items() if (words & entry).any())
        margins = [
            wins(guess, answers) - values(left for _, left in outcomes(guess, answers)).sum(axis=0)
            for guess in distinct_guesses(answers)
        ]
        assert values([answers])[0].tolist() == [0, *np.max(margins, axis=0)[:-1]]


def test_the_writer_gives_the_stored_book(tmp_path, monkeypatch):
    """For all but the four large chapters, which take most of a minute."""
    monkeypatch.setattr(writing, "SCORES", [got for got in SCORES if len(book.chapter_after(got).keys) < 1000])
    writing.write(tmp_path / "book.npz")
    with np.load(tmp_path / "book.npz") as written, np.load(book.PATH) as stored:
        assert len(written) == 2 * 7 + 1
        assert all(np.array_equal(written[name], stored[name]) for name in written if name != "starts")
        assert np.array_equal(written["starts"], stored["starts"][[SCORES.index(got) for got in writing.SCORES]])
    assert book.PATH.stat().st_size < 1_000_000


def test_beyond_the_book_only_odd_or_even_matters():
    """A column follows from the one before it, so two that are equal repeat for ever."""
    assert all(np.array_equal(*book.chapter_after(got).values.T[[17, 19]]) for got in SCORES)
    history = board("5123", "1234", "2561", "5316")
    for rules in (CLASSIC, replace(DUEL, limit=30), replace(DUEL, limit=31)):
        answers, turns = answers_after(history), rules.limit - len(history)
        assert brute_margin(duel.advise(rules, history).code, answers, turns) == brute_value(answers, turns)


def test_a_full_board_is_a_draw_and_the_last_guess_a_free_shot():
    assert [duel.value([("1234", (0, 3))] * rows) for rows in (19, 20)] == [1, 0]


@pytest.mark.parametrize("history", [[("1234", (4, 0))], [("1234", (0, 3))] * 21])
def test_a_game_that_is_won_or_too_long_has_no_value(history):
    with pytest.raises(IllegalMove, match="game over"):
        duel.value(history)


def test_a_contradiction_has_no_value():
    with pytest.raises(Contradiction):
        duel.value([("1234", (3, 1))])


def test_a_hint_unpacks_as_any_advice_does():
    assert tuple(duel.advise(DUEL, board("5123", "1234", "2561", "5316"))) == ("5316", 3, False)
    assert tuple(duel.advise(DUEL, [])) == ("1234", 360, False)
