"""What the frame of every page needs. These work without a request, as the error pages have none."""

import re
from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone, translation

from accounts.models import Theme
from accounts.preferences import theme_of
from hitblow_site.base.web.navigation import this_page
from hitblow_site.pages import catalog

register = template.Library()

# Google refuses to sign anyone in from these. Barcelona is Threads, and trill is TikTok.
# "; wv)" marks any Android WebView.
IN_APP_BROWSER = re.compile(
    r"\bLine/|FBAN|FBAV|Instagram|Barcelona|MicroMessenger|KAKAOTALK|\bQQ/|Weibo|YJApp-|Twitter for iP|TwitterAndroid"
    r"|musical_ly|trill_|BytedanceWebview|; wv\)"
)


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
