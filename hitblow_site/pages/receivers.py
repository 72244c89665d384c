from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_closed
from hitblow_site.pages.models import messages_from


@receiver(account_closed)
def erase_messages(user: User, **kwargs: Any) -> None:
    messages_from(user).delete()
