"""A player's puzzles: how many they have finished, their rating and their run."""

from typing import NamedTuple

from games.models import Result
from games.training.puzzles.models import MODE, PuzzleRating
from hitblow_site.pages.profile.subject import Subject


class Puzzles(NamedTuple):
    solved: int
    skipped: int
    rating: int | None = None
    run: int = 0


def read(subject: Subject) -> Puzzles | None:
    solved, skipped = subject.finished[MODE, Result.WIN], subject.finished[MODE, Result.LOSS]
    if not (solved or skipped):
        return None
    rated = _rating_and_run(subject)
    return Puzzles(solved, skipped, *rated) if rated else Puzzles(solved, skipped)


def _rating_and_run(subject: Subject) -> tuple[int, int] | None:
    """An account's came with the head of its profile, so only a guest's costs a query."""
    if subject.account:
        return subject.account.puzzles
    return PuzzleRating.objects.of(subject.player).filter(played__gt=0).values_list("value", "run").first()
