"""What the daily totals are called, and how they are added to and read."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date, datetime

from django.db import connection
from django.utils import timezone

from hitblow_site.pages.overview.models import DailyTotal

ACCOUNTS, GUESTS, SIGN_UPS, NEWCOMERS, GAVE_UP = "accounts", "guests", "sign-ups", "newcomers", "gave up"
BACK_AFTER = {1: "back after a day", 7: "back after a week"}
"""By the days between. Each is kept under the day on which those players first played."""

Changes = Counter[tuple[date, str]]
"""What to add to each total, by its day and its name."""


def games_of(mode: str) -> str:
    return f"games: {mode}"


def day_of(moment: datetime) -> date:
    return timezone.localdate(moment, timezone.get_default_timezone())


def add(changes: Mapping[tuple[date, str], int]) -> None:
    """Adds to the totals in one statement. bulk_create can replace a value that is there, but not add to it."""
    # In order, so that two processes lock the rows without deadlock.
    if rows := sorted((day.isoformat(), name, count) for (day, name), count in changes.items() if count):
        table = DailyTotal._meta.db_table
        sql = f"""
            INSERT INTO {table} (day, name, count) VALUES {", ".join(["(%s, %s, %s)"] * len(rows))}
            ON CONFLICT (day, name) DO UPDATE SET count = {table}.count + excluded.count
        """
        with connection.cursor() as cursor:
            cursor.execute(sql, [value for row in rows for value in row])


def since(first: date) -> defaultdict[date, Counter[str]]:
    """Each day's totals by name."""
    days = defaultdict[date, Counter[str]](Counter)
    for day, name, count in DailyTotal.objects.filter(day__gte=first).values_list("day", "name", "count"):
        days[day][name] = count
    return days
