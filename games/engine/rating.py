"""Ratings, by openskill's Plackett-Luce model. docs/ratings.md tells how the constants were chosen."""

from typing import NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mean: float = 1500
    deviation: float = 100


MODEL = PlackettLuce(mu=Skill().mean, sigma=Skill().deviation, beta=125, tau=2)


def rate(first: Skill, second: Skill, winner: int | None, model: PlackettLuce = MODEL) -> tuple[Skill, Skill]:
    """Both players' skills after a match that seat `winner` won, or that was drawn."""
    teams = [[model.rating(*skill)] for skill in (first, second)]
    [one], [other] = model.rate(teams, scores=[float(winner == 0), float(winner == 1)])
    return Skill(one.mu, one.sigma), Skill(other.mu, other.sigma)
