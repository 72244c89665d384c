from django.contrib import admin
from django.utils.text import Truncator

from hitblow_site.base.web.staff import Inbox
from hitblow_site.pages.models import Message


@admin.register(Message)
class MessageAdmin(Inbox[Message]):
    list_display = ["created_at", "email", "opening", "mailed", "closed"]
    search_fields = ["email", "text"]
    readonly_fields = ["created_at", "user", "email", "text", "mailed"]
    fields = [*readonly_fields, "closed"]

    def opening(self, message: Message) -> str:
        return Truncator(message.text).chars(80)
