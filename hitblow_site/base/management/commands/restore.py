import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

from hitblow_site.base.models import Heartbeat
from hitblow_site.base.serving import startup

BACKUP = "backup"


class Command(BaseCommand):
    help = "Loads a file from `backup` into this site's database, which may be SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", type=Path)
        parser.add_argument("--replace", action="store_true", help="erase what the database holds now")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            startup.migrate_if_needed()
            if Heartbeat.objects.fresh().exists():
                raise CommandError("The site is running. Stop it, wait a few seconds and try again.")
            if not options["replace"] and (get_user_model().objects.exists() or Session.objects.exists()):
                raise CommandError("This database already has players. Add --replace to erase them.")
            with _migrated_copy(options["source"]):
                rows = _replace_every_table()
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Nothing was restored: {str(error).splitlines()[0]}") from None
        self.stdout.write(f"Restored {rows} rows from {options['source']}")


@contextmanager
def _migrated_copy(source: Path) -> Iterator[None]:
    """Opens the backup under the alias BACKUP. It may come from an earlier release, and must stay as it is."""
    if not source.is_file():
        raise CommandError(f"There is no file at {source}.")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "backup.sqlite3")
        with closing(sqlite3.connect(source)) as original:
            original.execute("VACUUM INTO ?", [str(copy)])
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(copy)}
        connections[BACKUP] = ConnectionHandler({"default": {}, BACKUP: config})[BACKUP]
        with closing(connections[BACKUP]):
            loader = MigrationLoader(connections[BACKUP])
            if ("base", "0001_initial") not in loader.applied_migrations:
                raise CommandError(f"{source} is not a backup of this site.")
            if loader.applied_migrations.keys() - loader.graph.nodes.keys():
                raise CommandError(f"{source} comes from a later release. Upgrade first.")
            call_command("migrate", database=BACKUP, verbosity=0, interactive=False, skip_checks=True)
            yield


@transaction.atomic
def _replace_every_table() -> int:
    """In any order, as foreign keys are checked at the commit."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
    rows = sum(_copy(model) for model in models)  # the heartbeats too, so that running races get their time back
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _copy(model: type[Model]) -> int:
    """By plain SQL, since dumpdata would round every time to milliseconds and bulk_create would reset some."""
    fields, quote = model._meta.local_concrete_fields, connection.ops.quote_name
    columns, slots = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
    stored = model._base_manager.using(BACKUP).values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator()
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, 1000)):
            cursor.executemany(insert, batch)
    return stored.count()
