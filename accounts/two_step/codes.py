"""A player's authenticator app and recovery codes, and taking a code of either, once."""

from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import validate_totp_code
from allauth.mfa.utils import decrypt
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from hitblow_site.base.web import limits

APP, RECOVERY = Authenticator.Type.TOTP, Authenticator.Type.RECOVERY_CODES

REMEMBERED = 5
"""A code is good for three periods, during which at most this many can be taken."""


def app_of(user: User) -> Authenticator | None:
    """None while two-step sign-in is off."""
    return Authenticator.objects.filter(user=user, type=APP).first()


def recovery_of(user: User) -> Authenticator | None:
    return Authenticator.objects.filter(user=user, type=RECOVERY).first()


def unused(recovery: Authenticator | None) -> list[str]:
    """The recovery codes that are left, spaced for reading."""
    codes = recovery.wrap().get_unused_codes() if recovery else []
    return [f"{code[:4]} {code[4:]}" for code in codes]


def take(app: Authenticator, code: str) -> Authenticator:
    """Uses up `code`, and returns the app or the recovery codes that it came from.

    Tries count against the account alone. Whoever gets here has passed the first step, and a class shares an address.
    """
    limits.spend("two_step_codes", app.pk)
    limits.spend("two_step_codes_a_day", app.pk)
    sources: QuerySet[Authenticator] = Authenticator.objects.filter(user=app.user_id).order_by("pk")
    with transaction.atomic():
        for source in sources.select_for_update():
            if source.type == RECOVERY and source.wrap().validate_code(code):
                return source
            if source.type == APP and validate_totp_code(decrypt(source.data["secret"]), code):
                use_up(source, code)
                return source
    raise ValidationError(
        _("That code is not right. Type the one that your app shows now, or an unused recovery code.")
    )


def use_up(app: Authenticator, code: str) -> None:
    """Keeps the code in the app's row. allauth keeps it in the cache, which processes do not always share."""
    used = app.data.get("used", [])
    if code in used:
        raise ValidationError(_("That code has been used. Wait for your app to show the next one."))
    app.data["used"] = [*used, code][-REMEMBERED:]
    app.save(update_fields=["data"])


def clear(user: User) -> bool:
    """Turns two-step sign-in off, and says whether it was on."""
    return bool(Authenticator.objects.filter(user=user).delete()[0])
