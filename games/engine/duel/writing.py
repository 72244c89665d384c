"""Solves the duel: lists every set of candidates that play can reach, and then values them from the smallest up."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from games.engine.duel.book import SMALL, Chapter, Values
from games.engine.duel.sets import SCORES, Keys, Numbers, Opening, Sets, keys_of, sets_of, sizes
from games.engine.rules import DUEL
from games.engine.scoring import Score

BATCH = 64
"""Sets split at a time. Each makes 63 KB of parts."""


def write(path: Path) -> None:
    arrays: dict[str, Any] = {"starts": []}
    for first_score in SCORES:
        chapter = solve(first_score)
        arrays[f"{first_score} sets"] = sets_of(chapter.keys)
        arrays[f"{first_score} values"] = chapter.values[len(SMALL) :]
        arrays["starts"] += list(chapter.values[chapter.rows(chapter.opening.whole)])
    np.savez_compressed(path, **arrays)


def solve(first_score: Score) -> Chapter:
    opening = Opening(first_score)
    keys = _reachable(opening)
    chapter = Chapter(opening, keys, np.zeros((len(keys), DUEL.limit), np.int8))
    sets = sets_of(keys)
    for size in range(len(SMALL), len(opening.members) + 1):
        for batch in _batches(sets, size):
            chapter.values[len(SMALL) + batch] = _values(chapter, sets[:, batch])
    return chapter


def _reachable(opening: Opening) -> Keys:
    """Goes from the largest sets down, since a set's parts are no larger than it is."""
    keys = keys_of(opening.whole[:, sizes(opening.whole) >= len(SMALL)])
    for size in range(len(opening.members), len(SMALL), -1):
        sets, found = sets_of(keys), [keys]
        for batch in _batches(sets, size):
            parts = opening.split_by_all(sets[:, batch]).parts
            found.append(np.unique(opening.standard(parts[:, sizes(parts) >= len(SMALL)])))
        keys = np.unique(np.concatenate(found))
    return keys


def _values(chapter: Chapter, sets: Sets) -> Values:
    """The values of `sets`, once the chapter has those of all smaller ones."""
    wins, waits, parts = chapter.opening.split_by_all(sets)
    margins = wins[..., None] - chapter.values.take(chapter.rows(parts), axis=0).sum(axis=0, dtype=np.int8)
    margins[waits] = np.iinfo(np.int8).min
    telling = margins.max(axis=1)
    values: Values = np.zeros_like(telling)
    for turns in range(1, DUEL.limit):
        values[:, turns] = np.maximum(telling[:, turns - 1], -values[:, turns - 1])
    return values


def _batches(sets: Sets, size: int) -> Iterator[Numbers]:
    """The places of the sets of one size, a few at a time."""
    places = np.flatnonzero(sizes(sets) == size)
    return (places[start : start + BATCH] for start in range(0, len(places), BATCH))
