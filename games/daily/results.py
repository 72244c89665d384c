"""How a finished daily compares with the player's other days, and with everyone else's games of its day."""

from collections import Counter
from datetime import date

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from accounts.players import Player
from games.daily.history import History
from games.daily.models import Daily
from games.models import Game, Result, Seat
from games.modes import Ending, Figure

FEWEST_TO_COMPARE = 5
"""With fewer other players, a percentage would say next to nothing."""


def distribution(day: date) -> Counter[int | None]:
    """How many solved the day's puzzle on time in each number of guesses. None counts those who did not solve it."""
    counts = Counter[int | None]()
    for result, tries, count in _on_time(day).values_list("result", "tries").annotate(Count("pk")):
        counts[tries if result == Result.WIN else None] += count
    return counts


def _on_time(day: date) -> QuerySet[Seat]:
    return Seat.objects.finished().filter(day=day, game__late=False)


def ending(game: Game, seat: Seat) -> Ending:
    """The streak that a game led to and its place among the day's, or why it has neither."""
    if not seat.day:
        return Ending(lines=[_("You played this day twice. Your other game is the one that counts.")])
    if game.late:
        return Ending(lines=[_("Played late, so it counts for no streak.")])
    streak = _streak_figure(History.of(Player(seat.user_id, seat.guest)), seat.day)
    line = _comparison(distribution(seat.day), seat.day, seat.tries) if seat.result == Result.WIN else ""
    return Ending([streak], [line] if line else [])


def _streak_figure(history: History, day: date) -> Figure:
    """Looks only at the days up to `day`, so that an old game's ending stays as it was."""
    length = history.runs.get(day, 0)
    best_before = max((run for earlier, run in history.runs.items() if earlier < day), default=length)
    return Figure("streak", str(length), _("Streak · new best") if length > best_before else _("Streak"))


def _comparison(counts: Counter[int | None], day: date, tries: int) -> str:
    """Says what share of the other players a win in `tries` beat. Empty if they are few, or it beat none."""
    others = counts.total() - 1
    beaten = sum(count for needed, count in counts.items() if needed is None or needed > tries)
    if others < FEWEST_TO_COMPARE or not (percent := 100 * beaten // others):
        return ""
    if day == Daily.today():
        return _("Fewer guesses than %(percent)d%% today") % {"percent": percent}
    return _("Fewer guesses than %(percent)d%% that day") % {"percent": percent}
