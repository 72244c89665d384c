"""For staff who are told of an abusive race name or nickname, or who find a cheat in a tournament."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.admin import link_from_players
from arena.races import clock, entries
from arena.races.models import Entrant, Race, Struck
from hitblow_site.base.web.staff import ReadOnly, StaffAdmin, apply_and_log, logged_action

link_from_players(Race, "races hosted", "host")
link_from_players(Entrant, "races entered", "user")


def clear_name(race: Race) -> str:
    cleared = race.name and Race.objects.filter(pk=race.pk).update(name="")
    return f"Cleared the name “{race.name}”." if cleared else ""


def end_race(race: Race) -> str:
    return "Ended." if clock.end(race) else ""


def clear_nickname(entrant: Entrant) -> str:
    """Clears it from all of that guest's races. Its key stays, so nobody can take it again in those."""
    same = Entrant.objects.of(entrant.player).filter(nickname_key=entrant.nickname_key)
    return "Cleared the nickname." if entrant.nickname and same.update(nickname="") else ""


def remove_entrant(entrant: Entrant) -> str:
    return "Removed." if entries.strike_out(entrant, Struck.REMOVED) else ""


def disqualify(entrant: Entrant) -> str:
    return "Disqualified." if entries.strike_out(entrant, Struck.DISQUALIFIED) else ""


def reinstate(entrant: Entrant) -> str:
    return "Reinstated." if entries.reinstate(entrant) else ""


def impartial_action(change: Callable[[Entrant], str], description: str) -> Any:
    """An action that moves ranks. Staff who have entered a tournament would move their own rank and trophy with it."""

    def action(model_admin: StaffAdmin[Entrant], request: HttpRequest, rows: QuerySet[Entrant]) -> None:
        def checked(entrant: Entrant) -> str:
            if entrant.race.tournament_id and entrant.race.entrants.filter(user=request.user.pk).exists():
                raise PermissionDenied("you have entered this tournament")
            return change(entrant)

        apply_and_log(model_admin, request, rows, checked)

    action.__name__ = change.__name__
    return admin.action(action, description=description, permissions=["moderate"])


@admin.display(description="players")
def link_to_players(race: Race) -> str:
    return format_html('<a href="{}">players</a>', reverse("admin:races_entrant_changelist", query={"q": race.pk}))


class Moderated(ReadOnly):
    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("races.moderate_race")


@admin.register(Race)
class RaceAdmin(Moderated, StaffAdmin[Race]):
    about = ("host",)
    list_display = ["__str__", "room", "host", "state", "created_at", link_to_players]
    list_select_related = ["host"]
    search_fields = ["=id", "=room", "name", "=host__username"]
    search_help_text = "Part of a name, a six-digit ID, the id in a race’s link, or its host’s whole name."
    ordering = ["-created_at"]
    show_full_result_count = False
    actions = [logged_action(clear_name, "Clear the name", "moderate"), logged_action(end_race, "End now", "moderate")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        """Sprints and tournaments have lists of their own."""
        return super().get_queryset(request).filter(is_sprint=False, tournament=None)


@admin.register(Entrant)
class EntrantAdmin(Moderated, StaffAdmin[Entrant]):
    about = ("user",)
    list_display = ["name", "race", "points", "solved", "trophy", "struck", "joined_at"]
    list_select_related = ["user", "race__tournament"]
    fields = ["race", "user", "nickname", "points", "solved", "struck", "joined_at"]  # a guest's token is a secret
    search_fields = ["=race__id", "nickname", "=user__username"]
    search_help_text = "Part of a nickname, a player’s whole name, or the id in a race’s link."
    ordering = ["-pk"]
    show_full_result_count = False
    actions = [
        logged_action(clear_nickname, "Clear the nickname", "moderate"),
        impartial_action(remove_entrant, "Remove from the race"),
        impartial_action(disqualify, "Disqualify"),
        impartial_action(reinstate, "Reinstate"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entrant]:
        return super().get_queryset(request).filter(race__is_sprint=False)

    def name(self, entrant: Entrant) -> str:
        return entrant.user.username if entrant.user else entrant.nickname or str(entrant)
