"""The demo's matches, in which each player guesses as one of the CPU's levels would."""

from itertools import combinations
from random import Random

from accounts.models import User
from accounts.players import Player
from games import play
from games.engine import SECRET, cpu, digits, hunter
from games.formats import Format
from games.matches.models import Notice
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players
from hitblow_site.pages.demo.playing import date_back

STRENGTHS = {
    "sakura": "master",
    "小明": "hard",
    "oliver": "normal",
    "ひなた": "normal",
    "mei": "easy",
    "lucas": "easy",
}


def play_matches(players: list[User], random: Random) -> None:
    pairs = [*combinations(players, 2), *combinations(players, 2)]
    random.shuffle(pairs)
    for days_ago, pair in zip(range(len(pairs), 0, -1), pairs, strict=True):
        seated = random.sample(pair, 2)
        game = seat_players(RANDOM_MATCH, *(user.pk for user in seated))
        while game.running:
            user = seated[game.turn % 2]
            code = cpu.choose(STRENGTHS[user.username], game.position.history, random)
            game = play.guess(game.pk, Player(user.pk), code, game.turn)
        date_back(game, days_ago)  # to give the rating charts a past
    Notice.objects.all().delete()  # each loser was "away", having no page open


def play_secret_duel(pair: list[User], random: Random) -> None:
    played = Format.requested(SECRET.name, digits(4))
    game = seat_players(ROOM_MATCH, *(user.pk for user in pair), format=played)
    for user in pair:
        game = play.set_secret(game.pk, Player(user.pk), played.rules.draw(random))
    while (seat := game.position.to_move) is not None:
        name = pair[seat].username
        code = hunter.choose(STRENGTHS[name], played.rules, game.position.clues(seat), seed=name)
        game = play.guess(game.pk, Player(pair[seat].pk), code, game.turn)
    date_back(game, 2)
