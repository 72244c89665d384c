from contextlib import suppress
from typing import Any

from allauth.mfa.models import Authenticator
from cryptography.fernet import InvalidToken
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.two_step import codes
from accounts.two_step.adapter import encrypted_again, is_readable
from hitblow_site import environment as env

ENCRYPTED = {codes.APP: "secret", codes.RECOVERY: "seed"}
"""Which item of a row's data allauth encrypts."""


class Command(BaseCommand):
    help = "Carries two-step sign-in over from OLD_SECRET_KEY to SECRET_KEY. The site can keep running."

    def handle(self, *args: Any, **options: Any) -> None:
        if not (old_key := env.read("OLD_SECRET_KEY", str)):
            raise CommandError("Set OLD_SECRET_KEY, for this command alone, to the key that the site had before.")
        locked_out = _locked_out()
        for user_id in locked_out:
            with suppress(InvalidToken):
                _rekey(user_id, old_key)
        left = _locked_out()
        self.stdout.write(f"Players moved to the present key: {len(locked_out - left)}.")
        if left:
            raise CommandError(
                f"Players whose codes neither key opens: {len(left)}. "
                "Try another OLD_SECRET_KEY, or run `hitblow clear_two_step --unreadable`."
            )


def _locked_out() -> set[int]:
    return {row.user_id for row in Authenticator.objects.all() if not is_readable(row.data[ENCRYPTED[row.type]])}


@transaction.atomic
def _rekey(user_id: int, old_key: str) -> None:
    for row in Authenticator.objects.filter(user=user_id).order_by("pk").select_for_update():
        row.data[ENCRYPTED[row.type]] = encrypted_again(row.data[ENCRYPTED[row.type]], old_key)
        row.save(update_fields=["data"])
