"""What must hold after a soak. Each check compares the ledger with the database, and raises AssertionError."""

from games import store
from games.engine import Reason
from games.models import Game
from games.modes import MODES
from tests.cluster.replays import check_points_equal_a_replay, check_races_equal_a_replay, check_ratings_equal_a_replay

SLACK = 0.5
"""Seconds at each end of an outage that are not held against the site, whose heartbeat is no finer."""


def no_acknowledged_guess_is_lost(ledger):
    games = {game.pk: game for game in store.load_many(ledger.games)}
    for game_id, record in ledger.games.items():
        assert (game := games.get(game_id)), f"Game {game_id} is gone"
        assert not (lost := record.acknowledged - _guesses(game)), f"Game {game} has lost {lost}"
        assert record.outcomes <= {(game.reason, game.winner)}, f"Game {game} was shown to end as {record.outcomes}"


def no_guess_is_doubled(ledger):
    """A player sends each code for one turn only, so a second copy stands at a turn for which it was not sent."""
    for game in store.load_many(ledger.games):
        for turn, code in _guesses(game) - ledger.games[game.pk].sent:
            assert game.seated[game.position.seat_at(turn)].cpu_level, f"Nobody sent {code} as turn {turn} of {game}"


def nobody_lost_on_time_to_a_fault(ledger):
    """A turn that ran out must have had its whole length clear of outages.

    This does not ask when the player tried to move, so one who was slow, or short of CPU, is not blamed on the site.
    """
    for game in out_of_time():
        began_by, lasted_until = game.ended_at.timestamp() - game.turn_seconds, ledger.games[game.pk].deadline
        for outage in ledger.outages:
            overlaps = outage.start + SLACK < lasted_until and began_by < outage.end - SLACK
            assert not overlaps, f"Game {game} ran out at {game.ended_at.timestamp()}, in a turn that held {outage}"


def ratings_equal_a_replay(ledger):
    check_ratings_equal_a_replay()


def points_equal_a_replay(ledger):
    check_points_equal_a_replay()
    check_races_equal_a_replay()


def every_mode_was_played(ledger):
    solved = Game.objects.filter(reason=Reason.SOLVED).values_list("mode", flat=True)
    assert not (missing := set(MODES) - set(solved)), f"Nobody solved a game of {missing}: see tests/soak/modes.py"


def nothing_else_went_wrong(ledger):
    assert not ledger.surprises, "\n".join(ledger.surprises)


CHECKS = [
    no_acknowledged_guess_is_lost,
    no_guess_is_doubled,
    nobody_lost_on_time_to_a_fault,
    ratings_equal_a_replay,
    points_equal_a_replay,
    every_mode_was_played,
    nothing_else_went_wrong,
]


def out_of_time():
    return Game.objects.filter(reason__in=[Reason.TIMEOUT, Reason.ABORTED], turn_seconds__isnull=False)


def _guesses(game):
    return set(enumerate(game.codes.split()))
