"""The best guess: from the book where it has one, by search in small games and endgames, otherwise from a sample."""

from typing import NamedTuple

from games.engine.rules import Rules
from games.engine.scoring import History
from games.engine.solver import book, endgame
from games.engine.solver.clues import Knowledge
from games.engine.solver.sampling import sampled_guess
from games.engine.solver.search import Heat, Plan, Search
from games.engine.solver.space import WIN
from games.engine.solver.symmetry import standardized

HEATS = (Heat(guesses=24, width=1), Heat(guesses=8, width=3), Heat(guesses=4, width=10))
WORK = 12_000_000
"""What one search may do: a few hundredths of a second."""


class Advice(NamedTuple):
    code: str
    candidates: int
    """Exactly how many answers remain."""
    estimated: bool
    """Whether `code` was picked from a sample."""


def advise(rules: Rules, history: History) -> Advice:
    """The guess that should finish soonest on average. The same history always gets the same advice."""
    return advice_for(Knowledge.of(rules, history))


def best_guess(rules: Rules, history: History) -> str:
    """The code that `advise` suggests. It need not be a candidate: a probe often tells more."""
    return advise(rules, history).code


def advice_for(known: Knowledge, effort: float = 1) -> Advice:
    """`effort` scales the work, for a caller that has many positions to get through."""
    space = known.space
    if searchable(known):
        return Advice(plan_for(known, effort).code, known.count, estimated=False)
    if not (known.clues or space.rules.repeats):
        # Every candidate is as good as any other here, and no probe is better.
        return Advice(space.unpack(known.candidates[0]), known.count, estimated=False)
    return Advice(sampled_guess(known, effort), known.count, estimated=True)


def searchable(known: Knowledge) -> bool:
    """Whether every guess can be weighed: in a small game, or once few answers remain in a large one."""
    return known.space.small or known.count <= endgame.FEW


def plan_for(known: Knowledge, effort: float = 1) -> Plan:
    """The best guess in a searchable position, with its total."""
    if known.count <= 2:
        return Plan(known.space.unpack(known.candidates[0]), total=2 * known.count - 1)
    if not known.space.small:
        return endgame.best_plan(known)
    return book.look_up(known.space.rules, known.clues) or Search(known, WORK * effort).best(HEATS)


def total_after(known: Knowledge, code: str, best: Plan, effort: float = 1) -> int:
    """The total in a searchable position if `code` is guessed now, where `best` is the plan for this position."""
    rules, played = known.space.rules, [clue.code for clue in known.clues]
    if known.split(code)[WIN + 1 :].max() == known.count:
        return known.count + best.total
    if known.space.small and standardized(rules, [*played, code]) == standardized(rules, [*played, best.code]):
        return best.total
    shares = (plan_for(outcome, effort * outcome.count / known.count) for outcome in known.outcomes(code))
    return known.count + sum(plan.total for plan in shares)
