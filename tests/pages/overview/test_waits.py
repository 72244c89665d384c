from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Connection
from games.matches import queue
from games.matches.models import QueueEntry
from games.matches.modes import ROOM_MATCH
from games.matches.seating import seat_players
from hitblow_site.pages.overview import totals, waits
from tests.games.matches.test_queue import seek
from tests.pages.overview.steps import stored


def test_a_batch_of_pairs_adds_its_waits_in_one_statement(sign_up):
    seek(*(players := [sign_up(f"player{number}") for number in range(4)]))
    for visitor, seconds in zip(players, (60, 61, 120, 900), strict=True):
        QueueEntry.objects.filter(user=visitor.user).update(since=timezone.now() - timedelta(seconds=seconds))
    with CaptureQueriesContext(connection) as queries:
        queue.pair_all()
    assert sum("overview_" in query["sql"] for query in queries) == 1
    assert [*stored().values()] == [{"waited: 60": 2, "waited: 120": 1, "waited: 300": 1}]


def test_cancelling_and_going_away_give_up_once_and_taking_a_room_does_not(at, owner, friend, outsider, sign_up):
    at(1)
    seek(owner, friend, outsider, sign_up("away"))
    seat_players(ROOM_MATCH, owner.user.pk, friend.user.pk)
    for _tap in range(2):
        queue.leave(outsider.user.pk)
    assert stored() == {1: {"gave up": 1}}
    Connection.objects.all().delete()
    QueueEntry.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    for _tick in range(2):
        queue.keep_entries_alive()
    assert stored() == {1: {"gave up": 2}}


@pytest.mark.parametrize(
    ("seconds", "median"),
    [
        ([], "None"),
        ([-0.1, 1.9, 500], "under 2 s"),
        ([1, 5, 400], "5–10 s"),
        ([3, 3, 50, 50], "2–5 s"),
        ([1, 300, 9000], "over 300 s"),
    ],
)
def test_the_median_is_the_range_of_the_middle_wait(db, seconds, median):
    waits.record(today := timezone.localdate(), [timedelta(seconds=each) for each in seconds], given_up=9)
    assert str(waits.median(Counter(totals.since(today)[today]))) == median
