from datetime import date, timedelta

from django.db import models

DAYS = 30
"""How many days the overview shows, today among them."""


class DailyTotal(models.Model):
    """One number of one day. It points at no player and no game, so erasing those leaves it as it is."""

    day = models.DateField()
    name = models.CharField(max_length=30, help_text="One of those in totals.py.")
    count = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "name"], name="one_total_per_day")]
        default_permissions = []
        permissions = [("view_figures", "Can see the site’s figures on the admin’s first page")]

    def __str__(self) -> str:
        return f"{self.day} {self.name}: {self.count}"


class Bookmark(models.Model):
    """How far the counting has come. There is one, and it moves in the same transaction as the totals."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    version = models.PositiveBigIntegerField(default=0, help_text="A step is saved only on the version that it read.")
    began = models.DateField(help_text="The day of the first count. No earlier wait is known.")
    seat = models.BigIntegerField(default=0, help_text="The id of the last seat that is counted.")
    account = models.BigIntegerField(default=0, help_text="The id of the last account that is counted.")
    until = models.DateTimeField(null=True, help_text="All games and sign-ups before this are counted.")
    recent_guests = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Counted until {self.until}"

    @property
    def first_day(self) -> date:
        """The earliest day with totals. The first count goes back far enough to fill the charts."""
        return self.began - timedelta(days=DAYS - 1)
