"""Live matches over real sockets, against release 1.0.0: `python -m tests.bench.sockets [setup ...]`.

It starts its own PostgreSQL, Redis and servers on loopback. It exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from contextlib import ExitStack
from statistics import median

from tests.bench import yardstick
from tests.bench.stage import in_own_process, machine
from tests.support.services import Postgres, Redis

FLAT_OUT = ["1.0.0 relay flat out", "1.0.0 flat out", "flat out"]
WHOLE = ["1.0.0 whole matches", "whole matches"]
CROWDS = [
    *("1.0.0 1,000 queue", "1,000 queue"),
    *("1.0.0 relay 1,000 matches", "1,500 matches"),
    *("1.0.0 100 matches", "100 matches"),
]
SETUPS = {  # name: (processes, scenarios)
    "postgresql": (1, FLAT_OUT + WHOLE + CROWDS),
    "sqlite": (1, FLAT_OUT[1:] + WHOLE),
    "two-processes": (2, ["flat out", "whole matches"]),
}
TARGETS = {  # setup: [(figure, scenario, the scenario that it is divided by, least, most)]
    "postgresql": [
        ("guesses/s", "flat out", "1.0.0 relay flat out", 0.9, None),
        ("matches/s", "whole matches", "1.0.0 whole matches", 4, None),
        ("s until all are paired", "1.0.0 1,000 queue", "1,000 queue", 8, None),
        ("median ms", "1,500 matches", "1.0.0 relay 1,000 matches", None, 4),
        ("MB", "1,500 matches", None, None, 350),
        ("median ms", "100 matches", "1.0.0 100 matches", None, 1),
    ],
    "sqlite": [("guesses/s", "flat out", "1.0.0 flat out", 2, None)],
}


def measure(setup, only, runs):
    processes, scenarios = SETUPS[setup]
    with ExitStack() as stack:
        if setup == "sqlite":
            site = {"DATABASE_URL": f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/site.sqlite3"}
        else:
            site = {"DATABASE_URL": stack.enter_context(Postgres()).url, "REDIS_URL": stack.enter_context(Redis()).url}
        release = stack.enter_context(yardstick.unpacked())
        run = "tests.bench.sockets.scenarios.run"
        return in_own_process(site, run, setup, only or scenarios, processes, runs, release)


def meets_targets(setup, medians):
    verdicts = []
    for figure, scenario, baseline, least, most in TARGETS.get(setup, ()):
        if (scenario, figure) in medians and (not baseline or (baseline, figure) in medians):
            value = medians[scenario, figure] / medians.get((baseline, figure), 1)
            verdicts.append(value >= least if least else value <= most)
            name = f"{figure}, {scenario}" + (f" / {baseline}" if baseline else "")
            bound = f"at least {least}" if least else f"at most {most}"
            print(f"{name:<60}{value:>10.2f}  {bound}: {'met' if verdicts[-1] else 'MISSED'}")
    return all(verdicts)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.sockets", description=__doc__)
    parser.add_argument("setups", nargs="*", metavar="setup", help=f"{', '.join(SETUPS)}; by default, all")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 10), metavar="1-9")
    parser.add_argument(
        "--only", action="append", choices=FLAT_OUT + WHOLE + CROWDS, help="a scenario; may be repeated"
    )
    options = parser.parse_args()
    if unknown := set(options.setups) - set(SETUPS):
        parser.error(f"no such setup: {', '.join(unknown)}")
    print(machine())
    met = True
    for setup in options.setups or SETUPS:
        print(f"\n{setup}", flush=True)
        figures = measure(setup, options.only, options.runs)
        for (scenario, figure), values in figures.items():
            print(f"{f'{scenario}, {figure}':<60}{median(values):>10.2f}  ({min(values):.2f} to {max(values):.2f})")
        met &= meets_targets(setup, {key: median(values) for key, values in figures.items()})
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
