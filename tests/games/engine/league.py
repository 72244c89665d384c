"""A league of players whose true strengths are known, to see what a rating model makes of them."""

from itertools import combinations
from random import Random
from statistics import fmean

from games.engine.rating import MODEL, Skill, rate

KINDS = ["master", "hard", "normal", "minimax", "easy"]
"""From the strongest down: the CPU's levels, and the solo solver's minimax rule."""

WIN_RATES = {
    ("master", "hard"): 0.620,
    ("master", "normal"): 0.626,
    ("master", "minimax"): 0.634,
    ("hard", "normal"): 0.548,
    ("hard", "minimax"): 0.604,
    ("normal", "minimax"): 0.557,
    ("normal", "easy"): 0.585,
    # Those above are exact. These are from `python -m tests.bench.ratings --duels 2000`.
    ("master", "easy"): 0.753,
    ("hard", "easy"): 0.666,
    ("minimax", "easy"): 0.517,
}


def chance(kind, other):
    return 0.5 if kind == other else WIN_RATES.get((kind, other)) or 1 - WIN_RATES[other, kind]


class League:
    def __init__(self, seed, each=20, model=MODEL):
        self.random, self.model = Random(seed), model
        self.kinds = each * KINDS
        self.skills = [Skill(model.mu, model.sigma)] * len(self.kinds)
        self.change = 0
        """The mean size of a rating change in the latest round."""

    def play(self, rounds):
        """In a round, everyone plays one match. Opponents are drawn loosely by rating, as in a thin queue."""
        for _ in range(rounds):
            before = self.ratings
            queue = sorted(range(len(before)), key=lambda player: self.random.gauss(before[player], 200))
            for one, other in zip(queue[::2], queue[1::2], strict=True):
                winner = int(self.random.random() >= chance(self.kinds[one], self.kinds[other]))
                self.skills[one], self.skills[other] = rate(self.skills[one], self.skills[other], winner, self.model)
            self.change = fmean(abs(new - old) for new, old in zip(self.ratings, before, strict=True))
        return self

    @property
    def ratings(self):
        return [skill.mean for skill in self.skills]

    def mean_of(self, kind):
        return fmean(rating for rating, each in zip(self.ratings, self.kinds, strict=True) if each == kind)

    @property
    def order(self):
        return sorted(KINDS, key=self.mean_of, reverse=True)

    @property
    def in_order(self):
        """Of all pairs of players of different strength, the share in which the stronger is rated higher."""
        players = sorted(zip(map(KINDS.index, self.kinds), self.ratings, strict=True))
        return fmean(one[1] > other[1] for one, other in combinations(players, 2) if one[0] != other[0])
