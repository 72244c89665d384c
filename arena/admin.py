from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.admin import link_from_players, player_link
from arena import awards, events, repricing, weekly
from arena.models import Award, Event, Flag, Series
from arena.models.event import players_in_event
from arena.models.series import WEEK
from hitblow_site.base.web.multilingual import MultilingualAdmin
from hitblow_site.base.web.staff import Inbox, ReadOnly, StaffAdmin, apply_and_log, logged_action, off_limits
from hitblow_site.base.web.staff_times import staff_time, zone_note

link_from_players(Award, "awards", "user")


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("upcoming", "Upcoming"), ("live", "Live"), ("ended", "Ended")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Event]) -> QuerySet[Event]:
        status = self.value()
        return getattr(queryset, status)(timezone.now()) if status in dict(self.lookup_choices) else queryset


def _is_retimed(form: forms.BaseForm) -> bool:
    return "starts_at" in form.changed_data or "ends_at" in form.changed_data


class EventForm(forms.ModelForm[Event]):
    weekly = forms.BooleanField(
        label="Repeat weekly",
        required=False,
        help_text="On the same weekday and at the same time, until you stop it. Each week has its own standings.",
    )

    def clean_cancelled(self) -> bool:
        """Cancelling takes an event off the public lists, which would hide standings that players have earned."""
        cancelled: bool = self.cleaned_data["cancelled"]
        if cancelled and self.instance.status in ("live", "ended"):
            raise forms.ValidationError(
                "This event has begun, so it cannot be cancelled. “End now” stops a live event. "
                "Deleting one removes its standings, and players keep their points."
            )
        return cancelled

    def clean(self) -> dict[str, Any]:
        """Refuses the second event that pressing Save twice would add, and weeks that would overlap."""
        super().clean()
        typed = Event(**{name: self.cleaned_data.get(name) for name in ("name", "starts_at", "ends_at")})
        if not (typed.starts_at and typed.ends_at):
            return self.cleaned_data
        if not self.instance.pk and typed.twins().exists():
            raise forms.ValidationError("An event with this name and start has been saved already.")
        if self.instance.pk:
            repeats = _is_retimed(self) and Series.objects.filter(latest=self.instance).exists()
        else:
            repeats = self.cleaned_data["weekly"]
        if repeats and Series.following(typed).length > WEEK:
            raise forms.ValidationError(f"{weekly.TOO_LONG.capitalize()}.")
        return self.cleaned_data


@admin.register(Event)
class EventAdmin(MultilingualAdmin[Event]):
    about = ()
    form = EventForm
    list_display = ["name", "status", "multiplier", "starts", "ends", "repeats", "levels", "took_part", "wins"]
    list_filter = [StatusFilter]
    ordering = ["-starts_at"]
    list_select_related = ["series"]
    readonly_fields = ["its_series"]
    actions = [
        logged_action(events.end_now, "End now (cancels an upcoming event)", "change"),
        logged_action(events.repeat_next_week, "Repeat next week", "add"),
        logged_action(weekly.repeat_weekly, "Repeat weekly", "add"),
        logged_action(weekly.stop_repeating, "Stop repeating after this week", "change"),
        "reprice",
    ]
    action_buttons = True

    def get_fieldsets(self, request: HttpRequest, obj: Event | None = None) -> Any:
        more = ["cancelled", "its_series"] if obj else ["weekly"]
        return [
            *self.text_fieldsets(request, obj),
            ("Points", {"fields": ["multiplier", "lowest_level", "highest_level"]}),
            ("When", {"fields": ["starts_at", "ends_at", *more], "description": zone_note()}),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        next_hour = timezone.localtime(timezone.now() + timedelta(hours=1)).replace(minute=0, second=0, microsecond=0)
        return {"starts_at": next_hour, "ends_at": next_hour + timedelta(days=1)}

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        """Offers only the ways to repeat, or to stop, that apply to this event."""
        event = context["original"]
        if event and event.is_weekly:
            unfit = ["repeat_next_week", "repeat_weekly"]
        else:
            unfit = ["stop_repeating", *(["repeat_weekly"] if event and event.series else [])]
        context["action_buttons"] = [button for button in context["action_buttons"] if button[0] not in unfit]
        return super().render_change_form(request, context, *args, **kwargs)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        return super().get_queryset(request).annotate(players=players_in_event(), wins=Count("awards"))

    def save_model(self, request: HttpRequest, obj: Event, form: Any, change: bool) -> None:
        if "ends_at" in form.changed_data:
            obj.planned_end = None
        super().save_model(request, obj, form, change)
        if not change and obj.is_over:
            advice = f"“{obj}” is over already, and players see it among past events. Edit it if that is a mistake."
            self.message_user(request, advice, messages.WARNING)
        if not change and form.cleaned_data["weekly"]:
            apply_and_log(self, request, [obj], weekly.repeat_weekly)
        elif form.changed_data and (reach := weekly.follow_edit(obj, _is_retimed(form))):
            self.message_user(request, reach, messages.INFO)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Says, on the page that asks, what else is lost: the standings, and any series that stops."""
        doomed, *rest = super().get_deleted_objects(objs, request)
        stopped = Series.objects.filter(latest__in=objs).select_related("latest")
        stops = [f"“{series.latest}” will stop repeating on {series}." for series in stopped]
        return [*doomed, "The standings go too. Players keep their points.", *stops], *rest

    def changeform_view(self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any) -> Any:
        """Warns, after a save, of wins that the event's terms would price differently."""
        response = super().changeform_view(request, object_id, *args, **kwargs)
        saved = object_id and request.method == "POST" and response.status_code == 302
        event = saved and request.POST.get("_action") != "reprice" and self.get_object(request, str(object_id))
        if event and (count := len(repricing.mispriced(event))):
            advice = f"Awards that keep an earlier price: {count}. To change them too, use “Re-price its awards”."
            self.message_user(request, advice, messages.WARNING)
        return response

    @admin.action(description="Re-price its awards", permissions=["change"])
    def reprice(self, request: HttpRequest, rows: QuerySet[Event]) -> None:
        not_upward = set(off_limits(request).values_list("pk", flat=True))
        apply_and_log(self, request, rows, lambda event: repricing.reprice(event, not_upward), atomic=False)

    @admin.display(ordering="starts_at")
    def starts(self, event: Event) -> str:
        return staff_time(event.starts_at)

    @admin.display(ordering="ends_at")
    def ends(self, event: Event) -> str:
        return staff_time(event.ends_at)

    def repeats(self, event: Event) -> str:
        return "weekly" if event.is_weekly else "stopped" if event.series else "no"

    @admin.display(description="Repeats")
    def its_series(self, event: Event) -> str:
        """Says what an edit here will reach."""
        if not (event.series and (latest := event.series.latest)):
            return "No. Its weekly series was stopped." if event.series else "No."
        if latest == event:
            return f"On {event.series}. This is the next week, and edits here carry on to later ones."
        return format_html(
            'On {}. Edits here change this week only. To change the weeks to come, <a href="{}">edit the next</a>.',
            event.series,
            reverse("admin:arena_event_change", args=[latest.pk]),
        )

    def levels(self, event: Event) -> str:
        return (
            "all" if event.covers_all_levels else "–".join(map(str, sorted({event.lowest_level, event.highest_level})))
        )

    @admin.display(ordering="players")
    def took_part(self, event: Any) -> Any:
        return event.players

    @admin.display(ordering="wins")
    def wins(self, event: Any) -> Any:
        return event.wins


@admin.register(Award)
class AwardAdmin(ReadOnly, StaffAdmin[Award]):
    about = ("user",)
    list_display = ["awarded_at", "user", "level", "multiplier", "event_name", "points", "status"]
    list_filter = ["voided", "level", "event"]
    list_select_related = ["user"]
    search_fields = ["=user__username"]
    search_help_text = "A player’s whole name."
    ordering = ["-pk"]
    show_full_result_count = False
    actions = [logged_action(awards.void, "Void", "void"), logged_action(awards.restore, "Restore", "void")]

    def status(self, award: Award) -> str:
        return "voided" if award.voided else "counts"

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("arena.void_award")


@admin.register(Flag)
class FlagAdmin(Inbox[Flag]):
    about = ("user",)
    list_display = ["created_at", "player", "awards", "status"]
    list_select_related = ["user"]
    readonly_fields = ["player", "awards", "evidence", "created_at"]
    fields = [*readonly_fields, "staff_note", "closed"]

    def player(self, flag: Flag) -> str:
        return player_link(flag.user)

    def awards(self, flag: Flag) -> str:
        return format_html('<a href="{}?user={}">awards</a>', reverse("admin:arena_award_changelist"), flag.user_id)
