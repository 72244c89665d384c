"""Leaderboards, a profile and the overview on a small and a large site: `python -m tests.bench.pages [database ...]`.

It exits with 1 if a page takes over three times as long with 100 times the players and games.
"""

import argparse
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from statistics import median

from tests.bench.stage import in_own_process, machine
from tests.support.server import Server
from tests.support.services import Postgres

DATABASES = ["sqlite", "postgresql"]
SIZES = (1_000, 100_000)
MOST_SLOWDOWN = 3
WARM_UP, REQUESTS = 5, 30
PAGES = {  # path: who looks. The rank that each page shows is that of player0, who is last.
    "/leaderboard/?board=arena": 0,
    "/leaderboard/?board=week": 0,
    "/leaderboard/?board=guesses": 0,
    "/leaderboard/?board=rating": 0,
    "/players/player0/": 1,
    "/admin/?as=superuser": 2,
    "/admin/?as=moderator": 3,
}


def milliseconds(port, path, cookie):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        started = time.perf_counter()
        connection.request("GET", path, headers={"Cookie": cookie})
        response = connection.getresponse()
        page = response.read().decode()
        spent = time.perf_counter() - started
    assert response.status == 200, path
    assert 'class="own"' in page or "leaderboard" not in path
    assert "Reports: 1 open" in page or "admin" not in path
    return 1000 * spent


def compare(sites):
    """{path: its median time on each site}. The sites take turns, so that a slow moment falls on both."""
    from django.conf import settings

    with ExitStack() as stack:
        real_ticks = {"TICK_SECONDS": settings.TICK_SECONDS}
        ports = {url: stack.enter_context(Server(real_ticks, DATABASE_URL=url)).port for url in sites}
        medians = {}
        for path, viewer in PAGES.items():
            rounds = [
                [milliseconds(ports[url], path, cookies[viewer]) for url, cookies in sites.items()]
                for _ in range(WARM_UP + REQUESTS)
            ]
            medians[path] = [median(times) for times in zip(*rounds[WARM_UP:], strict=True)]
        return medians


def measure(database):
    with ExitStack() as stack:
        if database == "sqlite":
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            urls = [f"sqlite:///{folder}/{size}.sqlite3" for size in SIZES]
        else:
            postgres = stack.enter_context(Postgres(fsync=False))  # the pages only read
            urls = [postgres.create_database(f"players_{size}") for size in SIZES]
        sites = {
            url: in_own_process({"DATABASE_URL": url}, "tests.bench.population.fill", size)
            for url, size in zip(urls, SIZES, strict=True)
        }
        return in_own_process({"DATABASE_URL": urls[0]}, "tests.bench.pages.compare", sites)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.pages", description=__doc__)
    parser.add_argument("databases", nargs="*", metavar="database", help=f"{' or '.join(DATABASES)}; by default, both")
    databases = parser.parse_args().databases or DATABASES
    if unknown := set(databases) - set(DATABASES):
        parser.error(f"no such database: {', '.join(unknown)}")
    print(machine())
    slowdowns = []
    for database in databases:
        print(f"\n{database:<30}" + "".join(f"{size:>10,} players" for size in SIZES), flush=True)
        for path, (small, large) in measure(database).items():
            slowdowns.append(large / small)
            print(f"{path:<30}{small:>15.1f} ms{large:>15.1f} ms{large / small:>8.2f}×", flush=True)
    return 0 if max(slowdowns) <= MOST_SLOWDOWN else 1


if __name__ == "__main__":
    sys.exit(main())
