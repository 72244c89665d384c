"""What the frame of every page needs. These work without a request, as the error pages have none."""

import math
import re
from datetime import datetime
from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import Theme
from accounts.preferences import theme_of
from hitblow_site.base.http import this_page
from hitblow_site.pages import catalog

register = template.Library()

# Google refuses to sign anyone in from these. "; wv)" marks any Android WebView.
IN_APP_BROWSER = re.compile(r"\bLine/|FBAN|FBAV|Instagram|MicroMessenger|KAKAOTALK|\bQQ/|Weibo|musical_ly|; wv\)")


@register.simple_tag(takes_context=True)
def site_facts(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    agent = request.headers.get("User-Agent", "") if request else ""
    here = this_page(request) if request else "/"
    return {
        "local": not settings.PUBLIC_URL,
        "demo": settings.DEMO,
        "mail": bool(settings.SMTP),
        "google": settings.GOOGLE_ON,
        "in_app": bool(IN_APP_BROWSER.search(agent)),
        "in_line": "Line/" in agent,
        "operator": settings.OPERATOR_NAME,
        "operator_address": settings.OPERATOR_ADDRESS,
        "guest_days": settings.GUEST_RETENTION.days,
        "message_days": settings.MESSAGE_RETENTION.days,
        "time_zone": settings.TIME_ZONE,
        "origin": request.build_absolute_uri("/")[:-1] if request else "",
        "theme": theme_of(request) if request else "",
        "here": here,
        # Where signing in should lead. The sign-in pages pass on the destination that they were given.
        "return_to": request.GET.get("next", "/") if request and here.startswith("/accounts/") else here,
        "themes": Theme.choices,
        "languages": settings.LANGUAGES,
        "catalog": catalog.url_for(translation.get_supported_language_variant(translation.get_language())),
        "now": timezone.now().timestamp(),
    }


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
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def tallest(bars: list[tuple[object, int, bool]]) -> int:
    return max(1, *(count for _label, count, _mine in bars))
