"""Works out ratings and points again from the stored games, and compares them with what the site has given."""

from collections import Counter, defaultdict

import pytest
from django.db.models import Prefetch

from arena.models import Award, Total
from arena.modes import ARENA
from arena.races.models import Entrant, Round
from games.engine import Reason
from games.engine.rating import Skill, rate
from games.matches.models import Rating
from games.matches.modes import MATCHES
from games.models import Game


def check_ratings_equal_a_replay():
    skills, played = defaultdict(Skill), Counter()
    matches = Game.objects.filter(rated=True, mode__in=MATCHES)
    for game in matches.exclude(reason__in=["", Reason.ABORTED]).order_by("ended_at"):
        first, second = (seat.user_id for seat in game.seated)
        skills[first], skills[second] = rate(skills[first], skills[second], game.winner)
        played.update([first, second])
    counted = dict(Rating.objects.values_list("user", "matches"))
    assert counted == played, f"Rated matches by player: {counted}, and in the replay {played}"
    for rating in Rating.objects.all():
        stored, replayed = (rating.mean, rating.deviation), skills[rating.user_id]
        assert stored == pytest.approx(replayed), f"Player {rating.user_id} has {stored}, and in the replay {replayed}"


def check_points_equal_a_replay():
    """For a site that has had no events."""
    wins = Game.objects.filter(mode=ARENA.name, reason=Reason.SOLVED).order_by("ended_at")
    points = Counter()
    for game in wins:
        winner = game.seated[0].user_id
        for period in (Total.ALL_TIME, Total.week_of(game.ended_at)):
            points[winner, period] += game.length**3
        assert game.prize["total"] == points[winner, Total.ALL_TIME], f"Game {game} shows a wrong total"
    assert Award.objects.count() == len(wins), f"{Award.objects.count()} awards for {len(wins)} wins"
    totals = {(total.user_id, total.period): total.points for total in Total.objects.all()}
    assert totals == points, f"Points by player: {totals}, and in the replay {points}"


def check_races_equal_a_replay():
    """From the guesses and answers alone: a solve on guess n scores 11 - n, and nobody has two codes open."""
    for entrant in Entrant.objects.prefetch_related(Prefetch("rounds", Round.objects.select_related("game"))):
        games = [round.game for round in entrant.rounds.all()]
        solves = [game.codes.split().index(game.answer) + 1 for game in games if game.answer in game.codes.split()]
        stored, replayed = (entrant.points, entrant.solved), (sum(11 - guess for guess in solves), len(solves))
        assert stored == replayed, f"{entrant} has {stored} points and solves, and in the replay {replayed}"
        assert sum(game.running for game in games) <= 1, f"{entrant} has two codes open"
