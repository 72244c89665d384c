from games import backlog
from tests.games.played import played


def with_a_mistake(visitor, **options):
    """A won game whose second guess told nothing."""
    game = played(visitor, "4152", "1234", "1234", "4152", **options)
    backlog.analyse_all()
    return game


def offer(visitor, game, number=2, seat=0, **body):
    return visitor.send(f"/api/mistakes/{game.pk}/{seat}/{number}/", **body)


def served(visitor):
    """The game and the row of the position that is next, or None."""
    position = visitor.get("/api/mistakes/").json()["position"]
    return position and (position["game"], position["number"])
