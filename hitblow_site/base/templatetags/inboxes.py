from typing import Any

from django import template
from django.contrib import admin

from hitblow_site.base.web.staff import Inbox

register = template.Library()


@register.simple_tag
def waiting_in(app_list: list[dict[str, Any]]) -> list[tuple[dict[str, Any], int]]:
    """The inboxes among the admin's `app_list` that hold open rows, with how many."""
    entries = [entry for app in app_list for entry in app["models"]]
    inboxes = [entry for entry in entries if isinstance(admin.site.get_model_admin(entry["model"]), Inbox)]
    return [(entry, count) for entry in inboxes if (count := entry["model"].objects.filter(closed=False).count())]
