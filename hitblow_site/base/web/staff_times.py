"""Times as the admin words them, which is in the site's zone."""

from datetime import datetime

from django.conf import settings
from django.utils import timezone


def staff_time(moment: datetime) -> str:
    return f"{timezone.localtime(moment):%a %Y-%m-%d %H:%M %Z}"


def zone_note() -> str:
    """For a form that takes times."""
    now = f"{timezone.localtime():%Y-%m-%d %H:%M}"
    return f"Times are in {settings.TIME_ZONE}, where it is now {now}. Players see them in their own time zone."
