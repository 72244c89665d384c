from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.db.models.lookups import In
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import Truncator

from hitblow_site.base.web.multilingual import MultilingualAdmin
from hitblow_site.base.web.staff import Inbox, logged_action
from hitblow_site.base.web.staff_times import staff_time, zone_note
from hitblow_site.pages.models import Bulletin, Message


@admin.register(Message)
class MessageAdmin(Inbox[Message]):
    about = ("user",)
    list_display = ["created_at", "email", "opening", "mailed", "closed"]
    search_fields = ["email", "text"]
    readonly_fields = ["created_at", "user", "email", "text", "mailed"]
    fields = [*readonly_fields, "closed"]

    def cases_of(self, players: QuerySet[Any]) -> QuerySet[Message]:
        """A message sent while signed out belongs to the account that has its address."""
        by_address = Message.objects.filter(In(Lower("email"), players.values("email").query))
        return by_address | super().cases_of(players)

    def opening(self, message: Message) -> str:
        return Truncator(message.text).chars(80)


def end_now(bulletin: Bulletin) -> str:
    bulletin.refresh_from_db(from_queryset=Bulletin.objects.select_for_update())
    if bulletin.status == "upcoming":
        raise PermissionDenied("it has not begun, so delete it instead")
    if bulletin.status == "ended":
        return ""
    bulletin.ends_at = timezone.now()
    bulletin.save(update_fields=["ends_at"])
    return "Ended early."


class BulletinForm(forms.ModelForm[Bulletin]):
    def clean_ends_at(self) -> datetime:
        end: datetime = self.cleaned_data["ends_at"]
        if not self.instance.pk and end <= timezone.now():
            raise forms.ValidationError("The end has passed, so nobody would see it.")
        return end

    def clean(self) -> dict[str, Any]:
        """Refuses the second one that pressing Save twice would add."""
        super().clean()
        name, start = self.cleaned_data.get("name"), self.cleaned_data.get("starts_at")
        if not self.instance.pk and start and Bulletin.objects.filter(name=name, starts_at=start).exists():
            raise forms.ValidationError("An announcement with this title and start has been saved already.")
        return self.cleaned_data


@admin.register(Bulletin)
class BulletinAdmin(MultilingualAdmin[Bulletin]):
    about = ()
    form = BulletinForm
    list_display = ["name", "status", "starts", "ends", "link"]
    ordering = ["-starts_at"]
    actions = [logged_action(end_now, "End now", "change")]
    action_buttons = True

    def get_fieldsets(self, request: HttpRequest, obj: Bulletin | None = None) -> Any:
        shown = "Players see it on the home page until they dismiss it. An edit does not bring it back to them."
        return [
            *self.text_fieldsets(request, obj),
            ("Link", {"fields": ["link"]}),
            ("When", {"fields": ["starts_at", "ends_at"], "description": f"{shown} {zone_note()}"}),
        ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        now = timezone.now().replace(second=0, microsecond=0)
        return {"starts_at": now, "ends_at": now + timedelta(weeks=1)}

    @admin.display(ordering="starts_at")
    def starts(self, bulletin: Bulletin) -> str:
        return staff_time(bulletin.starts_at)

    @admin.display(ordering="ends_at")
    def ends(self, bulletin: Bulletin) -> str:
        return staff_time(bulletin.ends_at)
