"""Release 1.0.0, unpacked from git and run beside today's code, so that the baselines never move with our changes."""

import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager

from tests.support.server import ROOT

RELEASE = "10361e59c1549c4113081d945cbb20ee4c70fb01"


@contextmanager
def unpacked():
    with tempfile.TemporaryDirectory(prefix="hitblow-1.0.0-") as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield folder


def measure(folder, setup, scenario):
    """{figure: value} from one run of that release's own benchmark, on servers and a database of its own."""
    command = [sys.executable, "-m", "tests.bench.sockets", setup, "--runs", "1", "--only", scenario]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)  # it exits with 1 on its own targets
    line = re.search(rf"^  {scenario}: (.*)$", result.stdout, re.MULTILINE)
    assert line, result.stdout + result.stderr
    return {unit: float(value) for value, unit in (figure.split(" ", 1) for figure in line[1].split(", "))}
