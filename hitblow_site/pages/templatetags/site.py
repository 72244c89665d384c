"""What the frame of every page needs. These work without a request, as the error pages have none."""

import re
from typing import Any
from urllib.parse import quote

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import Theme
from accounts.preferences import theme_of
from hitblow_site.base.web.navigation import this_page
from hitblow_site.pages import catalog
from hitblow_site.pages.home.ways import GROUPS

register = template.Library()

THEMES = Theme.choices
# Google refuses to sign anyone in from these. Barcelona is Threads, and trill is TikTok.
# "; wv)" marks any Android WebView.
IN_APP_BROWSER = re.compile(
    r"\bLine/|FBAN|FBAV|Instagram|Barcelona|MicroMessenger|KAKAOTALK|\bQQ/|Weibo|YJApp-|Twitter for iP|TwitterAndroid"
    r"|musical_ly|trill_|BytedanceWebview|NAVER\(inapp|DaumApps|; wv\)"
)


@register.simple_tag(takes_context=True)
def site_facts(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    agent = request.headers.get("User-Agent", "") if request else ""
    here = this_page(request) if request else "/"
    signed_in = bool(request and request.user.is_authenticated)
    # Where signing in should lead. The sign-in pages pass on the destination that they were given.
    return_to = request.GET.get("next", "/") if request and here.startswith("/accounts/") else here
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
        "view": request.resolver_match.url_name if request and request.resolver_match else "",
        "signed_in": signed_in,
        "profile": request.user.get_absolute_url() if request and signed_in else "",
        "sign_in": "" if signed_in else f"{reverse('account_login')}?next={quote(return_to)}",
        "themes": THEMES,
        "languages": settings.LANGUAGES,
        "now": timezone.now().timestamp(),
    }


@register.simple_tag
def ways_to_play() -> list[Any]:
    return GROUPS


@register.filter
def with_catalog(head: str) -> str:
    """Puts the translations that the scripts in `head` need before it."""
    url = catalog.url_for(translation.get_language(), tuple(catalog.SCRIPT_TAG.findall(head)))
    return f'<script defer src="{url}"></script>{head}'
