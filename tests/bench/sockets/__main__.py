"""Live matches over real sockets, against a bare relay: `python -m tests.bench.sockets [setup ...]`.

It starts its own PostgreSQL, Redis and servers on loopback. It exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from statistics import median

from tests.bench.stage import in_own_process, machine
from tests.support.services import Postgres, Redis

THROUGHPUT = ["relay flat out", "flat out", "whole matches"]
CROWDS = ["relay 1,000 matches", "1,000 matches", "100 matches", "1,000 queue"]
SETUPS = {  # name: (processes, scenarios)
    "postgresql": (1, THROUGHPUT + CROWDS),
    "sqlite": (1, THROUGHPUT),
    "two-processes": (2, THROUGHPUT),
}
TARGETS = [  # for one process on PostgreSQL: (figure, scenario, the scenario that it is divided by, least, most)
    ("guesses/s", "flat out", "relay flat out", 0.2, None),
    ("median ms", "1,000 matches", "relay 1,000 matches", None, 4),
    ("p99 ms", "1,000 matches", "relay 1,000 matches", None, 10),
    ("MB", "1,000 matches", None, None, 300),
    ("CPU %", "1,000 matches", "100 matches", None, 12),
    ("added MB", "1,000 matches", "100 matches", None, 12),
]


def measure(setup, only, runs):
    processes, scenarios = SETUPS[setup]
    with ExitStack() as stack:
        if setup == "sqlite":
            site = {"DATABASE_URL": f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/site.sqlite3"}
        else:
            site = {"DATABASE_URL": stack.enter_context(Postgres()).url, "REDIS_URL": stack.enter_context(Redis()).url}
        return in_own_process(site, "tests.bench.sockets.scenarios.run", only or scenarios, processes, runs)


def meets_targets(medians):
    verdicts = []
    for figure, scenario, baseline, least, most in TARGETS:
        if (scenario, figure) in medians and (not baseline or (baseline, figure) in medians):
            value = medians[scenario, figure] / medians.get((baseline, figure), 1)
            verdicts.append(value >= least if least else value <= most)
            name = f"{figure}, {scenario}" + (f" / {baseline}" if baseline else "")
            bound = f"at least {least}" if least else f"at most {most}"
            print(f"{name:<50}{value:>10.2f}  {bound}: {'met' if verdicts[-1] else 'MISSED'}")
    return all(verdicts)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.sockets", description=__doc__)
    parser.add_argument("setups", nargs="*", metavar="setup", help=f"{', '.join(SETUPS)}; by default, all")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 10), metavar="1-9")
    parser.add_argument("--only", action="append", choices=THROUGHPUT + CROWDS, help="a scenario; may be repeated")
    options = parser.parse_args()
    if unknown := set(options.setups) - set(SETUPS):
        parser.error(f"no such setup: {', '.join(unknown)}")
    print(machine())
    met = True
    for setup in options.setups or SETUPS:
        print(f"\n{setup}", flush=True)
        figures = measure(setup, options.only, options.runs)
        for (scenario, figure), values in figures.items():
            print(f"{f'{scenario}, {figure}':<50}{median(values):>10.2f}  ({min(values):.2f} to {max(values):.2f})")
        if setup == "postgresql":
            met = meets_targets({key: median(values) for key, values in figures.items()})
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
