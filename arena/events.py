"""What staff can do to an event. Each returns a line for the staff log, or "" if there was nothing to do."""

from datetime import UTC, datetime, timedelta
from itertools import count

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from arena.models import Event


def end_now(event: Event) -> str:
    event = _locked(event)
    match event.status:
        case "live":
            event.planned_end, event.ends_at = event.ends_at, timezone.now()
            event.save(update_fields=["planned_end", "ends_at"])
            return "Ended early."
        case "upcoming":
            event.cancelled = True
            event.save(update_fields=["cancelled"])
            return "Cancelled."
    return ""


def repeat_next_week(event: Event) -> str:
    """Copies the event, at its planned length, to the next such weekday and time to come. Twice makes one copy."""
    event, now = _locked(event), timezone.now()
    weeks = next(weeks for weeks in count(1) if _weeks_after(event.starts_at, weeks) > now)
    planned_end = event.planned_end or event.ends_at
    start, end = _weeks_after(event.starts_at, weeks), _weeks_after(planned_end, weeks)
    if end <= start:  # it starts in the hour that daylight saving skips
        end = start + (planned_end - event.starts_at)
    when = f"{timezone.localtime(start):%a %Y-%m-%d %H:%M %Z}"
    if Event.objects.filter(name=event.name, starts_at=start, cancelled=False).exists():
        raise PermissionDenied(f"its copy exists already, from {when}")
    terms = {name: getattr(event, name) for name in ("description", "multiplier", "lowest_level", "highest_level")}
    Event.objects.create(name=event.name, starts_at=start, ends_at=end, **terms)
    return f"A copy starts on {when}."


def _locked(event: Event) -> Event:
    """Reads the event again and holds it, so that two presses take turns."""
    return Event.objects.select_for_update(no_key=True).get(pk=event.pk)


def _weeks_after(moment: datetime, weeks: int) -> datetime:
    """By the site's wall clock, so 20:00 stays 20:00 across a daylight-saving change."""
    return (moment.astimezone(timezone.get_default_timezone()) + timedelta(weeks=weeks)).astimezone(UTC)
