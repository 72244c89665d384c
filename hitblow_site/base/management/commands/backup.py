import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone


class Command(BaseCommand):
    help = "Copies the SQLite database to one consistent file. The site can keep running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("target", nargs="?", default=".", type=Path, help="a new file, or a folder for one")

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        source, target = Path(connection.settings_dict["NAME"]), options["target"]
        if not source.exists():
            raise CommandError(f"There is no database at {source}. Is HITBLOW_DATA_DIR set as for the site?")
        if target.is_dir():
            target /= f"hitblow-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        try:
            target.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot create {target}: {error.strerror}.") from None
        try:
            with closing(sqlite3.connect(source)) as live:
                live.execute("VACUUM INTO ?", [str(target)])
        except sqlite3.Error as error:
            target.unlink()
            raise CommandError(f"The copy failed: {error}.") from None
        self.stdout.write(f"Backed up to {target}")
