"""Nobody loses on time to an outage, however short it is and whichever process it strikes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import clock, store
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from games.models import Game
from hitblow_site.base.background import heartbeat
from hitblow_site.base.models import Heartbeat
from tests.support.clients import miss


def ago(seconds):
    return timezone.now() - timedelta(seconds=seconds)


@pytest.fixture
def overdue(owner, friend, match, settings):
    """A rated match in mid-game, with `owner` to move, whose deadline passed a second ago."""
    settings.HEARTBEAT_STALE = timedelta(seconds=600)
    owner.guess(match, miss(match))
    friend.guess(match, miss(match))
    heartbeat.beat()
    Game.objects.update(deadline=ago(1))
    return store.load(match.pk)


def tick():
    heartbeat.beat()
    clock.settle_all()
    return Game.objects.get()


def test_a_guess_that_a_restart_of_two_seconds_held_up_still_wins(owner, overdue):
    Heartbeat.objects.update(process="killed", at=ago(2.2))
    assert tick().running
    assert owner.guess(overdue, overdue.answer).json()["outcome"]["winner"] == 0


def test_a_process_that_froze_or_waited_for_the_database_renews_the_turn(overdue, settings):
    settings.HEARTBEAT_LATE = timedelta(seconds=1)
    Heartbeat.objects.update(at=ago(2.2))
    assert tick().deadline > timezone.now() + timedelta(seconds=30)


def test_a_process_that_dies_beside_a_healthy_one_renews_the_turn_once_and_then_clocks_run_on(overdue):
    Heartbeat.objects.create(process="killed", at=ago(601))
    assert tick().deadline > timezone.now()
    Game.objects.update(deadline=ago(1))
    assert tick().reason == "timeout"


def test_a_process_that_starts_on_a_healthy_site_gives_nobody_time(overdue):
    Heartbeat.objects.update(process="healthy")
    assert tick().reason == "timeout"


def test_a_game_that_cannot_be_settled_does_not_stop_the_others(overdue, outsider, sign_up, run_out, caplog):
    other = seat_players(RANDOM_MATCH, outsider.user.pk, sign_up("fourth").user.pk)
    run_out(other)
    broken, sound = sorted([overdue.pk, other.pk])
    Game.objects.filter(pk=broken).update(mode="unknown")
    clock.settle_all()
    assert [store.load(pk).running for pk in (broken, sound)] == [True, False]
    assert broken in caplog.text


def test_an_update_saves_each_field_as_the_orm_would(match):
    changes = {"prize": {"points": 8}, "day": timezone.now().date(), "deadline": ago(5), "hinted": True}
    assert store.update(match, **changes)
    assert Game.objects.values(*changes).get() == changes
