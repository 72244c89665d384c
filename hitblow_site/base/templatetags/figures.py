"""Times and numbers as any app's pages show them."""

import math
from datetime import date, datetime
from functools import lru_cache

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def countdown(until: datetime) -> SafeString:
    """static/js/site/times.js keeps it running."""
    return format_html('<time class="countdown" datetime="{}">{}</time>', until.isoformat(), time_left(until))


def time_left(until: datetime) -> str:
    minutes = max(0, math.ceil((until - timezone.now()).total_seconds() / 60))
    hours, days = minutes // 60, minutes // 1440
    if days:
        return _("%(days)s d %(hours)s h") % {"days": days, "hours": hours % 24}
    if hours:
        return _("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes % 60}
    return _("%(minutes)s min") % {"minutes": minutes}


@register.filter
def local_time(moment: datetime) -> SafeString:
    """In the site's time zone, until static/js/site/times.js puts it in the reader's."""
    here = timezone.localtime(moment)
    text = f"{date_format(here, 'SHORT_DATETIME_FORMAT')} {here.tzname()}"
    return format_html('<time class="local" datetime="{}">{}</time>', moment.isoformat(), text)


@register.filter
def local_date(moment: datetime) -> SafeString:
    """Like `local_time`, without the time of day."""
    text = _short_date(timezone.localtime(moment).date(), get_language())
    return format_html('<time class="local" data-date-only datetime="{}">{}</time>', moment.isoformat(), text)


@lru_cache(maxsize=512)
def _short_date(day: date, language: str) -> str:
    """A list of games repeats a few days many times, and wording one is slow."""
    return date_format(day, "SHORT_DATE_FORMAT")


@register.filter
def local_clock(moment: datetime) -> SafeString:
    """Like `local_time`, without the date."""
    here = timezone.localtime(moment)
    text = f"{date_format(here, 'H:i')} {here.tzname()}"
    return format_html('<time class="local" data-time-only datetime="{}">{}</time>', moment.isoformat(), text)


@register.filter
def redraw_at(moment: datetime) -> SafeString:
    """A countdown that nobody sees. static/js/site/live.js redraws the page's live parts when it runs out."""
    return format_html('<span hidden data-until="{}"></span>', moment.isoformat())


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def tallest(bars: list[tuple[object, int, bool]]) -> int:
    return max(1, *(count for _label, count, _mine in bars))
