"""Flags a pace that no person keeps up. A lucky guess makes one win quick; only a program makes most of them."""

from datetime import timedelta

from arena.models import Award, Flag

LOWEST_LEVEL = 5
QUICK_PER_LEVEL = timedelta(seconds=4)
"""Level 10 in 40 s is a guess every 3 s or so, typed and reasoned, at a solver's number of guesses."""

WINS_WEIGHED, QUICK_WINS_TO_FLAG = 10, 8


def flag_if_too_fast(newest: Award) -> None:
    """Raises a flag if this win and most of the latest were quick. Those under an earlier flag do not count again."""
    if not _is_quick(newest):
        return
    user_id = newest.user_id
    wins = Award.objects.filter(user=user_id, level__gte=LOWEST_LEVEL)
    if last := Flag.objects.filter(user=user_id).order_by("created_at").last():
        if not last.closed:
            return
        wins = wins.filter(awarded_at__gt=last.created_at)
    latest = wins.select_related("game").order_by("-pk")[:WINS_WEIGHED]
    if sum(map(_is_quick, latest)) >= QUICK_WINS_TO_FLAG:
        lines = (f"Level {win.level}: {win.game.turn} guesses in {_took(win).total_seconds():.0f} s" for win in latest)
        Flag.objects.create(user_id=user_id, evidence="\n".join(lines))


def _is_quick(win: Award) -> bool:
    return win.level >= LOWEST_LEVEL and _took(win) < win.level * QUICK_PER_LEVEL


def _took(win: Award) -> timedelta:
    return win.awarded_at - win.game.created_at
