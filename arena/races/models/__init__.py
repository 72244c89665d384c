from arena.races.models.race import LONGEST_NAME, MINUTES, RULES, TRIES, Entrant, Kind, Race, Round, State, Struck
from arena.races.models.sprint import Sprint, SprintBest
from arena.races.models.tournament import Edition, Repeat, Tournament

__all__ = [
    "LONGEST_NAME",
    "MINUTES",
    "RULES",
    "TRIES",
    "Edition",
    "Entrant",
    "Kind",
    "Race",
    "Repeat",
    "Round",
    "Sprint",
    "SprintBest",
    "State",
    "Struck",
    "Tournament",
]
