from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Friendship, User
from accounts.presence import nudge
from accounts.signals import account_closed


@transaction.atomic
def close_account(user: User) -> None:
    """Erases the player. Matches stay for their opponents, with a seat that belongs to nobody."""
    User.objects.lock(user.pk)
    account_closed.send(User, user=user)
    for pair in Friendship.objects.involving(user.pk).values_list("sender", "receiver"):
        nudge(*pair)
    unname_in_log(User.objects.filter(pk=user.pk), "deleted player")
    user.delete()


def unname_in_log(rows: QuerySet[Any], stand_in: str) -> None:
    """Takes what these rows were called out of the staff log, which keeps who acted and when."""
    ids = [str(pk) for pk in rows.values_list("pk", flat=True)]
    entries = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(rows.model), object_id__in=ids)
    entries.update(object_repr=stand_in, change_message="")
