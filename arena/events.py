"""What staff can do to an event. Each returns a line for the staff log, or "" if there was nothing to do."""

from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from arena.models import Event


def end_now(event: Event) -> str:
    match event.status:
        case "live":
            event.ends_at = timezone.now()
            event.save(update_fields=["ends_at"])
            return "Ended early."
        case "upcoming":
            event.cancelled = True
            event.save(update_fields=["cancelled"])
            return "Cancelled."
    return ""


def repeat_next_week(event: Event) -> str:
    """Using it twice makes one copy."""
    copy, created = Event.objects.get_or_create(
        name=event.name,
        starts_at=_a_week_after(event.starts_at),
        cancelled=False,
        defaults={
            "ends_at": _a_week_after(event.ends_at),
            **{name: getattr(event, name) for name in ("description", "multiplier", "lowest_level", "highest_level")},
        },
    )
    if not created:
        raise PermissionDenied("next week’s copy exists already")
    return f"Repeated from {timezone.localtime(copy.starts_at):%a %Y-%m-%d %H:%M %Z}."


def _a_week_after(moment: datetime) -> datetime:
    """By the site's wall clock, so 20:00 stays 20:00 across a daylight-saving change."""
    return moment.astimezone(timezone.get_default_timezone()) + timedelta(weeks=1)
