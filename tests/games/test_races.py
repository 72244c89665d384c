"""Real threads on real connections. CI runs these on PostgreSQL too."""

from functools import partial
from threading import Event

import pytest
from django.db import connection, transaction
from django.utils import timezone

from accounts.players import Player
from games import clock, play, store
from games.daily import modes as daily
from games.matches import queue, rooms
from games.matches.models import Notice, QueueEntry, Rating, Room
from games.models import Game, Seat
from hitblow_site.base.web.refusals import Refusal
from tests.games.matches.online import go_online
from tests.support.clients import miss
from tests.support.waiting import race, until

pytestmark = pytest.mark.django_db(transaction=True)


def codes_of(results):
    """What each racer was told: "ok", or a refusal's code. Any other exception fails the test."""
    for result in results:
        if isinstance(result, Exception) and not isinstance(result, Refusal):
            raise result
    return sorted(getattr(result, "code", "ok") for result in results)


def test_of_guesses_racing_for_one_turn_exactly_one_is_stored(owner, match):
    me = Player(owner.user.pk)
    results = race(*(partial(play.guess, match.pk, me, miss(match, shift), 0) for shift in range(1, 6)))
    assert codes_of(results) == ["ok"] + ["stale_turn"] * 4
    assert store.load(match.pk).turn == 1


def test_a_winning_guess_sent_many_times_rates_once(owner, match):
    results = race(*[partial(play.guess, match.pk, Player(owner.user.pk), match.answer, 0)] * 5)
    assert codes_of(results) == ["ok"] * 5
    assert list(Rating.objects.values_list("matches", flat=True)) == [1, 1]


@pytest.mark.parametrize("late", [False, True])
def test_a_guess_a_resignation_and_the_clock_give_one_ending(owner, friend, match, run_out, late):
    owner.guess(match, miss(match))
    friend.guess(match, miss(match))
    if late:
        run_out(match)
    version = store.load(match.pk).version
    me, them = Player(owner.user.pk), Player(friend.user.pk)
    results = race(
        partial(play.guess, match.pk, me, match.answer, 2),
        partial(play.resign, match.pk, me),
        partial(play.resign, match.pk, them),
        clock.settle_all,
    )
    game = store.load(match.pk)
    assert codes_of(results[:3]) == ["game_over"] * 2 + ["game_over" if late else "ok"]
    assert (game.version, game.reason == "timeout") == (version + 1, late)
    assert [seat.user.rating.matches for seat in game.seated] == [1, 1]
    assert [seat.user.rating.value - 1500 for seat in game.seated] == [seat.rating_change for seat in game.seated]


def test_processes_pairing_at_once_seat_everyone_exactly_once(sign_up):
    for number in range(8):
        queue.join(go_online(sign_up(f"seeker{number}")).user.pk)
    assert codes_of(race(queue.pair_all, queue.pair_all, queue.pair_all)) == ["ok"] * 3
    assert (Game.objects.count(), Seat.objects.values("user").distinct().count()) == (4, 8)


def test_of_two_friends_at_one_door_one_gets_in(owner, friend, outsider):
    owner.user.friendships_sent.create(receiver=outsider.user, accepted=True)
    code = rooms.open_room(owner.user).code
    joins = (partial(rooms.join, rooms.find(code, each.user, ""), each.user) for each in (friend, outsider))
    assert codes_of(race(*joins)) == ["ok", "room_full"]


def test_starting_the_daily_twice_at_once_gives_one_game(owner):
    games = race(*[partial(daily.start, Player(owner.user.pk))] * 4)
    assert set(games) == {Game.objects.get()}


def test_a_room_closed_while_the_ticker_renews_it_stays_closed(owner):
    room = rooms.open_room(go_online(owner).user)

    def close_first(execute, *query):
        """The renewal has read the time by now, and has yet to write."""
        assert race(partial(rooms.dismiss, room, owner.user)) == [None]
        return execute(*query)

    with connection.execute_wrapper(close_first):
        rooms.keep_rooms_alive()
    assert not Room.objects.open().exists()


def test_a_renewal_that_waits_for_a_closing_rooms_lock_does_not_reopen_it(owner):
    room = rooms.open_room(go_online(owner).user)
    renewing, closed = Event(), Event()

    def wait_for_the_close(execute, *query):
        renewing.set()
        assert closed.wait(20)
        return execute(*query)

    def renew():
        with connection.execute_wrapper(wait_for_the_close):
            rooms.keep_rooms_alive()

    @transaction.atomic
    def close():
        assert renewing.wait(20)
        rooms.dismiss(room, owner.user)
        closed.set()
        if connection.vendor == "postgresql":  # SQLite does not say who waits
            until(lambda: connection.cursor().execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)

    assert race(renew, close) == [None, None]
    assert not Room.objects.open().exists()


def test_a_close_and_a_join_at_once_give_a_match_or_a_closed_room_and_say_which(owner, friend):
    code = rooms.open_room(owner.user).code
    mine, theirs = (rooms.find(code, each.user, "") for each in (owner, friend))
    told = codes_of(
        race(partial(rooms.dismiss, mine, owner.user, mine.version), partial(rooms.join, theirs, friend.user))
    )
    assert told == (["not_allowed", "ok"] if Game.objects.exists() else ["ok", "room_expired"])


def test_processes_that_find_one_lost_search_at_once_tell_of_it_once(owner, settings):
    queue.join(owner.user.pk)
    QueueEntry.objects.update(seen_at=timezone.now() - settings.QUEUE_GRACE)
    assert race(*[queue.keep_entries_alive] * 3) == [None] * 3
    assert Notice.objects.count() == 1
