"""What `hitblow serve` does before it listens. Processes that start together take turns."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

MIGRATION_LOCK = 0x1A2B


def migrate_if_needed() -> bool:
    with _sole_use_of_the_schema():
        executor = MigrationExecutor(connection)
        needed = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
        if needed:
            call_command("migrate", verbosity=0, interactive=False)
    connection.close()
    return needed


@contextmanager
def _sole_use_of_the_schema() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    # The lock belongs to a transaction, which a pooler keeps on one connection, and that connection is one of its own.
    # It also comes from outside our pool, which would report its own timeout instead of why the database is away.
    with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        yield


def collect_static_if_needed() -> None:
    """Earlier versions of the files stay, for pages that were loaded before an upgrade."""
    sources = sorted(Path(storage.path(name)) for finder in finders.get_finders() for name, storage in finder.list([]))
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    stamp = settings.DATA_DIR / "static.digest"
    with FileLock(stamp.with_suffix(".lock")):
        if not (
            stamp.exists() and stamp.read_text() == digest and (settings.STATIC_ROOT / "staticfiles.json").exists()
        ):
            call_command("collectstatic", verbosity=0, interactive=False)
            stamp.write_text(digest)
