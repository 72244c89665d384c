from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine import CLASSIC, DUEL, IllegalMove, Outcome, Position, Reason, Variant, digits
from tests.games.engine.strategies import codes

SOLO = Position(CLASSIC, "4152")
MATCH = Position(DUEL, "4152", seats=2)


def play(position, *guesses):
    for code in guesses:
        position = position.guess(position.to_move, code, position.turn)
    return position


@pytest.mark.parametrize(
    ("position", "outcome"),
    [
        (play(SOLO, *["1234"] * 9), None),
        (play(SOLO, *["1234"] * 9, "4152"), ("solved", 0)),
        (play(SOLO, *["1234"] * 10), ("exhausted", None)),
        (play(MATCH, "4152"), ("solved", 0)),
        (play(MATCH, *["1234"] * 19, "4152"), ("solved", 1)),
        (play(MATCH, *["1234"] * 20), ("exhausted", None)),
        (play(Position(digits(1), "0"), "0"), ("solved", 0)),
        (SOLO.resign(0), ("resigned", None)),
        (MATCH.resign(1), ("resigned", 0)),
        (MATCH.time_out(), ("timeout", 1)),
        (MATCH.abort(), ("aborted", None)),
    ],
)
def test_endings(position, outcome):
    assert position.outcome == outcome


@pytest.mark.parametrize(
    ("position", "seat", "typed", "turn", "code"),
    [
        (MATCH, 1, "1234", 0, "not_your_turn"),
        (MATCH, 0, "1234", 1, "stale_turn"),
        (play(MATCH, "1234"), 1, "1234", 0, "stale_turn"),
        (play(SOLO, "1234"), 0, "1235", 0, "stale_turn"),
        (play(SOLO, "1234"), 0, "1234", -1, "stale_turn"),
        (play(SOLO, "4152"), 0, "1234", 1, "game_over"),
    ],
)
def test_illegal_moves(position, seat, typed, turn, code):
    with pytest.raises(IllegalMove) as refusal:
        position.guess(seat, typed, turn)
    assert refusal.value.code == code


def test_a_game_ends_once():
    with pytest.raises(IllegalMove, match="game over"):
        MATCH.resign(0).time_out()


@given(st.lists(codes(DUEL), min_size=1, max_size=25))
def test_seats_alternate_and_every_guess_can_be_resent(guesses):
    position = MATCH
    for code in guesses:
        if not position.outcome:
            position = play(position, code)
    assert position.tries(0) - position.tries(1) == position.turn % 2
    assert position.turn <= DUEL.limit
    for turn, code in enumerate(position.codes):
        assert position.guess(turn % 2, f" {code} ", turn) is position


def test_the_answer_is_not_in_the_repr():
    assert "4152" not in repr(SOLO)


@dataclass(frozen=True)
class EachOthers(Variant):
    """Each seat hunts a code of its own, and both get as many guesses."""

    targets: tuple[str, str]

    def target(self, position, seat):
        return self.targets[seat]

    def clues(self, position, seat):
        return [(row.code, row.score) for row in position.rows if row.seat == seat]

    def ending(self, position):
        solvers = [row.seat for row in position.rows if row.score.hits == position.rules.length]
        if position.turn % 2 or not solvers:
            return None
        return Outcome(Reason.SOLVED, solvers[0] if len(solvers) == 1 else None)


def test_a_variant_decides_the_scores_the_clues_and_the_ending():
    start = Position(DUEL, "", seats=2, variant=EachOthers(("1234", "3456")))
    position = play(start, "1234")
    assert (position.outcome, position.to_move) == (None, 1)
    assert play(position, "3456").outcome == ("solved", None)
    lost = play(position, "1234")
    assert (lost.outcome, lost.history) == (("solved", 0), [("1234", (4, 0)), ("1234", (0, 2))])
    assert lost.clues(1) == [("1234", (0, 2))]


def test_in_the_shared_game_every_row_is_a_clue_for_both():
    position = play(MATCH, "1234", "2156")
    assert position.clues(0) == position.clues(1) == [("1234", (0, 3)), ("2156", (2, 1))]
