"""For Event managers, who schedule tournaments."""

from datetime import time, timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from arena.races import clock, listing, tournaments
from arena.races.admin.races import link_to_players
from arena.races.models import Edition, State, Tournament
from hitblow_site.base.web.multilingual import MultilingualAdmin
from hitblow_site.base.web.staff import ReadOnly, StaffAdmin, apply_and_log, logged_action
from hitblow_site.base.web.staff_times import staff_time, zone_note


def cancel(tournament: Tournament) -> str:
    return "Cancelled. Those who had entered are told." if tournaments.cancel(tournament) else ""


def call_off(edition: Edition) -> str:
    if tournaments.call_off(edition):
        return "Called off. Those who had entered are told."
    if edition.starts_at:
        raise PermissionDenied("it has begun")
    return ""


@admin.register(Tournament)
class TournamentAdmin(MultilingualAdmin[Tournament]):
    about = ()
    list_display = ["name", "status", "starts", "repeat", "kind", "minutes", "took_part", "its_editions"]
    ordering = ["cancelled", "-day", "-time"]
    readonly_fields = ["status", "its_editions"]
    actions = [logged_action(cancel, "Cancel the next edition and all after it", "change")]
    action_buttons = True

    def get_fieldsets(self, request: HttpRequest, obj: Tournament | None = None) -> Any:
        when = ["day", "time", "repeat", *(self.readonly_fields if obj else [])]
        return [
            *self.text_fieldsets(request, obj),
            ("Rules", {"fields": ["kind", "minutes"]}),
            ("When", {"fields": when, "description": zone_note()}),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"day": timezone.localdate() + timedelta(days=1), "time": time(20)}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        begun = Edition.objects.filter(tournament=OuterRef("pk"), starts_at__lte=timezone.now())
        latest = listing.with_players(begun).order_by("-starts_at").values("players")[:1]
        return super().get_queryset(request).annotate(players=Subquery(latest))

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        """Results stay up."""
        return False

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        tournaments.schedule(obj)

    def status(self, tournament: Tournament) -> str:
        if tournament.cancelled:
            return "cancelled"
        return "scheduled" if tournament.repeat or tournament.starts_at > timezone.now() else "none to come"

    @admin.display(ordering="day")
    def starts(self, tournament: Tournament) -> str:
        return staff_time(tournament.starts_at)

    @admin.display(description="took part last time", ordering="players")
    def took_part(self, tournament: Any) -> Any:
        return tournament.players

    @admin.display(description="editions")
    def its_editions(self, tournament: Tournament) -> str:
        url = reverse("admin:races_edition_changelist", query={"tournament__id__exact": tournament.pk})
        return format_html('<a href="{}">editions</a>', url)


@admin.register(Edition)
class EditionAdmin(ReadOnly, StaffAdmin[Edition]):
    """Its actions name one edition, so a stale page or a second press cannot reach the one after it."""

    about = ()
    list_display = ["tournament", "starts_at", "status", "took_part", "page"]
    list_filter = ["tournament"]
    list_select_related = ["tournament"]
    fields = ["tournament", "kind", "minutes", "starts_at", "ends_at"]
    search_fields = ["=id", "tournament__name"]
    ordering = ["-created_at"]
    actions = [logged_action(call_off, "Call off this edition only", "schedule"), "end_now"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edition]:
        return listing.with_players(super().get_queryset(request).filter(tournament__isnull=False))

    def get_list_display(self, request: HttpRequest) -> Any:
        return [*self.list_display, *([link_to_players] if request.user.has_perm("races.view_entrant") else [])]

    def has_schedule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("races.change_tournament")

    @admin.action(description="End now, with the points as they stand", permissions=["schedule"])
    def end_now(self, request: HttpRequest, rows: QuerySet[Edition]) -> None:
        def end(edition: Edition) -> str:
            if edition.state == State.LOBBY:
                raise PermissionDenied("it has not begun, so call it off instead")
            if not edition.over and edition.entrants.filter(user=request.user.pk).exists():
                raise PermissionDenied("you are racing in it")
            return "Ended." if clock.end(edition) else ""

        apply_and_log(self, request, rows, end)

    def status(self, edition: Edition) -> str:
        return edition.state if edition.starts_at else "called off"

    @admin.display(ordering="players")
    def took_part(self, edition: Any) -> Any:
        return f"{edition.players} entered" if edition.state == State.LOBBY else edition.players

    def page(self, edition: Edition) -> str:
        return format_html('<a href="{}">page</a>', edition.get_absolute_url())
