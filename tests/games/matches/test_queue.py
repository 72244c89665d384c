from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from accounts import friends
from games import store
from games.engine import DUEL
from games.matches import lobby, queue
from games.matches.models import QueueEntry
from games.matches.modes import ROOM_MATCH
from games.models import Game, Seat
from hitblow_site.base.models import Heartbeat
from tests.games.matches.online import go_online


def seek(*visitors):
    for visitor in visitors:
        queue.join(go_online(visitor).user.pk)


def paired(*entries, barred=()):
    """Entries are (rating, seconds waited), and the result names players by rating."""
    now = timezone.now()
    rows = [QueueEntry(user_id=rating, rating=rating, since=now - timedelta(seconds=wait)) for rating, wait in entries]
    return [set(pair) for pair in queue.pairs(rows, set(map(frozenset, barred)), now)]


def test_near_ratings_pair_at_once_and_far_ones_as_they_wait():
    assert paired((1200, 0), (1500, 0), (1550, 0), (1900, 0)) == [{1500, 1550}]
    assert paired((1500, 2), (1800, 2)) == []
    assert paired((1500, 6), (1800, 6)) == [{1500, 1800}]
    assert paired((900, 9), (2400, 60)) == []
    assert paired((900, 10), (2400, 10)) == [{900, 2400}]


def test_a_barred_pair_does_not_hold_up_the_others():
    assert paired((1500, 10), (1501, 10), (1900, 10), barred=[(1500, 1501)]) == [{1501, 1900}]


def test_two_seekers_get_a_rated_match_on_the_clock(owner, outsider):
    seek(owner, outsider)
    queue.pair_all()
    game = Game.objects.get()
    assert (game.mode, game.rated, game.limit, game.turn_seconds) == ("random", True, 20, 60)
    assert timedelta(0) < game.deadline - game.created_at <= timedelta(seconds=60)
    assert not QueueEntry.objects.exists()


def test_either_player_may_move_first(owner, outsider):
    first_movers = set()
    for _ in range(60):  # all alike once in 10¹⁷ runs
        seek(owner, outsider)
        queue.pair_all()
        seat = Seat.objects.open().get(index=0)
        seat.game.delete()  # a result would move the two ratings out of each other's reach
        first_movers.add(seat.name)
        if len(first_movers) == 2:
            break
    assert first_movers == {"owner", "outsider"}


def test_never_with_oneself(owner):
    seek(owner, owner)
    queue.pair_all()
    assert (Game.objects.count(), lobby.counts()) == (0, {"online": 1, "waiting": 1})


@pytest.mark.parametrize("blocker", [0, 1])
def test_never_with_a_blocked_player(owner, outsider, blocker):
    pair = [owner.user, outsider.user]
    friends.block(pair[blocker], pair[1 - blocker])
    seek(owner, outsider)
    queue.pair_all()
    assert not Game.objects.exists()


def test_an_entry_outlives_its_socket_for_a_while_but_is_not_paired(owner, outsider, settings):
    seek(owner, outsider)
    owner.user.connections.all().delete()
    queue.keep_entries_alive()
    queue.pair_all()
    assert (Game.objects.count(), QueueEntry.objects.count()) == (0, 2)
    QueueEntry.objects.update(seen_at=timezone.now() - settings.QUEUE_GRACE)
    queue.keep_entries_alive()
    assert QueueEntry.objects.get().user == outsider.user


def test_a_killed_process_leaves_no_ghosts(owner, outsider, settings):
    seek(owner, outsider)
    Heartbeat.objects.update(at=timezone.now() - settings.HEARTBEAT_STALE)
    queue.pair_all()
    assert (Game.objects.count(), lobby.counts()) == (0, {"online": 0, "waiting": 0})


def test_seeking_during_a_match_leads_back_to_it(owner, match):
    assert queue.join(owner.user.pk) == match.pk
    assert not QueueEntry.objects.exists()


def test_the_database_itself_allows_one_live_match(owner, outsider, match):
    with pytest.raises(IntegrityError):
        store.create(ROOM_MATCH, DUEL, [Seat(user=owner.user), Seat(user=outsider.user)])


def test_the_play_page_lists_random_matches_only(guest, match):
    assert match.pk in guest.get("/play/").text
    Game.objects.update(mode=ROOM_MATCH.name)
    assert match.pk not in guest.get("/play/").text
