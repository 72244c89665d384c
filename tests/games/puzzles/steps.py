from games.training.puzzles.models import PuzzleRating


def step(visitor, game, number=0):
    return visitor.send(f"/api/games/{game.pk}/step/", step=number)


def solve(visitor, **options):
    game = visitor.start("puzzle", **options)
    assert visitor.guess(game, game.answer).json()["outcome"]["winner"] == 0
    return game


def record():
    """The one rating's puzzles played, puzzles solved and run."""
    return PuzzleRating.objects.values_list("played", "solved", "run").get()
