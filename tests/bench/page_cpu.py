"""The CPU that pages cost, as multiples of release 1.0.0's empty view: `python -m tests.bench.page_cpu`.

It starts its own PostgreSQL, Redis and servers on loopback. It exits with 1 if a target is missed.
"""

import argparse
import shutil
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

import psutil

from tests.bench import yardstick
from tests.bench.stage import in_own_process, machine
from tests.support.server import Server
from tests.support.services import Postgres, Redis

TARGETS = {"home": 3, "board": 4, "leaderboard": 6, "profile": 8}
EMPTY = "1.0.0 empty view"
PLAYERS, WARM_UP, ROUNDS, REQUESTS = 1000, 10, 5, 20
NO_TICKS = {"TICK_SECONDS": 3600}  # background work is no cost of a page


def cpu_milliseconds(server, path, cookie, requests):
    """The server's CPU time for each request, sent as a browser would."""
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        for _ in range(requests):
            connection.request("GET", path, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
            response = connection.getresponse()
            response.read()
            assert response.status == 200, (path, response.status, server.output[-2000:])
    return 1000 * (sum(process.cpu_times()[:2]) - before) / requests


def measure(site, old_site, release, runs):
    """{page: its CPU in each run}. The pages take turns, so that a slow moment falls on all alike."""
    from accounts.players import Player
    from games import store
    from games.engine import CLASSIC
    from games.models import Seat
    from games.practice.modes import SOLO
    from tests.bench.population import fill

    _own, cookie, *_staff = fill(PLAYERS)
    game = store.create(SOLO, CLASSIC, [Seat.for_player(Player(2))], "4152", codes="1234 2156 3561")
    shutil.copy(Path(__file__).with_name("empty_view.py"), release)
    old = Server(NO_TICKS | {"ROOT_URLCONF": "empty_view"}, **old_site)
    old.root = release
    with old, Server(NO_TICKS, **site) as new:
        pages = {
            EMPTY: (old, "/empty/", ""),  # signed out, or it would read the session and the account
            "home": (new, "/", cookie),
            "board": (new, game.get_absolute_url(), cookie),
            "leaderboard": (new, "/leaderboard/", cookie),
            "profile": (new, "/players/player0/", cookie),
        }

        def one_round(requests):
            return [cpu_milliseconds(*page, requests) for page in pages.values()]

        one_round(WARM_UP)
        means = [
            [sum(times) / ROUNDS for times in zip(*(one_round(REQUESTS) for _ in range(ROUNDS)), strict=True)]
            for _ in range(runs)
        ]
        return dict(zip(pages, zip(*means, strict=True), strict=True))


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.page_cpu", description=__doc__)
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 10), metavar="1-9")
    runs = parser.parse_args().runs
    print(machine())
    with Postgres(fsync=False) as postgres, Redis() as redis, yardstick.unpacked() as release:  # the pages only read
        site = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        old_site = site | {"DATABASE_URL": postgres.create_database("released")}
        times = in_own_process(site, "tests.bench.page_cpu.measure", site, old_site, release, runs)
    print(f"{EMPTY:<20}{median(times[EMPTY]):>8.1f} ms")
    verdicts = []
    for page, most in TARGETS.items():
        ratio = median(own / empty for own, empty in zip(times[page], times[EMPTY], strict=True))
        verdicts.append(ratio <= most)
        verdict = "met" if verdicts[-1] else "MISSED"
        print(f"{page:<20}{median(times[page]):>8.1f} ms{ratio:>8.1f}×  at most {most}: {verdict}")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
