from datetime import timedelta

from django.utils import timezone

from accounts.models import Connection
from accounts.presence import user_group
from hitblow_site.base.models import Heartbeat


def go_online(visitor, group=None):
    """The rows that an open socket on another process leaves, for tests that need no real one."""
    Heartbeat.objects.update_or_create(process="elsewhere", defaults={"at": timezone.now() + timedelta(hours=1)})
    group = group or user_group(visitor.user.pk)
    Connection.objects.create(id=f"c{Connection.objects.count()}", user=visitor.user, group=group, process="elsewhere")
    return visitor
