"""What staff can do to an event. Each returns a line for the staff log, or "" if there was nothing to do."""

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from arena import weekly
from arena.models import Event, Series
from hitblow_site.base.web.staff_times import staff_time


def end_now(event: Event) -> str:
    """Of a weekly event, it ends this week alone."""
    event.lock()
    match event.status:
        case "live":
            event.planned_end, event.ends_at = event.ends_at, timezone.now()
            done = "Ended early."
        case "upcoming":
            event.cancelled = True
            done = "Cancelled."
        case _:
            return ""
    event.save(update_fields=["planned_end", "ends_at", "cancelled"])
    if event.series and (coming := weekly.keep_ahead(event.series)):
        return f"{done} It still repeats weekly. {coming}"
    return done


def repeat_next_week(event: Event) -> str:
    """Copies the event, at its planned length, to the next such weekday and time to come. Twice makes one copy."""
    event.lock()
    if event.is_weekly:
        raise PermissionDenied("it repeats weekly by itself")
    copy = Series.following(event).move_on()
    if copy.twins().exists():
        raise PermissionDenied(f"its copy exists already, from {staff_time(copy.starts_at)}")
    copy.save()
    return f"A copy starts on {staff_time(copy.starts_at)}."
