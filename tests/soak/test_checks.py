"""Each of the soak's checks passes on true data, and fails once that has been tampered with."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from arena.models import Award, Total
from arena.races.models import Entrant
from games import store
from games.matches.models import Rating
from games.models import Game
from tests.arena.races.steps import held, solve
from tests.arena.steps import win
from tests.soak import checks
from tests.soak.ledger import Ledger, Outage
from tests.support.clients import miss


@pytest.fixture
def ledger(owner, friend, match):
    """A rated match that ran out of time after two guesses, and an Arena win."""
    ledger = Ledger()
    for turn, player in enumerate([owner, friend]):
        ledger.sent(match.pk, turn, code := miss(match, shift=1 + turn))
        ledger.shown(player.guess(match, code).json())
    game = store.load(match.pk)
    store.advance(game, game.position.time_out())
    Game.objects.update(ended_at=timezone.now() + timedelta(seconds=game.turn_seconds))
    ledger.shown(owner.see(match).json())
    win(owner, 3)
    return ledger


def outage(ledger, match, start, end):
    """In seconds from the start of the last turn."""
    began = ledger.games[match.pk].deadline - match.turn_seconds
    ledger.outages.append(Outage("a freeze", began + start, began + end))


def recode(match, change):
    match.refresh_from_db()
    Game.objects.filter(pk=match.pk).update(codes=" ".join(change(match.codes.split())))


TAMPERINGS = {
    "a guess is dropped": (checks.no_acknowledged_guess_is_lost, lambda _, match: recode(match, lambda c: c[:1])),
    "a game is gone": (checks.no_acknowledged_guess_is_lost, lambda _, match: match.delete()),
    "a winner changes": (checks.no_acknowledged_guess_is_lost, lambda *_: Game.objects.update(winner=0)),
    "a guess is repeated": (checks.no_guess_is_doubled, lambda _, match: recode(match, lambda c: c + c[:1])),
    "a turn holds an outage": (checks.nobody_lost_on_time_to_a_fault, lambda *both: outage(*both, 20, 22)),
    "a rating moves": (checks.ratings_equal_a_replay, lambda *_: Rating.objects.update(mean=F("mean") + 1)),
    "a match counts twice": (checks.ratings_equal_a_replay, lambda *_: Rating.objects.update(matches=2)),
    "points count twice": (checks.points_equal_a_replay, lambda *_: Total.objects.update(points=54)),
    "an award is gone": (checks.points_equal_a_replay, lambda *_: Award.objects.all().delete()),
    "a 500": (checks.nothing_else_went_wrong, lambda ledger, _: ledger.surprises.append("500")),
}


@pytest.mark.parametrize(("check", "tamper"), TAMPERINGS.values(), ids=list(TAMPERINGS))
def test_a_check_notices(ledger, match, check, tamper):
    check(ledger)
    tamper(ledger, match)
    with pytest.raises(AssertionError):
        check(ledger)


def test_a_race_point_that_no_game_earned_is_noticed(ledger, owner, outsider):
    solve(outsider, held(owner, outsider), tries=3)
    checks.points_equal_a_replay(ledger)
    Entrant.objects.update(points=F("points") + 1)
    with pytest.raises(AssertionError, match=r"\(9, 1\) points and solves, and in the replay \(8, 1\)"):
        checks.points_equal_a_replay(ledger)


def test_a_slow_player_is_not_blamed_on_an_outage_before_or_after_the_turn(ledger, match):
    outage(ledger, match, -5, 0)
    outage(ledger, match, match.turn_seconds, match.turn_seconds + 5)
    checks.nobody_lost_on_time_to_a_fault(ledger)


def test_a_mode_that_nobody_played_is_named(ledger):
    with pytest.raises(AssertionError, match="daily"):
        checks.every_mode_was_played(ledger)
