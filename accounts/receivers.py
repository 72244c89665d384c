from typing import Any

from allauth.account.signals import password_reset
from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Theme, User
from accounts.players import GUEST
from accounts.preferences import COOKIES
from accounts.signals import guest_claimed


@receiver(user_logged_in)
def claim_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := request.session.pop(GUEST, ""):
        with transaction.atomic():
            guest_claimed.send(User, user=user, guest=guest)


@receiver(user_logged_in)
def keep_guest_theme(request: HttpRequest, user: User, **kwargs: Any) -> None:
    theme = request.COOKIES.get(COOKIES["theme"])
    if theme and theme in Theme.values and not user.theme:
        User.objects.filter(pk=user.pk).update(theme=theme)


@receiver(password_reset)
def confirm_address(user: User, **kwargs: Any) -> None:
    """The link came by mail, which is all that a confirmation would prove."""
    user.confirm_address()


@receiver(post_migrate)
def grant_staff_permissions(app_config: AppConfig, **kwargs: Any) -> None:
    """Fills the ready-made groups from each app's `staff_permissions`. What an operator has added stays."""
    create_permissions(app_config, **kwargs)  # auth's own receiver, which may be called after this one
    for name, codenames in getattr(app_config, "staff_permissions", {}).items():
        permissions = Permission.objects.filter(content_type__app_label=app_config.label, codename__in=codenames)
        Group.objects.get_or_create(name=name)[0].permissions.add(*permissions)
