"""Which days have a puzzle, and what each is called."""

from datetime import date, timedelta

from django.urls import reverse, reverse_lazy
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.daily.models import Daily
from hitblow_site.base.web.refusals import BadInput, Link

FIRST_DAY = date(2026, 1, 1)
ONE_DAY = timedelta(days=1)


class NoSuchDay(BadInput):
    def __init__(self, message: str) -> None:
        super().__init__(message, way_on=Link(gettext_lazy("Past days"), reverse_lazy("daily_archive")))


def number(day: date) -> int | None:
    """Counts from 1. A daily that was stored before the first numbered day has no number."""
    return (day - FIRST_DAY).days + 1 if day >= FIRST_DAY else None


def title(day: date) -> str:
    return _("Daily #%(number)d") % {"number": count} if (count := number(day)) else _("Daily puzzle")


def url(day: date) -> str:
    """The page that offers a day's puzzle, or shows its results to someone who has finished it."""
    return reverse("daily") if day == Daily.today() else reverse("daily_results", args=[day.isoformat()])


def parse(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise NoSuchDay(_("There is no such date. Write a day as year-month-day, such as 2026-01-31.")) from None


def require_playable(day: date) -> None:
    """Refuses a day that is neither today nor in the archive."""
    today = Daily.today()
    if day > today:
        raise NoSuchDay(_("That day has not come yet. The latest puzzle is for %(day)s.") % {"day": date_format(today)})
    if day < min(FIRST_DAY, today):
        raise NoSuchDay(_("That is before the first puzzle, which is for %(day)s.") % {"day": date_format(FIRST_DAY)})
