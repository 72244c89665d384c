from games.codes.models import SetCode
from games.models import Game
from tests.support.clients import miss


def set_code(visitor, code="6253", **fields):
    response = visitor.send("/api/codes/", code=code, **fields)
    assert response.status_code == 201, response.content
    return SetCode.objects.get(pk=response.json()["id"])


def pass_on(visitor, game):
    return visitor.post("/codes/from-game/", {"game": game.pk})


def ask_to_play(visitor, code, nickname=None):
    return visitor.send(f"/api/codes/{code.pk}/play/", nickname=nickname)


def begin(visitor, code, nickname=None):
    response = ask_to_play(visitor, code, nickname)
    assert response.status_code == 200, response.content
    return Game.objects.get(pk=response.json()["id"])


def solve(visitor, code, nickname=None, misses=0):
    game = begin(visitor, code, nickname)
    for guess in [*(miss(game, shift + 1) for shift in range(misses)), game.answer]:
        assert visitor.guess(game, guess).status_code == 200
    return game


def rows(visitor, code, *fields):
    """The results as the API gives them to `visitor`: the names, or tuples of `fields`."""
    found = visitor.get(f"/api/codes/{code.pk}/").json()["rows"]
    return [tuple(row[field] for field in fields) if fields else row["name"] for row in found]


def looks_at(visitor, game):
    """The statuses of a game's snapshot, board and review."""
    paths = [f"/api/games/{game.pk}/", f"/games/{game.pk}/", f"/games/{game.pk}/review/"]
    return {visitor.get(path).status_code for path in paths}
