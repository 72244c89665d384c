from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.signals import account_closed
from hitblow_site.pages import dismissals
from hitblow_site.pages.home import bulletins
from hitblow_site.pages.models import Bulletin, messages_from


@receiver(account_closed)
def erase_messages(user: User, **kwargs: Any) -> None:
    messages_from(user).delete()


@receiver([user_signed_up, user_logged_in])
def adopt_dismissals(request: HttpRequest | None, user: User, **kwargs: Any) -> None:
    """What a player dismissed before signing in does not come back afterwards."""
    if request and (ids := dismissals.in_cookie(request)):
        dismissals.add_to_account(user, ids)


@receiver([post_save, post_delete], sender=Bulletin)
def show_edit_at_once(**kwargs: Any) -> None:
    transaction.on_commit(bulletins.forget)
