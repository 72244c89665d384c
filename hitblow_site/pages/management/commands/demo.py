from random import Random

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from hitblow_site.base.management.commands import serve
from hitblow_site.pages.demo.site import FRIENDS, populate


class Command(serve.Command):
    help = "Serves a throwaway site with sample data, on loopback only."

    def add_arguments(self, parser: CommandParser) -> None:
        self.add_port_argument(parser)

    def prepare(self) -> None:
        if not settings.DEMO:
            raise CommandError("Run this as `hitblow demo`, which keeps it away from real data.")
        super().prepare()
        self.stdout.write("Playing the sample games…")
        self.passwords = populate(Random())

    def notes(self, host: str) -> list[str]:
        return [
            "This is a demo, and its data is erased when it stops. Google sign-in and mail are off.",
            f"{' and '.join(FRIENDS)} are friends, and staff can use /admin/. Their passwords:",
            *(f"  {name:8}{password}" for name, password in self.passwords.items()),
        ]
