import os
import subprocess
import sys

from tests.support.server import ROOT


def operators_environment(**settings):
    """With none of the test run's own settings."""
    ours = ("HITBLOW_", "DJANGO_", "PYTEST_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"HITBLOW_DATA_DIR": os.environ["HITBLOW_DATA_DIR"]} | {n: str(v) for n, v in settings.items()}


def hitblow(*arguments, **settings):
    """Runs a command to its end, on the real settings."""
    command = [sys.executable, "manage.py", *map(str, arguments)]
    environment = operators_environment(**settings)
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=200)


def succeeded(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def complaint(result):
    """The one line with which a command failed."""
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    return line
