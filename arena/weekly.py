"""Events that repeat weekly until they are stopped. What staff call returns a line for their log, or ""."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.template.defaultfilters import pluralize
from django.utils import timezone

from arena.models import Event, Series
from arena.models.series import WEEK
from hitblow_site.base.background.ticker import for_each
from hitblow_site.base.web.staff_times import staff_time

TOO_LONG = "an event that lasts over a week cannot repeat weekly"


@transaction.atomic
def repeat_weekly(event: Event) -> str:
    """Begins a series. One that was stopped never goes on, so that a stale page cannot bring it back."""
    event.lock()
    if event.is_weekly:
        return ""
    if event.series:
        raise PermissionDenied("its series was stopped. To begin another, use “Repeat next week” and then the copy")
    series = Series.following(event)
    if series.length > WEEK:
        raise PermissionDenied(TOO_LONG)
    alike = Series.objects.filter(latest__name=event.name, time=series.time, day__iso_week_day=series.day.isoweekday())
    if alike.exists():
        raise PermissionDenied("an event of this name repeats at this time already")
    series.save()
    event.series = series
    event.save(update_fields=["series"])
    return f"It repeats on {series} until it is stopped. {keep_ahead(series)}".strip()


@transaction.atomic
def stop_repeating(event: Event) -> str:
    """Makes this week the last. Later ones are cancelled, unless they have begun."""
    event.refresh_from_db()
    if not (series := event.series):
        return ""
    later = Event.objects.upcoming(max(event.starts_at, timezone.now())).filter(series=series)
    list(later.select_for_update(no_key=True))
    series.lock()
    stopped = Series.objects.filter(pk=series.pk).exclude(latest=None).update(latest=None)
    starts = [staff_time(start) for start in later.values_list("starts_at", flat=True)]
    later.update(cancelled=True)
    if starts:
        return f"Stopped repeating, and cancelled the week{pluralize(starts)} from {' and '.join(starts)}."
    return "Stopped repeating. No later week will be added." if stopped else ""


@transaction.atomic
def keep_ahead(series: Series) -> str:
    """Lists the next week once the latest has begun or was cancelled, and says when the next starts."""
    series.lock()
    if not series.latest:
        return ""
    if series.latest.status != "upcoming":
        week = series.move_on()
        week = week.twins().filter(series=None).first() or week  # staff may have copied it themselves
        week.series = series
        week.save(update_fields=["series"] if week.pk else None)
        series.latest = week
        series.save()
    return f"The next week starts on {staff_time((series.next_week or series.latest).starts_at)}."


def keep_all_ahead() -> None:
    due = Q(latest__starts_at__lte=timezone.now()) | Q(latest__cancelled=True)
    for_each(Series.objects.filter(due), keep_ahead)


@transaction.atomic
def follow_edit(event: Event, retimed: bool) -> str:
    """After staff have saved a week. Later weeks take after the latest one, and after no other."""
    if not (series := event.series):
        return ""
    series.lock()
    if not series.latest:
        return ""
    if series.latest != event:
        return f"Only this week was changed. To change the weeks to come, edit that of {series.day}."
    if retimed:
        planned = Series.following(event)
        series.day, series.time, series.length = planned.day, planned.time, planned.length
        series.save()
    if event.cancelled:
        return f"Only this week is cancelled. {keep_ahead(series)}"
    keep_ahead(series)
    return f"Later weeks will be like this one, on {series}."
