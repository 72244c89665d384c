from datetime import date

from django.utils import timezone

from accounts.models import User
from games.models import Game
from hitblow_site.pages.overview import counting, totals


def play(visitor, mode="solo"):
    """Begins a game at the time that `at` has set. A field's default keeps the real clock."""
    game = visitor.start(mode)
    Game.objects.filter(pk=game.pk).update(created_at=timezone.now())
    return game


def joined_now(*visitors):
    User.objects.filter(pk__in=[each.user.pk for each in visitors]).update(date_joined=timezone.now())


def stored():
    """{day of the month: its totals}, without zeros."""
    days = {day.day: {name: n for name, n in counts.items() if n} for day, counts in totals.since(date.min).items()}
    return {day: counts for day, counts in days.items() if counts}


def counted(window=counting.WINDOW):
    while counting.step(timezone.now(), window):
        pass
    return stored()
