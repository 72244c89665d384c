"""The log of what staff have done."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry

from hitblow_site.base.web.staff import ReadOnly


@admin.register(LogEntry)
class LogAdmin(ReadOnly, admin.ModelAdmin[LogEntry]):
    list_display = ["action_time", "user", "content_type", "object_repr", "action_flag", "get_change_message"]
    list_filter = ["content_type"]
    list_select_related = ["user", "content_type"]
    search_fields = ["user__username", "object_repr"]
