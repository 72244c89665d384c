from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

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
    # The staff log keeps who acted and when, but no longer on whom.
    LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)).update(
        object_repr="deleted player", change_message=""
    )
    user.delete()
