"""Flags a pace that no person keeps up. A lucky guess makes one win quick; only a program makes most of them."""

from datetime import timedelta

from arena.models import Award, Flag

LOWEST_LEVEL = 5
QUICK_PER_LEVEL = timedelta(seconds=4)
"""Level 10 in 40 s is a guess every 3 s or so, typed and reasoned, at a solver's number of guesses."""

WINS_WEIGHED, QUICK_WINS_TO_FLAG = 10, 8


def flag_if_too_fast(user_id: int) -> None:
    """Raises a flag if most of the latest wins were quick. Wins that an earlier flag covered do not count again."""
    wins = Award.objects.filter(user=user_id, level__gte=LOWEST_LEVEL)
    if last := Flag.objects.filter(user=user_id).order_by("created_at").last():
        if not last.closed:
            return
        wins = wins.filter(awarded_at__gt=last.created_at)
    latest = [
        (award.level, award.game.turn, award.awarded_at - award.game.created_at)
        for award in wins.select_related("game").order_by("-pk")[:WINS_WEIGHED]
    ]
    if sum(took < level * QUICK_PER_LEVEL for level, _, took in latest) >= QUICK_WINS_TO_FLAG:
        lines = (f"Level {level}: {turns} guesses in {took.total_seconds():.0f} s" for level, turns, took in latest)
        Flag.objects.create(user_id=user_id, evidence="\n".join(lines))
