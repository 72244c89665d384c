"""The trophies of a tournament's first three."""

from arena.races.models import Race

PLACES = 3


def award(race: Race) -> None:
    """Gives them out afresh, by the standings as they are. The caller holds the race's lock.

    It takes a point to win one. An erased player keeps theirs, so that nobody else's changes.
    """
    if not (race.tournament_id and race.over):
        return
    race.entrants.exclude(trophy=None).update(trophy=None)
    for place, entrant in enumerate(race.entrants.standing().filter(points__gt=0).best_first()[:PLACES], start=1):
        race.entrants.filter(pk=entrant.pk).update(trophy=place)
