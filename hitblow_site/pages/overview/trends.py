"""A figure over the last 30 days, laid out for templates/overview/: its chart, its table and its latest week."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from hitblow_site.pages.overview import totals
from hitblow_site.pages.overview.figures import Figure, Reading
from hitblow_site.pages.overview.models import DAYS, Bookmark

WEEK = 7
HEIGHT, PITCH = 100, 10
"""A chart's height, and the width that each day has in it. The CSP allows no inline style, so sizes are attributes."""
BEHIND_AFTER = timedelta(minutes=10)


class Month:
    """The totals of the days that are shown, and how far they can be trusted."""

    def __init__(self) -> None:
        self.now = timezone.now()
        self.today = totals.day_of(self.now)
        self.days = [self.today - timedelta(days=ago) for ago in reversed(range(DAYS))]
        self.mark = Bookmark.objects.first() or Bookmark(began=self.today)
        self.counts = totals.since(self.days[0])
        self.open_day = totals.day_of(self.mark.until) if self.mark.until else date.min
        """The day that is being counted. Those before it are whole."""

    @property
    def is_behind(self) -> bool:
        return not self.mark.until or self.now - self.mark.until > BEHIND_AFTER


class Day(NamedTuple):
    date: date
    reading: Reading | None
    gap: str
    """Why there is no reading."""
    whole: bool


class Column(NamedTuple):
    day: Day
    x: int
    height: int
    foot: int


class Change(NamedTuple):
    direction: str
    text: str
    verdict: str


@dataclass
class Trend:
    figure: Figure
    month: Month

    @cached_property
    def days(self) -> list[Day]:
        return [self._day(each) for each in self.month.days]

    @property
    def today(self) -> Day:
        return self.days[-1]

    @cached_property
    def highest(self) -> Reading | None:
        return max((day.reading for day in self.days if day.reading), default=None)

    @cached_property
    def columns(self) -> list[Column]:
        """A day of zero keeps a sliver, which tells it from a day with no figure."""
        scale = HEIGHT / ((self.highest and self.highest.value) or 1)
        return [
            Column(
                day,
                x=PITCH * place + 1,
                height=max(2, round(scale * day.reading.value)),
                foot=round(scale * self.month.counts[day.date][self.figure.lower_part]),
            )
            for place, day in enumerate(self.days)
            if day.reading
        ]

    @cached_property
    def week(self) -> list[date]:
        """The latest days that are whole, a week of them if there are as many."""
        return self._whole_days[-WEEK:]

    @cached_property
    def latest(self) -> Reading | None:
        return self._read(self.week)

    @cached_property
    def change(self) -> Change | None:
        """The latest week against the one before it."""
        earlier = self._whole_days[-2 * WEEK : -WEEK]
        before, after = self._read(earlier), self.latest
        if len(earlier) < WEEK or not before or not after:
            return None
        if before.text == after.text:
            return Change("unchanged", "", "")
        rose = after.value > before.value
        verdict = "worse" if rose == self.figure.lower_is_better else "better"
        return Change("up" if rose else "down", self.figure.compare(before, after), verdict)

    @cached_property
    def _whole_days(self) -> list[date]:
        return [day.date for day in self.days if day.whole]

    def _read(self, days: list[date]) -> Reading | None:
        summed = sum((self.month.counts[day] for day in days), Counter[str]())
        return self.figure.read(summed, len(days)) if days else None

    def _day(self, day: date) -> Day:
        figure, month = self.figure, self.month
        open_day = month.today if figure.from_queue else month.open_day  # the queue adds its own totals at once
        if day < (month.mark.began if figure.from_queue else month.mark.first_day):
            return Day(day, None, "unknown", whole=False)
        if day > open_day:
            return Day(day, None, "not counted yet", whole=False)
        whole = day + timedelta(days=figure.ripens_in) < open_day
        if figure.ripens_in and not whole:
            return Day(day, None, "too early to tell", whole=False)
        return Day(day, self._read([day]), figure.if_none, whole)
