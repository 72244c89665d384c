"""The puzzle rating. A first try is a match between the player and a puzzle, whose own rating is fixed by its grade."""

import math

from openskill.models import PlackettLuce

from games.engine import rating
from games.engine.puzzles.dealing import GRADES, MOST_EFFORT
from games.engine.rating import Skill
from games.engine.rules import CLASSIC, Rules

NEWCOMER = Skill(1500, 200)
MODEL = PlackettLuce(mu=NEWCOMER.mean, sigma=NEWCOMER.deviation, beta=125, tau=8)
AIM = 0.75
"""The share of puzzles that a player should solve."""

EASIEST, PER_GRADE, PER_DOUBLING = 1200, 150, 200


def difficulty(rules: Rules, grade: int) -> Skill:
    """A puzzle's own rating. A kind that takes twice the effort of four colors is PER_DOUBLING higher throughout."""
    doublings = math.log2(sum(MOST_EFFORT[rules]) / sum(MOST_EFFORT[CLASSIC]))
    return Skill(EASIEST + PER_GRADE * (grade - 1) + round(PER_DOUBLING * doublings), 30)


def chance(player: Skill, puzzle: Skill) -> float:
    """The chance of a solve that the model's update assumes. A player who does just that well keeps their rating."""
    spread = math.sqrt(player.deviation**2 + puzzle.deviation**2 + 2 * MODEL.beta**2)
    return 1 / (1 + math.exp((puzzle.mean - player.mean) / spread))


def next_grade(player: Skill, rules: Rules) -> int:
    return min(GRADES, key=lambda grade: abs(chance(player, difficulty(rules, grade)) - AIM))


def rate(player: Skill, rules: Rules, grade: int, solved: bool) -> Skill:
    return rating.rate(player, difficulty(rules, grade), winner=0 if solved else 1, model=MODEL)[0]
