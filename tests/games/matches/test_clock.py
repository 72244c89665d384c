from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games import clock, store
from games.matches import queue
from games.matches.models import Rating
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players
from games.models import Game
from hitblow_site.base.background import heartbeat
from hitblow_site.base.models import Heartbeat
from hitblow_site.base.web.refusals import Refusal
from tests.support.clients import miss, refusal


@pytest.fixture
def time_out(run_out):
    def time_out(game):
        run_out(game)
        clock.settle_all()
        return store.load(game.pk).position.outcome

    return time_out


@pytest.fixture
def no_show(owner, friend, time_out):
    return lambda: time_out(seat_players(RANDOM_MATCH, owner.user.pk, friend.user.pk))


def seconds_left(game):
    return (store.load(game.pk).deadline - timezone.now()).total_seconds()


def test_a_guess_starts_a_whole_turn_and_an_invalid_one_does_not(owner, match):
    Game.objects.update(deadline=timezone.now() + timedelta(seconds=30))
    owner.guess(match, "1111")
    assert seconds_left(match) <= 30
    owner.guess(match, miss(match))
    assert 30 < seconds_left(match) <= 60


def test_running_out_loses(owner, friend, match, time_out):
    owner.guess(match, miss(match))
    friend.guess(match, miss(match))
    assert time_out(match) == ("timeout", 1)
    assert Rating.objects.get(user=friend.user).value > 1500


def test_a_late_guess_meets_the_timeout_without_waiting_for_the_ticker(owner, match, run_out):
    run_out(match)
    assert refusal(owner.guess(match, match.answer)) == "game_over"


def test_running_out_before_ones_first_guess_aborts_unrated(owner, match, time_out):
    owner.guess(match, miss(match))
    assert time_out(match) == ("aborted", None)
    assert not Rating.objects.exists()
    assert [seat.no_show for seat in store.load(match.pk).seated] == [False, True]


def test_a_second_no_show_in_a_day_loses_and_bans_for_a_while(owner, friend, no_show, settings):
    assert no_show() == ("aborted", None)
    queue.join(owner.user.pk)
    assert no_show() == ("timeout", 1)
    with pytest.raises(Refusal, match="queue_banned") as ban:
        queue.join(owner.user.pk)
    assert "5 minutes" in ban.value.message
    queue.join(friend.user.pk)
    Game.objects.update(ended_at=F("ended_at") - settings.QUEUE_BAN)
    queue.join(owner.user.pk)


def test_a_no_show_is_forgotten_after_a_day(no_show):
    no_show()
    Game.objects.update(ended_at=F("ended_at") - timedelta(days=1))
    assert no_show() == ("aborted", None)


@pytest.mark.parametrize("first_to_notice", ["ticker", "guess"])
def test_after_an_outage_the_turn_is_renewed(owner, match, run_out, settings, first_to_notice):
    run_out(match)
    Heartbeat.objects.update(at=timezone.now() - settings.HEARTBEAT_STALE)
    if first_to_notice == "ticker":
        clock.settle_all()
        settings.HEARTBEAT_LATE = timedelta(seconds=1)
        heartbeat.beat()
    else:
        assert owner.guess(match, miss(match)).status_code == 200
    assert seconds_left(match) > 30
    assert store.load(match.pk).version > 1


def test_a_rooms_clock_waits_for_both(owner, friend):
    game = seat_players(ROOM_MATCH, owner.user.pk, friend.user.pk, turn_seconds=300)
    assert owner.guess(game, miss(game)).json()["deadline"] is None
    assert friend.send(f"/api/games/{game.pk}/arrive/").json()["deadline"] is not None
    assert 200 < seconds_left(game) <= 300


def test_a_room_match_can_be_called_off_until_its_clock_starts(owner, friend, outsider):
    def abort(visitor, game):
        return visitor.send(f"/api/games/{game.pk}/abort/")

    waiting = seat_players(ROOM_MATCH, owner.user.pk, friend.user.pk)
    assert refusal(abort(outsider, waiting)) == "not_allowed"
    assert abort(friend, waiting).json()["outcome"]["reason"] == "aborted"
    assert refusal(abort(friend, seat_players(RANDOM_MATCH, owner.user.pk, friend.user.pk))) == "not_allowed"


def test_a_match_ends_even_if_a_player_was_deleted_from_a_shell(owner, friend, match, time_out):
    owner.guess(match, miss(match))
    friend.guess(match, miss(match))
    owner.user.delete()
    assert time_out(match) == ("timeout", 1)


def test_a_room_match_that_nobody_opens_still_ends_and_blames_nobody(owner, friend, time_out):
    game = seat_players(ROOM_MATCH, owner.user.pk, friend.user.pk)
    assert time_out(game) == ("aborted", None)
    assert not game.seats.filter(no_show=True).exists()
