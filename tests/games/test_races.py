"""Real threads on real connections. CI runs these on PostgreSQL too."""

from functools import partial

import pytest

from accounts.players import Player
from games import clock, play, store
from games.daily.modes import start_today
from games.matches import queue, rooms
from games.matches.models import Rating
from games.models import Game, Seat
from hitblow_site.base.web.refusals import Refusal
from tests.games.matches.online import go_online
from tests.support.clients import miss
from tests.support.waiting import race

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
    games = race(*[partial(start_today, Player(owner.user.pk))] * 4)
    assert set(games) == {Game.objects.get()}
