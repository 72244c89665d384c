from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Greatest, Least
from django.utils.translation import gettext_lazy as _

from accounts.models.user import User
from hitblow_site.base.db.compiled import Param


class RelationQuerySet(models.QuerySet[Any]):
    def between(self, one: int | Param, other: int | Param) -> Self:
        """In either direction."""
        return self.filter(Q(sender=one, receiver=other) | Q(sender=other, receiver=one))

    def involving(self, user_id: int) -> Self:
        return self.filter(Q(sender=user_id) | Q(receiver=user_id))


class Relation(models.Model):
    sender = models.ForeignKey(User, models.CASCADE, related_name="%(class)ss_sent")
    receiver = models.ForeignKey(User, models.CASCADE, related_name="%(class)ss_received")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = RelationQuerySet.as_manager()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.pk}"  # no names: the staff log keeps this text


class Friendship(Relation):
    """A request until it is accepted."""

    accepted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("sender", "receiver"), Greatest("sender", "receiver"), name="one_friendship_per_pair"
            )
        ]


class Block(Relation):
    class Meta:
        constraints = [models.UniqueConstraint(fields=["sender", "receiver"], name="one_block_each_way")]


class Report(Relation):
    class Reason(models.TextChoices):
        NAME = "name", _("Offensive or misleading name")
        CHEATING = "cheating", _("Cheating")
        STALLING = "stalling", _("Stalling or abandoning matches")
        HARASSMENT = "harassment", _("Harassment")
        OTHER = "other", _("Something else")

    reported_name = models.CharField(max_length=150, default="", editable=False)
    reason = models.CharField(_("reason"), max_length=10, choices=Reason)
    details = models.TextField(_("details"), max_length=1000, blank=True)
    closed = models.BooleanField(default=False)
    staff_note = models.TextField(blank=True)

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Keeps the name that the player had when reported, since that name may be what the report is about."""
        self.reported_name = self.reported_name or self.receiver.username
        super().save(*args, **kwargs)
