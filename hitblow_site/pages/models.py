from allauth.account.models import EmailAddress
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class Message(models.Model):
    """From the contact form."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="contact_messages")
    email = models.EmailField(_("e-mail address"), help_text=_("So that we can reply."))
    text = models.TextField(_("message"), max_length=4000)
    created_at = models.DateTimeField(auto_now_add=True)
    mailed = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Message {self.pk}"


def messages_from(user: User) -> models.QuerySet[Message]:
    """Those written while signed in, and those written while signed out from the account's confirmed address."""
    written = Q(user=user)
    if EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists():
        written |= Q(user=None, email__iexact=user.email)
    return Message.objects.filter(written)
