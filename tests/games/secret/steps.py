from games import store
from games.engine import SECRET, digits
from games.formats import Format
from games.matches.modes import ROOM_MATCH
from games.matches.seating import seat_players

FIRST, SECOND, MISS = "97531", "86420", "01234"
"""The codes that the first and the second seat set, and a guess that is neither."""


def seat(first, second, arrive=True):
    """A room's secret duel of five digits, with no code set."""
    game = seat_players(ROOM_MATCH, first.user.pk, second.user.pk, format=Format.requested(SECRET.name, digits(5)))
    for player in (first, second) if arrive else ():
        player.send(f"/api/games/{game.pk}/arrive/")
    return store.load(game.pk)


def set_code(player, game, code=None, **body):
    return player.send(f"/api/games/{game.pk}/secret/", code=code, **body)


def own_code(player, game):
    return player.get(f"/api/games/{game.pk}/secret/").json()["code"]


def begin(first, second):
    game = seat(first, second)
    set_code(first, game, FIRST)
    set_code(second, game, SECOND)
    return store.load(game.pk)
