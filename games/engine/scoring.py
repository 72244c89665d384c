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


def matches(answer: str, guess: str) -> list[int | None]:
    """Why a guess scores as it does: for each of its places, the place of the answer that it is matched with."""
    found = [place if answer[place] == symbol else None for place, symbol in enumerate(guess)]
    for place, symbol in enumerate(guess):
        if found[place] is None:
            found[place] = next((at for at, held in enumerate(answer) if held == symbol and at not in found), None)
    return found
