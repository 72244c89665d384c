import subprocess
import sys

import pytest

from tests.support.commands import operators_environment
from tests.support.server import ROOT
from tests.support.services import Postgres

SUITES = ["tests/accounts", "tests/games", "tests/arena", "tests/pages", "tests/base"]


@pytest.mark.timeout(1200)
def test_the_database_tests_pass_on_postgresql_too():
    """SQLite ignores row locks and column widths, so races and overflows show only here."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-p", "tests.cluster.database_only"]
    with Postgres(fsync=False) as postgres:
        environment = operators_environment(TEST_DATABASE_URL=postgres.url)
        result = subprocess.run([*command, *SUITES], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
