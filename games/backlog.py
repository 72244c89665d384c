"""Analyses the finished games whose endings nobody asked for, so that they too count in their players' progress.

Seats are searched from the newest down, a window at a time, so a step costs the same however many games there are.
The place reached is a row that all processes share. It moves on before the work, so no game can hold it up.
"""

import logging
import time
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Max, QuerySet
from django.utils import timezone

from games import analysis, modes, store
from games.engine.review import review_position
from games.models import Analysis, Seat, Sweep
from games.refusals import NoSuchGame
from hitblow_site.base.db import DATABASE_DOWN

logger = logging.getLogger(__name__)

WINDOW = 5000
"""The seats that one step looks at."""
BATCH = 50
"""The most seats that one step takes on."""


class Round(NamedTuple):
    name: str
    newest_only: bool
    """It looks at the newest window alone, so that today's games need not wait for years of older ones."""
    rest: timedelta


ROUNDS = (Round("recent", True, timedelta(minutes=1)), Round("all", False, timedelta(hours=6)))

_failed: set[str] = set()
"""A review that fails will fail again, so these games wait for a restart, which may bring a fix."""


def claim() -> list[str]:
    """Takes the next step of the first round that is due. Returns its games, newest first, for this process alone."""
    for each in ROUNDS:
        sweep, _new = Sweep.objects.get_or_create(name=each.name)
        if sweep.due_at <= timezone.now():
            return _step(each, sweep)
    return []


def analyse(game_id: str) -> float:
    """Analyses one game on this thread, where no player queues behind it. Returns the seconds that it took."""
    started = time.monotonic()
    try:
        if game_id not in _failed and not analysis.embargo_on(game := store.load(game_id)):
            analysis.analyse(game, review_position)
    except NoSuchGame:
        pass
    except DATABASE_DOWN:
        raise
    except Exception:
        _failed.add(game_id)
        logger.exception("The game %s could not be analysed", game_id)
    return time.monotonic() - started


def analyse_all() -> None:
    """Clears the whole backlog without a pause. It is for a small site that is not serving yet, such as a sample."""
    for game_id in set(_unanalysed(0, _end()).values_list("game", flat=True)):
        analyse(game_id)


def _step(each: Round, sweep: Sweep) -> list[str]:
    end = _end()
    top, bottom = sweep.below or end, max(1, end - WINDOW) if each.newest_only else 1
    floor = max(bottom, top - WINDOW)
    found = list(_unanalysed(floor, top).order_by("-pk").values_list("pk", "game")[:BATCH])
    reached = found[-1][0] if len(found) == BATCH else floor
    onward = {"below": reached} if reached > bottom else {"below": None, "due_at": timezone.now() + each.rest}
    if not Sweep.objects.filter(name=sweep.name, below=sweep.below, due_at=sweep.due_at).update(**onward):
        return []  # another process took this step
    return list(dict.fromkeys(game_id for _seat, game_id in found))


def _end() -> int:
    """One more than the newest seat's id."""
    return int(Seat.objects.aggregate(newest=Max("pk", default=0))["newest"]) + 1


def _unanalysed(low: int, high: int) -> QuerySet[Seat]:
    # Both tables get the range. With a join, PostgreSQL may read every analysis on its way to the window.
    done = Analysis.objects.filter(pk__gte=low, pk__lt=high).values("pk")
    seats = Seat.objects.finished().filter(pk__gte=low, pk__lt=high, cpu_level="").exclude(pk__in=done)
    return seats.exclude(mode__in=modes.names(lambda mode: not mode.reviewed))
