"""The log of what staff have done."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from hitblow_site.base.web.staff import ReadOnly, StaffAdmin


@admin.register(LogEntry)
class LogAdmin(ReadOnly, StaffAdmin[LogEntry]):
    about = ()
    list_display = ["action_time", "by", "content_type", "object_repr", "action_flag", "get_change_message"]
    list_filter = ["content_type"]
    list_select_related = ["user", "content_type"]
    search_fields = ["user__username", "object_repr"]
    fields = ["action_time", "by", "content_type", "object_id", "object_repr", "action_flag", "get_change_message"]

    def cases_of(self, players: QuerySet[Any]) -> QuerySet[LogEntry]:
        """An entry is about whoever its row is about."""
        entries = Q(pk__in=[])
        for model, pages in self.admin_site._registry.items():
            if isinstance(pages, StaffAdmin) and pages is not self:
                ids = pages.cases_of(players).values_list(Cast("pk", TextField()))
                entries |= Q(content_type=ContentType.objects.get_for_model(model), object_id__in=ids)
        return LogEntry.objects.filter(entries)

    @admin.display(ordering="user__username")
    def by(self, entry: LogEntry) -> str:
        """Not a link, since the reader may not be allowed to open that account."""
        return str(entry.user)
