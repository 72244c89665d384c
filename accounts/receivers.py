from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.signals import email_confirmed, password_changed, password_reset, user_signed_up
from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import guests, preferences
from accounts.models import User


@receiver(user_signed_up)
def adopt_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guests.promise(request, user)
    preferences.adopt(request, user)


@receiver(email_confirmed)
def hand_over_promised_games(email_address: EmailAddress, **kwargs: Any) -> None:
    guests.keep_promise(email_address.user)


@receiver(user_logged_in)
def claim_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    guests.keep_promise(user)
    guests.claim(request, user)


@receiver(password_reset)
def confirm_address(user: User, **kwargs: Any) -> None:
    """The link came by mail, which is all that a confirmation would prove."""
    user.confirm_address()


@receiver(password_reset)
def end_lock_out(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """allauth forgets the failed sign-ins by address, but not those by name."""
    get_adapter(request)._delete_login_attempts_cached_email(request, username=user.username)


@receiver(password_changed)
def cancel_change_of_address(user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have asked for it, and would still hold its link."""
    EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()


@receiver(post_migrate)
def grant_staff_permissions(app_config: AppConfig, using: str, **kwargs: Any) -> None:
    """Fills the ready-made groups from each app's `staff_permissions`. What an operator has added stays.

    `using` is not the default database when `hitblow restore` migrates a backup.
    """
    if not (by_group := getattr(app_config, "staff_permissions", None)):
        return
    create_permissions(app_config, using=using, **kwargs)  # auth's own receiver, which may be called after this one
    of_app = Permission.objects.using(using).filter(content_type__app_label=app_config.label)
    for name, codenames in by_group.items():
        group, _new = Group.objects.using(using).get_or_create(name=name)
        group.permissions.add(*of_app.filter(codename__in=codenames))
