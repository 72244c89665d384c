"""What every app's admin shares: logged actions, read-only lists and inboxes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.http import HttpRequest
from django.utils.text import Truncator

Row = TypeVar("Row", bound=models.Model)


def apply_and_log(
    model_admin: admin.ModelAdmin[Row],
    request: HttpRequest,
    rows: Iterable[Row],
    change: Callable[[Row], str],
) -> None:
    """Applies `change` to each row, and tells staff how it went.

    `change` returns what to log, or "" if there was nothing to do, or raises PermissionDenied with the reason.
    """
    outcomes = defaultdict[tuple[int, str], list[str]](list)
    for row in rows:
        name = f"“{row}”"
        try:
            with transaction.atomic():
                if summary := change(row):
                    model_admin.log_change(request, row, summary)
            outcome = (messages.SUCCESS, summary) if summary else (messages.WARNING, "Nothing to do.")
        except PermissionDenied as reason:
            outcome = (messages.ERROR, f"Left unchanged: {reason}.")
        outcomes[outcome].append(name)
    for (level, text), names in outcomes.items():
        model_admin.message_user(request, f"{Truncator(', '.join(names)).chars(100)}: {text}", level)


def logged_action(change: Callable[[Row], str], description: str, permission: str) -> Any:
    def action(model_admin: admin.ModelAdmin[Row], request: HttpRequest, rows: models.QuerySet[Row]) -> None:
        apply_and_log(model_admin, request, rows, change)

    action.__name__ = change.__name__
    return admin.action(action, description=description, permissions=[permission])


class ReadOnly:
    """For rows that only the site writes. Put it before ModelAdmin among the bases."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class OpenFirst(admin.SimpleListFilter):
    """Shows what is still to do, unless asked otherwise. For models with a `closed` field."""

    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Open"), ("closed", "Closed"), ("all", "All")]

    def value(self) -> str:
        return super().value() or "open"

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]  # Django's own "All" would mean our default

    def queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> models.QuerySet[Any]:
        return queryset if self.value() == "all" else queryset.filter(closed=self.value() == "closed")


class Inbox(admin.ModelAdmin[Row]):
    """A queue for staff to work through, oldest first. For models with `closed` and `created_at`."""

    list_filter = [OpenFirst]
    ordering = ["created_at"]
    actions = ["close"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def status(self, row: Any) -> str:
        """In words: Django would mark every open row with a red cross."""
        return "closed" if row.closed else "open"

    @admin.action(description="Close", permissions=["change"])
    def close(self, request: HttpRequest, rows: models.QuerySet[Row]) -> None:
        def close_one(row: Row) -> str:
            return "Closed." if rows.filter(pk=row.pk, closed=False).update(closed=True) else ""

        apply_and_log(self, request, rows, close_one)
