import re

from allauth.account.models import EmailAddress
from django.core.validators import URLValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from hitblow_site.base.db.multilingual import Multilingual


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


def validate_link(link: str) -> None:
    """Allows a web address, or a path on this site. A browser would take "//host" and "/\\host" for another site."""
    if not re.fullmatch(r"/(?!/)[^\\\s\x00-\x1f]*", link):
        message = "Give an address that begins with https:// or http://, or a path on this site, such as /arena/."
        URLValidator(["http", "https"], message=message)(link)


class Bulletin(Multilingual):
    """A short notice on the home page. People call it an announcement, which in the code is a message to sockets."""

    name = models.CharField("title", max_length=60)
    description = models.TextField("text", blank=True, max_length=200, help_text="Plain text, up to 200 characters.")
    link = models.CharField(
        max_length=300,
        blank=True,
        validators=[validate_link],
        help_text="Optional. The title leads there: https://example.com/news, or a path on this site such as /arena/.",
    )
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    class Meta:
        verbose_name = "announcement"
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_at__gt=F("starts_at")),
                name="bulletin_ends_after_start",
                violation_error_message="The end must be after the start.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def status(self) -> str:
        now = timezone.now()
        return "upcoming" if now < self.starts_at else "showing" if now < self.ends_at else "ended"


class Dismissals(models.Model):
    """The bulletins that an account has dismissed. They share one value, so that home reads them as one figure."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    ids = models.TextField(help_text='Such as "3.5", as in the cookie of a visitor who has no account.')

    class Meta:
        verbose_name_plural = "dismissals"
        default_permissions = []

    def __str__(self) -> str:
        return self.ids
