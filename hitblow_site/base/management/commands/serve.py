import sys
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils.module_loading import import_string

from hitblow_site import environment as env
from hitblow_site.base.serving import interpreter, startup
from hitblow_site.base.serving.server import Server


class Command(BaseCommand):
    help = "Migrates the database if needed, then serves the site."
    requires_system_checks = []  # they would ask the database before we can say that it is unreachable

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network in")
        self.add_port_argument(parser)

    def add_port_argument(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, help="0 picks a free one (default: $PORT, or else 8000)")

    def handle(self, *args: Any, host: str = "127.0.0.1", **options: Any) -> None:
        port = env.read("PORT", env.port, "8000") if options["port"] is None else options["port"]
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535")
        self.prepare()
        application = import_string(settings.ASGI_APPLICATION)
        interpreter.tune_for_serving()
        server = Server(application, host, port, partial(self.greet, host))
        server.run()
        if server.failure:
            raise CommandError(f"{server.failure} Choose another --port or --host.")

    def prepare(self) -> None:
        try:
            if startup.migrate_if_needed():
                self.stdout.write("Migrated the database.")
        except DatabaseError as error:
            setting = "DATABASE_URL" if connection.vendor == "postgresql" else "HITBLOW_DATA_DIR"
            raise CommandError(f"{setting}: cannot use the database: {str(error).splitlines()[0]}") from None
        if settings.HASHED_STATIC:
            startup.collect_static_if_needed()

    def greet(self, host: str, port: int) -> None:
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        local = f"http://{shown}:{port}"
        url = f"{settings.PUBLIC_URL}/ (listening on {local})" if settings.PUBLIC_URL else f"{local}/"
        lines = [f"Hit & Blow is at {url}", *(f"  {note}" for note in self.notes(host)), "Ctrl-C stops it."]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()

    def notes(self, host: str) -> list[str]:
        notes = [f"Data: {connection.settings_dict['NAME']} ({connection.display_name})."]
        if host in ("0.0.0.0", "::") and not settings.PUBLIC_URL:
            notes.append("Other devices can use this machine's network address in that URL.")
        if not settings.GOOGLE_ON:
            notes.append("Google sign-in is off: set GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET.")
        if not settings.SMTP:
            notes.append("Mail is off, and printed here instead: set EMAIL_URL.")
        elif not settings.PUBLIC_URL:
            notes.append("Set HITBLOW_URL before going public, or mailed links follow the request's Host header.")
        if settings.SECRET_KEY_GENERATED and settings.GIVEN_DATABASE:
            notes.append(f"Set SECRET_KEY, unless {settings.DATA_DIR} outlasts a deploy: a new key signs everyone out.")
        if not settings.RATE_LIMITS_ON:
            notes.append("Rate limits are off.")
        return [*notes, f"For a staff account: {Path(sys.argv[0])} createsuperuser"]
