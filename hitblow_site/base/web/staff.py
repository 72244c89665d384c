"""What every app's admin shares: whose cases staff may see, logged actions, read-only lists and inboxes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import unquote
from django.contrib.auth import get_user_model
from django.core.exceptions import PermissionDenied
from django.db import models, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.text import Truncator

from hitblow_site.base.web.merging import MergingForm
from hitblow_site.base.web.staff_times import ClockField, DayField, MomentField
from hitblow_site.base.web.texts import require_text

Row = TypeVar("Row", bound=models.Model)

LONGEST_SEARCH = 320
"""Enough for any address. Each word of a search adds to its query."""


def off_limits(request: HttpRequest) -> QuerySet[Any]:
    """The players whose cases this member of staff must leave alone: themselves and, unless a superuser, all staff."""
    players = Q(pk=request.user.pk)
    if not request.user.is_superuser:
        players |= Q(is_staff=True) | Q(is_superuser=True)
    return get_user_model().objects.filter(players)


class StaffAdmin(admin.ModelAdmin[Row]):
    """The base of every admin page. It hides the cases that are off limits, and keeps a stale form from undoing a save.

    Django reads every list, search, detail, history and action from `get_queryset`, so one filter there covers them.
    """

    about: tuple[str, ...]
    """The lookups from a row to the players whose case it is, such as ("user",). Empty if it is nobody's."""

    action_buttons = False
    """Whether the list's actions are also buttons on a row's own page, where they save the form first."""

    formfield_overrides = {
        models.DateTimeField: {"form_class": MomentField},
        models.DateField: {"form_class": DayField},
        models.TimeField: {"form_class": ClockField},
    }

    def cases_of(self, players: QuerySet[Any]) -> QuerySet[Row]:
        """The rows that are about any of `players`. Extend it where a lookup cannot say so."""
        rows = self.model._default_manager.all()
        lookups = [(f"{lookup}__in", players.values("pk")) for lookup in self.about]
        return rows.filter(Q(*lookups, _connector=Q.OR)) if lookups else rows.none()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        return super().get_queryset(request).exclude(pk__in=self.cases_of(off_limits(request)).values("pk"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        require_text("Search", search_term, LONGEST_SEARCH)
        return super().get_search_results(request, queryset, search_term)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Allows the list's own filters and links only. Django allows any field, so ?answer=1234 would test a guess."""
        filters = [each[0] if isinstance(each, tuple | list) else each for each in self.get_list_filter(request)]
        names = {str(getattr(each, "parameter_name", each)).split("__")[0] for each in filters}
        if lookup.split("__")[0] in names:
            return super().lookup_allowed(lookup, value, request)
        return lookup in ("id", *self.about)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Row]) -> Any:
        """Says when ticked rows are skipped, without telling a hidden row from a deleted one."""
        ticked = set(request.POST.getlist(ACTION_CHECKBOX_NAME))
        if skipped := len(ticked) - queryset.filter(pk__in=ticked).count():
            self.message_user(request, f"Ticked rows skipped, as they have left your list: {skipped}.", messages.ERROR)
        return super().response_action(request, queryset)

    def get_form(self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (MergingForm, form), {})

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> Any:
        """Saves the form with its row locked. A pressed action runs afterwards, since it may take long."""
        actions = self.get_actions(request) if self.action_buttons and object_id else {}
        actions.pop("delete_selected", None)
        buttons = [choice for choice in self.get_action_choices(request) if choice[0] in actions]
        context = {"action_buttons": buttons, **(extra_context or {})}
        if request.method != "POST" or not (row := object_id and self.get_object(request, unquote(object_id))):
            return super().changeform_view(request, object_id, form_url, context)
        with transaction.atomic():
            self.model._default_manager.select_for_update(no_key=True).filter(pk=row.pk).first()
            response = super().changeform_view(request, object_id, form_url, context)
        saved = isinstance(response, HttpResponseRedirect)
        if saved and (pressed := actions.get(request.POST.get("_action", ""))):
            pressed[0](self, request, self.get_queryset(request).filter(pk=row.pk))
        return response

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "_action" in request.POST and form.changed_data:
            self.message_user(request, "Your edits were saved.", messages.SUCCESS)
        if form.kept:
            notice = f"Changed since you opened the page, and kept that way: {', '.join(form.kept)}."
            self.message_user(request, notice, messages.WARNING)

    def log_change(self, request: HttpRequest, obj: Row, message: Any) -> Any:
        """Leaves out a save that changed nothing, which most presses of an action button are."""
        return super().log_change(request, obj, message) if message else None

    def response_change(self, request: HttpRequest, obj: Row) -> Any:
        if "_action" in request.POST:
            return HttpResponseRedirect(request.get_full_path())
        return super().response_change(request, obj)


def apply_and_log(
    model_admin: StaffAdmin[Row],
    request: HttpRequest,
    rows: Iterable[Row],
    change: Callable[[Row], str],
    atomic: bool = True,
) -> None:
    """Applies `change` to each row, and tells staff how it went.

    `change` returns what to log, or "" if there was nothing to do, or raises PermissionDenied with the reason.
    A long change passes `atomic=False` and commits in steps, because on SQLite a transaction holds up every game.
    """
    outcomes = defaultdict[tuple[int, str], list[str]](list)
    for row in rows:
        name = f"“{row}”"
        try:
            with transaction.atomic() if atomic else nullcontext():
                summary = change(row)
                model_admin.log_change(request, row, summary)
            outcome = (messages.SUCCESS, summary) if summary else (messages.WARNING, "Nothing to do.")
        except PermissionDenied as reason:
            outcome = (messages.ERROR, f"Left unchanged: {reason}.")
        outcomes[outcome].append(name)
    for (level, text), names in outcomes.items():
        model_admin.message_user(request, f"{Truncator(', '.join(names)).chars(100)}: {text}", level)


def logged_action(change: Callable[[Row], str], description: str, permission: str) -> Any:
    def action(model_admin: StaffAdmin[Row], request: HttpRequest, rows: QuerySet[Row]) -> None:
        apply_and_log(model_admin, request, rows, change)

    action.__name__ = change.__name__
    return admin.action(action, description=description, permissions=[permission])


class ReadOnly:
    """For rows that only the site writes. Put it before StaffAdmin among the bases."""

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

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset if self.value() == "all" else queryset.filter(closed=self.value() == "closed")


class Inbox(StaffAdmin[Row]):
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
    def close(self, request: HttpRequest, rows: QuerySet[Row]) -> None:
        def close_one(row: Row) -> str:
            return "Closed." if rows.filter(pk=row.pk, closed=False).update(closed=True) else ""

        apply_and_log(self, request, rows, close_one)
