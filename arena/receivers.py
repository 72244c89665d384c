from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from arena.models import Event, Total


@receiver(post_delete, sender=Event)
def drop_standings(instance: Event, **kwargs: Any) -> None:
    """Only the event's own standings go with it. Its awards keep their points."""
    Total.objects.filter(period=Total.event_period(instance.pk)).delete()
