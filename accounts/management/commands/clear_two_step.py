from typing import Any

from allauth.mfa.models import Authenticator
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from accounts import notices, spelling
from accounts.mail import MailNotSent
from accounts.models import User
from accounts.two_step import codes
from accounts.two_step.adapter import is_readable


class Command(BaseCommand):
    help = "Turns off two-step sign-in for someone who is locked out, and mails them. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        whom = parser.add_mutually_exclusive_group(required=True)
        whom.add_argument("player", nargs="?", help="a name or an e-mail address")
        whom.add_argument("--unreadable", action="store_true", help="everyone who set it up under another SECRET_KEY")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            users = _with_unreadable_keys() if options["unreadable"] else [_find(options["player"])]
            for user in users:
                self._clear(user)
        except DatabaseError as error:
            cause = str(error).splitlines()[0]
            raise CommandError(f"The database failed: {cause}. Is the environment the same as the site's?") from None
        if not users:
            self.stdout.write("Every key can be read. Nothing was changed.")

    def _clear(self, user: User) -> None:
        who = f"{user.username} <{user.email}>"
        if not codes.clear(user):
            raise CommandError(f"{who} does not have two-step sign-in. Nothing was changed.")
        self.stdout.write(f"Turned off two-step sign-in for {who}. They can set it up again in Settings.")
        try:
            notices.tell_from_command(user, "totp_deactivated")
        except MailNotSent:
            self.stderr.write("The mail that tells them could not be sent.")


def _find(typed: str) -> User:
    by_address = "@" in spelling.plain(typed)
    users = User.objects.filter(email=spelling.address(typed)) if by_address else User.objects.named(typed)
    if user := users.first():
        return user
    raise CommandError(f"No account has the {'address' if by_address else 'name'} {typed!r}.")


def _with_unreadable_keys() -> list[User]:
    apps = Authenticator.objects.filter(type=codes.APP).select_related("user")
    return [app.user for app in apps if not is_readable(app.data["secret"])]
