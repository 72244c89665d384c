"""`python -m tests.on_postgresql [pytest's arguments]` runs the database tests on a throwaway PostgreSQL.

SQLite ignores row locks and column widths, so races and overflows show only here.
"""

import os
import subprocess
import sys

import pytest

from tests.support.services import Postgres

ABOUT_SOMETHING_ELSE = {
    *("browser", "webkit", "test_docs", "test_guide", "test_translations"),
    *("test_admin_cases", "test_classroom", "test_socket_limits"),
}
"""Folders and modules."""


def pytest_collection_modifyitems(items):
    """Keeps the tests that use the database, less the slow ones that are about something else."""
    items[:] = [
        item
        for item in items
        if (item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames))
        and ABOUT_SOMETHING_ELSE.isdisjoint([item.path.parent.name, item.path.stem])
    ]


def main(arguments):
    try:
        postgres = Postgres(fsync=False)
    except pytest.skip.Exception as reason:
        print(f"SKIPPED the run on PostgreSQL: {reason}")
        return "--no-skips" in arguments
    with postgres:
        command = [sys.executable, "-m", "pytest", "-p", "tests.on_postgresql", *arguments]
        status = subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": postgres.url})
    # The caller may have chosen only tests that need no database.
    return 0 if status == pytest.ExitCode.NO_TESTS_COLLECTED and "--no-skips" not in arguments else status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
