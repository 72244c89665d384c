from typing import Any

from django.core.management.base import BaseCommand

from accounts.models import User
from arena import tallies


class Command(BaseCommand):
    help = "Rebuilds every Arena total and level record from the awards and games. Safe on a running site."

    def handle(self, *args: Any, **options: Any) -> None:
        user_ids = list(User.objects.values_list("pk", flat=True))
        for user_id in user_ids:
            tallies.rebuild(user_id)
        self.stdout.write(f"Rebuilt the totals of {len(user_ids)} players.")
