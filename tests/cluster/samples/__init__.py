"""A small database from each release, as SQL. `python -m tests.cluster.samples` writes the current one's."""

import sqlite3
from contextlib import closing
from pathlib import Path

FOLDER = Path(__file__).parent
SAMPLES = sorted(FOLDER.glob("*.sql"))

SECRET_KEY = "the-samples-own"
"""From 1.1.0 on. It has signed their puzzles' links and encrypted their two-step keys."""


def load(sample, path):
    """Makes a SQLite file of it, and gives its URL."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript(sample.read_text(encoding="utf-8"))
    return f"sqlite:///{path}"
