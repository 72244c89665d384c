"""The solver's threads. They bound its time and memory, however many ask at once."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from games.engine import History, Rules, cpu, digits, hunter
from games.store import RANDOM
from hitblow_site.base.web.slow_work import SlowPool

P = ParamSpec("P")
T = TypeVar("T")

# Three lanes, so that a level-10 review delays no colour hint, and no review delays the CPU.
CPU = SlowPool("cpu", threads=1, backlog=64)
SMALL = SlowPool("solver", threads=1, backlog=16)
LARGE = SlowPool("large-solver", threads=1, backlog=8)


def think(task: Callable[Concatenate[Rules, P], T], rules: Rules, /, *args: P.args, **kwargs: P.kwargs) -> T:
    pool = SMALL if rules.size <= digits(4).size else LARGE
    return pool.run(task, rules, *args, **kwargs)


def cpu_guess(level: str, history: History) -> str:
    return CPU.run(cpu.choose, level, history, RANDOM)


def hunter_guess(level: str, rules: Rules, history: History, seed: str) -> str:
    return CPU.run(hunter.choose, level, rules, history, seed)
