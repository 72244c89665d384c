"""Real threads on real connections, as several processes would be."""

from functools import partial

import pytest

from accounts.players import Player
from arena.races import clock, news, sprints, tournaments
from arena.races.models import Race, Repeat
from games.matches.models import Notice
from tests.arena.races.steps import pass_time, solve, start_in, tournament
from tests.support.waiting import race

pytestmark = pytest.mark.django_db(transaction=True)


def test_taps_at_once_get_one_sprint(owner):
    for player in (Player(owner.user.pk), Player(guest="token")):
        assert len(set(race(*[partial(sprints.start, player)] * 4))) == 1
    assert Race.objects.count() == 2


def test_processes_at_once_call_end_and_follow_an_edition_once(owner):
    start_in(edition := tournament(owner, repeat=Repeat.DAILY), -1)
    assert race(*[news.call_entrants, tournaments.schedule_series] * 3) == [None] * 6
    assert (Notice.objects.count(), Race.objects.count()) == (1, 2)
    solve(owner, edition)
    pass_time(edition, 300)
    assert sorted(race(*(partial(clock.end, Race.objects.get(pk=edition.pk)) for _ in range(3)))) == [
        False,
        False,
        True,
    ]
    assert edition.entrants.get().trophy == 1
