from collections.abc import Sequence
from typing import NamedTuple


class Score(NamedTuple):
    hits: int
    blows: int

    def __str__(self) -> str:
        return f"{self.hits}A{self.blows}B"


History = Sequence[tuple[str, tuple[int, int]]]
"""Guesses with their scores, oldest first: all that a player knows of the answer."""


def score(answer: str, guess: str) -> Score:
    """Each symbol of the answer is matched once at most, hits first."""
    hits = sum(mine == theirs for mine, theirs in zip(answer, guess, strict=True))
    shared = sum(min(answer.count(symbol), guess.count(symbol)) for symbol in set(guess))
    return Score(hits, shared - hits)
