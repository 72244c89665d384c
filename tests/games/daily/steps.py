from accounts.players import Player
from games.daily.history import History
from tests.support.clients import miss


def win(visitor, tries=1, **day):
    game = visitor.start("daily", **day)
    for shift in range(1, tries):
        visitor.guess(game, miss(game, shift))
    visitor.guess(game, game.answer)
    return game


def history_of(visitor):
    return History.of(Player(visitor.user.pk))
