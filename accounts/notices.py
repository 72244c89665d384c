"""The mails that tell a player of a change to how their account is opened, in case someone else made it."""

from contextlib import suppress

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.mail import MailNotSent, deliver
from accounts.models import User

# By allauth's name for the change, but for the last two. Cancelling a change of address changes nothing, and has none.
CHANGES = {
    "email_changed": _("Your e-mail address was changed"),
    "password_changed": _("Your password was changed"),
    "password_reset": _("Your password was reset"),
    "password_set": _("A password was set for your account"),
    "account_connected": _("A Google account was linked to your account"),
    "account_disconnected": _("A Google account was unlinked from your account"),
    "totp_activated": _("Two-step sign-in was turned on"),
    "totp_deactivated": _("Two-step sign-in was turned off"),
    "recovery_codes_generated": _("Your recovery codes were replaced"),
    "recovery_code_used": _("One of your recovery codes was used"),
    "account_closed": _("Your account was deleted"),
}


def tell(request: HttpRequest, user: User, change: str, address: str = "") -> None:
    """Mails in the account's language. The change has been made, so a mail that cannot be sent is only logged."""
    if change in CHANGES and (address := address or user.email):
        context = {"change": CHANGES[change], "contact_url": request.build_absolute_uri(reverse("contact"))}
        with translation.override(user.language or translation.get_language()), suppress(MailNotSent):
            get_adapter(request).send_mail("account/email/notice", address, context)


def tell_from_command(user: User, change: str) -> None:
    """As `tell`, where there is no request. Raises MailNotSent, since the operator is there to hear of it."""
    if user.email:
        context = {"change": CHANGES[change], "contact_url": (settings.PUBLIC_URL or "") + reverse("contact")}
        with translation.override(user.language or settings.LANGUAGE_CODE):
            deliver(get_adapter().render_mail("account/email/notice", user.email, context))
