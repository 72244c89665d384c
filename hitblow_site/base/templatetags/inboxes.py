from typing import Any

from django import template
from django.contrib import admin
from django.http import HttpRequest

from hitblow_site.base.web.staff import Inbox

register = template.Library()


@register.simple_tag
def waiting_in(app_list: list[dict[str, Any]], request: HttpRequest) -> list[tuple[dict[str, Any], int]]:
    """The inboxes among the admin's `app_list` that hold open rows for this member of staff, with how many."""
    pages = [(entry, admin.site.get_model_admin(entry["model"])) for app in app_list for entry in app["models"]]
    inboxes = [(entry, page.get_queryset(request)) for entry, page in pages if isinstance(page, Inbox)]
    return [(entry, count) for entry, rows in inboxes if (count := rows.filter(closed=False).count())]
