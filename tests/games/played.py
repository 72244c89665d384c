from games import store
from games.models import Game


def played(visitor, answer, *codes, mode="solo", **options):
    """A game with this answer, as it stands after these guesses."""
    game = visitor.start(mode, **options)
    Game.objects.filter(pk=game.pk).update(answer=answer)
    for code in codes:
        visitor.guess(game, code)
    return store.load(game.pk)


def won_in(tries, visitor, **options):
    """A won game of four colors or four digits."""
    return played(visitor, "4152", *["1234"] * (tries - 1), "4152", **options)
