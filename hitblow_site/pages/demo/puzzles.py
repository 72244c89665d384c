"""The demo's puzzle ratings."""

from collections.abc import Sequence
from random import Random

from accounts.models import User
from accounts.players import Player
from games import play
from games.engine import CLASSIC
from games.training.puzzles import modes
from hitblow_site.pages.demo.playing import date_back

PUZZLES_EACH = 6


def solve_puzzles(users: Sequence[User], random: Random) -> None:
    """Each solves their first puzzle, which lists them on the leaderboard, and about three in four of the rest."""
    for player in (Player(user.pk) for user in users):
        for number in range(PUZZLES_EACH):
            game = modes.start(player, CLASSIC)
            if number and random.random() < 0.25:
                play.resign(game.pk, player)
            else:
                play.guess(game.pk, player, game.answer, 0)
            date_back(game, PUZZLES_EACH - number)
