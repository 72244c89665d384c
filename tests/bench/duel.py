"""The solved duel's parts of `python -m tests.bench.solver`."""

import json
import subprocess
import sys
from statistics import median

from games.engine.duel import value
from tests.bench import yardstick
from tests.games.engine import plain_duels
from tests.games.engine.playouts import board
from tests.support.server import ROOT

GUIDE_MILLISECONDS = 100
REQUIRED_SPEED_UP = 3
MOST_MEGABYTES = 50
RUNS = 3

PROBE = """
import json, sys, time
from random import Random
import psutil
from games.engine import DUEL, cpu, duel, score
from games.engine.review import review

def peak():  # getrusage would count the peak of the process that started this one
    if sys.platform != "linux":
        return psutil.Process().memory_info().rss
    return 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])

history, at_start, started = json.loads(sys.argv[2]), peak(), time.perf_counter()
exec(sys.argv[1])
print(json.dumps([1000 * (time.perf_counter() - started), (peak() - at_start) / 2**20]))
"""
"""Runs in a new process, in this release or in 1.0.0. The imports are not timed."""

MOVE = "cpu.choose('perfect', history, Random(1))"
HINT = "duel.advise(DUEL, history)"
REVIEW = "review(DUEL, history, 2)"
MANY_GAMES = f"""
random = Random(1)
for _ in range(200):
    answer, history = DUEL.draw(random), []
    while len(history) < DUEL.limit and (not history or history[-1][0] != answer):
        {HINT}
        code = DUEL.draw(random) if len(history) % 2 == 0 else cpu.choose('perfect', history, random)
        history.append((code, score(answer, code)))
    {REVIEW}
"""

POSITIONS = {
    "second guess": board("4152", "1234"),
    "after a wait": board("3562", "1234", "1234"),
    "16 rows on": board("3562", *["1234"] * 16),
}
GAMES = {
    "5 rows": board("4165", "1452", "6421", "2645", "2516", "4165"),
    "4 rows": board("4152", "1234", "2156", "4162", "4152"),
    "19 waits": board("4152", *["1234"] * 20),
}


def cold(work, history=(), folder=ROOT, runs=RUNS):
    """The median milliseconds that `work` takes in a new process, and the megabytes that it adds to the peak."""
    command = [sys.executable, "-c", PROBE, work, json.dumps(history)]
    results = [json.loads(subprocess.check_output(command, cwd=folder)) for _ in range(runs)]
    return map(median, zip(*results, strict=True))


def duel_speed():
    for kind, work in {"Perfect": MOVE, "hint": HINT}.items():
        for name, history in POSITIONS.items():
            took, memory = cold(work, history)
            late = f"   over the guide of {GUIDE_MILLISECONDS} ms" if took > GUIDE_MILLISECONDS else ""
            print(f"{kind + ', ' + name:24} {took:5.0f} ms   +{memory:.0f} MB{late}")
    ratios = []
    with yardstick.unpacked() as release:
        for name, history in GAMES.items():
            (before, _), (took, memory) = cold(REVIEW, history, release), cold(REVIEW, history)
            ratios.append(before / took)
            print(f"review, {name:16} {took:5.0f} ms   +{memory:.0f} MB   1.0.0 {before:5.0f} ms   {ratios[-1]:.1f}x")
    _, memory = cold(MANY_GAMES, runs=1)
    print(f"200 games with hints and reviews in one process: +{memory:.0f} MB")
    if min(ratios) < REQUIRED_SPEED_UP:
        sys.exit(f"a duel's review is less than {REQUIRED_SPEED_UP} times as fast as 1.0.0's")
    if memory > MOST_MEGABYTES:
        sys.exit(f"duels add more than {MOST_MEGABYTES} MB")


def perfect():
    for level in ("perfect", "master", "hard", "normal", "easy"):
        won, lost = plain_duels.result("perfect", level)
        lost_second, won_second = plain_duels.result(level, "perfect")
        share = 0.5 + (won - lost + won_second - lost_second) / (4 * 360)
        print(
            f"against {level:7}  first: wins {won:.1f}, loses {lost:.1f}"
            f"   second: wins {won_second:.1f}, loses {lost_second:.1f}   {share:.1%}"
        )


def best_reply():
    for seat, perfect_moves_second in (("first", False), ("second", True)):
        scores = plain_duels.replies_to("1234")
        margin = 1 - sum(plain_duels.best_reply([("1234", got)], perfect_moves_second) for got in scores)
        print(f"Perfect {seat}, against the best reply: the first mover's margin is {margin}")
        if margin != value([]):
            sys.exit(f"the game's value is {value([])}")
