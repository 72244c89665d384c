from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.db.models.lookups import In
from django.utils.text import Truncator

from hitblow_site.base.web.staff import Inbox
from hitblow_site.pages.models import Message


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
