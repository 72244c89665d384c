"""For staff who find a cheated sprint on a leaderboard, or behind a fair-play flag."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from accounts.admin import link_from_players
from arena.races import sprints
from arena.races.admin.races import Moderated
from arena.races.models import Sprint
from hitblow_site.base.web.staff import StaffAdmin, logged_action

link_from_players(Sprint, "sprints", "user")


def strike(sprint: Sprint) -> str:
    return "Struck." if sprints.set_struck(sprint, True) else ""


def restore(sprint: Sprint) -> str:
    return "Restored." if sprints.set_struck(sprint, False) else ""


@admin.register(Sprint)
class SprintAdmin(Moderated, StaffAdmin[Sprint]):
    about = ("user",)
    list_display = ["started_at", "user", "points", "solved", "status", "page"]
    list_select_related = ["user"]
    fields = ["user", "started_at", "points", "solved", "struck"]
    search_fields = ["=user__username", "=race__id"]
    search_help_text = "A player’s whole name, or the id in a sprint’s link."
    ordering = ["-pk"]
    show_full_result_count = False
    actions = [logged_action(strike, "Strike", "moderate"), logged_action(restore, "Restore", "moderate")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sprint]:
        """A guest's are on no leaderboard."""
        return super().get_queryset(request).filter(user__isnull=False)

    def status(self, sprint: Sprint) -> str:
        return "struck" if sprint.struck else "counts" if sprint.week else "running"

    def page(self, sprint: Sprint) -> str:
        return format_html('<a href="{}">result</a>', reverse("race", args=[sprint.race_id])) if sprint.race_id else ""
