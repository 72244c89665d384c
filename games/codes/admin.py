"""Staff can close a link and take a nickname away. They play too, so no page here shows a code."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from accounts.admin import link_from_players
from games.codes.models import Attempt, SetCode
from hitblow_site.base.web.staff import StaffAdmin, logged_action

link_from_players(SetCode, "codes", "user")


def remove_nickname(row: SetCode | Attempt) -> str:
    """The guest shows as "Guest". The key stays, so that nobody takes that nickname on the same link."""
    removed = type(row).objects.filter(pk=row.pk).exclude(nickname="").update(nickname="")
    return "Removed the nickname." if removed else ""


def close_link(code: SetCode) -> str:
    return "Closed." if SetCode.objects.filter(pk=code.pk, closed=False).update(closed=True) else ""


REMOVE_NICKNAME = logged_action(remove_nickname, "Remove the nickname", "change")


class NicknamesAdmin(StaffAdmin[Any]):
    """Its rows are changed by its actions alone."""

    about = ("user",)
    action_buttons = True
    ordering = ["-created_at"]
    list_select_related = ["user"]
    search_help_text = "The last part of a link, or a nickname."
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(SetCode)
class SetCodeAdmin(NicknamesAdmin):
    list_display = fields = readonly_fields = ("id", "user", "nickname", "players", "closed", "created_at")
    search_fields = ["=id", "nickname"]
    actions = [REMOVE_NICKNAME, logged_action(close_link, "Close the link", "change")]


@admin.register(Attempt)
class AttemptAdmin(NicknamesAdmin):
    list_display = fields = readonly_fields = ("id", "code_id", "user", "nickname", "created_at")
    search_fields = ["=code__id", "nickname"]
    actions = [REMOVE_NICKNAME]
