"""Kills, freezes and restarts of a cluster's parts, one fault after another."""

import time
from contextlib import ExitStack, contextmanager

from django.db import connection
from django.utils import timezone

from hitblow_site.base.models import Heartbeat
from hitblow_site.settings import HEARTBEAT_LATE, HEARTBEAT_STALE
from tests.soak.ledger import Outage
from tests.support.programs import crash, frozen
from tests.support.waiting import until

SECONDS_DOWN = (1.5, 1.5, 1.5, 2, 2, 3, 6)
"""All are long enough to count as outages. The last outlasts a turn, and the time after which a process is given up."""
GUESSES_BETWEEN = 5
"""Acknowledged after each fault and before the next, so that every fault strikes games in play."""
SECONDS_TO_RECOVER = 120


@contextmanager
def kill(part):
    crash(part.process)
    yield
    part.start()


@contextmanager
def restart(part):
    part.stop()
    yield
    part.start()


def freeze(part):
    return frozen(part.process)


FAULTS = {
    "one process": {kill: 4, restart: 2, freeze: 8},
    "both processes": {kill: 1, freeze: 3},
    "PostgreSQL": {kill: 4, restart: 4, freeze: 8},
    "Redis": {kill: 4, restart: 4, freeze: 4},
}
"""With how often each is drawn. Those that start a process are rarer, since that takes the longest."""


def strike(cluster, random, ledger):
    """Makes one fault, mends it, lets the site run for a moment, and returns the fault's name."""
    kinds = {(target, fault): weight for target, faults in FAULTS.items() for fault, weight in faults.items()}
    [(target, fault)] = random.choices(list(kinds), list(kinds.values()))
    parts = {
        "one process": [random.choice(cluster.processes)],
        "both processes": cluster.processes,
        "PostgreSQL": [cluster.postgres],
        "Redis": [cluster.redis],
    }
    with ExitStack() as faults:
        for part in parts[target]:
            faults.enter_context(fault(part))
        start = time.time()
        time.sleep(random.choice(SECONDS_DOWN))
        end = time.time()
    name = f"{fault.__name__} {target}"
    if target == "one process":  # the other takes over, so only the start is owed
        end = min(end, start + (HEARTBEAT_STALE - 2 * HEARTBEAT_LATE).total_seconds())
    if target != "Redis":  # games go on without it
        ledger.outages.append(Outage(name, start, end))
    _wait_for_play(cluster, ledger, name)
    time.sleep(random.uniform(0, 1))
    return name


def _wait_for_play(cluster, ledger, fault):
    """Also waits for every process to serve. Striking one that has not come back would begin no new outage."""
    enough, serving = ledger.guesses + GUESSES_BETWEEN, Heartbeat.objects.filter(at__gt=timezone.now())
    try:
        until(lambda: ledger.guesses >= enough and serving.count() == len(cluster.processes), SECONDS_TO_RECOVER)
    except AssertionError:
        ledger.surprises.append(f"Play did not go on after: {fault}")
    connection.close()  # the next fault may be PostgreSQL's
