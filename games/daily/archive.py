"""A month of the archive, laid out as a calendar."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date
from typing import Self

from django.utils.formats import date_format, get_format
from django.utils.translation import gettext as _

from games.daily.days import FIRST_DAY, ONE_DAY, NoSuchDay
from games.daily.history import Entry, History


@dataclass(frozen=True)
class Month:
    first: date
    history: History

    @classmethod
    def named(cls, name: str | None, history: History) -> Self:
        """Takes a name such as 2026-01, or none for this month. Refuses a month that has no day to show."""
        earliest, latest = _earliest(history), history.today.day.replace(day=1)
        try:
            first = date.fromisoformat(f"{name}-01") if name else latest
        except ValueError:
            raise NoSuchDay(_("There is no such month. Write a month as year-month, such as 2026-01.")) from None
        if not earliest <= first <= latest:
            span = {
                "first": date_format(earliest, "YEAR_MONTH_FORMAT"),
                "last": date_format(latest, "YEAR_MONTH_FORMAT"),
            }
            raise NoSuchDay(_("That month has no puzzles. They run from %(first)s to %(last)s.") % span)
        return cls(first, history)

    @property
    def previous(self) -> date | None:
        return self.first - ONE_DAY if self.first > _earliest(self.history) else None

    @property
    def next(self) -> date | None:
        following = (self.first + 31 * ONE_DAY).replace(day=1)
        return following if following <= self.history.today.day else None

    @property
    def weeks(self) -> list[list[tuple[date, Entry | None]]]:
        """Whole weeks, begun as the reader's language begins them. A day with nothing to open has no entry."""
        calendar = Calendar((int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)  # Django counts from Sunday
        weeks = calendar.monthdatescalendar(self.first.year, self.first.month)
        return [[(day, self._entry(day)) for day in week] for week in weeks]

    @property
    def entries(self) -> list[Entry]:
        return [entry for week in self.weeks for _day, entry in week if entry]

    @property
    def solved(self) -> int:
        return sum(entry.state == "solved" for entry in self.entries)

    def _entry(self, day: date) -> Entry | None:
        today = self.history.today.day
        offered = min(FIRST_DAY, today) <= day <= today or day in self.history.played
        return self.history.on(day) if offered and day.month == self.first.month else None


def _earliest(history: History) -> date:
    """The first month to show. A player's own games from before the first numbered day are shown too."""
    return min([FIRST_DAY, history.today.day, *history.played]).replace(day=1)
