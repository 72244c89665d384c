"""Scheduling tournaments in the admin."""

from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.utils import timezone

from arena.races import tournaments
from arena.races.models import Edition, Race, Repeat, Tournament
from hitblow_site.base.background.heartbeat import site_resumed
from tests.arena.races.steps import ago, start_in, tournament
from tests.support.staff import OpenForm, act, admin_url, appoint

DAY = timedelta(days=1)


@pytest.fixture
def manager(outsider):
    return appoint(outsider, "Event managers")


def coming():
    return list(Race.objects.filter(over=False, starts_at__gt=timezone.now()))


def told(visitor):
    return [notice["kind"] for notice in visitor.get("/api/lobby/").json()["notices"]]


def test_a_manager_adds_one_tournament_however_often_they_save_and_none_in_the_past(manager):
    def add(days):
        day = timezone.localdate() + days * DAY
        form = {"name": "Cup", "kind": "digits-3", "minutes": 3, "day": day, "time": "20:00", "repeat": 7}
        return manager.post(admin_url(Tournament, "add"), form, follow=True).text

    assert "must be in the future" in add(-1)
    add(2)
    assert "saved already" in add(2)
    [race] = coming()
    assert (race.title, race.kind, timezone.localtime(race.starts_at).time()) == ("Cup", "digits-3", time(20))


def test_a_series_keeps_its_wall_clock_time_across_a_skipped_hour_and_skips_what_downtime_missed(
    db, settings, monkeypatch
):
    def next_start(*now):
        monkeypatch.setattr(timezone, "now", lambda: datetime(*now, tzinfo=UTC))
        tournaments.schedule_series()
        tournaments.schedule(stale)  # as a second process would
        [race] = coming()
        return f"{timezone.localtime(race.starts_at):%m-%d %H:%M %Z}"

    settings.TIME_ZONE = "America/New_York"
    stale = Tournament.objects.create(name="Night", day=date(2027, 3, 13), time=time(2, 30), repeat=Repeat.DAILY)
    starts = [next_start(2027, 3, day, 12) for day in (12, 13, 14, 30)]
    assert starts == ["03-13 02:30 EST", "03-14 03:30 EDT", "03-15 02:30 EDT", "03-31 02:30 EDT"]
    assert Race.objects.count() == 4


def test_an_edit_moves_the_next_edition_with_its_entrants_and_tells_them_only_of_new_terms(manager, owner):
    race = tournament(owner, repeat=Repeat.DAILY)
    form = OpenForm(manager, race.tournament)
    form.save(name="Renamed", _continue=1)
    assert told(owner) == []
    form.save(time="21:00", minutes=20)
    [moved] = coming()
    assert (moved, moved.title, moved.entrants.count()) == (race, "Renamed", 1)
    assert moved.ends_at == race.starts_at + timedelta(minutes=80)
    assert told(owner) == ["tournament_changed"]
    start_in(moved, 40)
    assert "within a minute" in OpenForm(manager, race.tournament).save(kind="repeats").text


def test_changing_a_series_to_once_makes_the_next_edition_the_last(manager):
    race = tournament(repeat=Repeat.WEEKLY)
    OpenForm(manager, race.tournament).save(repeat=0)
    assert coming() == [race]
    start_in(race, -1)
    tournaments.schedule_series()
    assert coming() == []


def test_calling_off_an_edition_twice_skips_one_and_cancelling_ends_the_series(manager, owner, friend):
    race = tournament(owner, repeat=Repeat.DAILY)
    for _ in range(2):
        act(manager, "call_off", Edition.objects.get(pk=race.pk))
    [following] = coming()
    assert timezone.localdate(following.starts_at) == timezone.localdate(race.starts_at) + DAY
    assert "called off" in owner.get(race.get_absolute_url()).text
    owner.send(f"/api/races/{following.pk}/join/")
    act(manager, "cancel", race.tournament)
    tournaments.schedule_series()
    assert (coming(), told(owner), told(friend)) == ([], ["tournament_called_off"] * 2, [])


@pytest.mark.parametrize("fate", [lambda race: tournaments.cancel(race.tournament), lambda race: start_in(race, -1)])
def test_a_stale_form_revives_nothing(manager, fate):
    race = tournament()
    forms = [OpenForm(manager, race.tournament) for _ in range(2)]
    fate(race)
    forms[0].save(name="Renamed")
    assert "only its name and description" in forms[1].save(repeat=1).text
    tournaments.schedule_series()
    assert (coming(), Tournament.objects.get().name) == ([], "Renamed")


def test_a_manager_cannot_end_an_edition_that_they_are_racing_in(manager):
    own, other = tournament(manager), tournament(name="Other")
    start_in(own, -1), start_in(other, -1)
    assert "you are racing in it" in act(manager, "end_now", *Edition.objects.all()).text
    assert list(Race.objects.filter(over=True)) == [other]


def test_an_outage_gives_an_edition_its_time_back_unless_it_covered_all_of_it(owner):
    missed, cut = tournament(owner), tournament(name="Cut")
    start_in(missed, -600), start_in(cut, -60)
    site_resumed.send(None, since=ago(700))
    missed.refresh_from_db(), cut.refresh_from_db()
    assert (missed.over, missed.starts_at, told(owner)) == (True, None, ["tournament_called_off"])
    assert cut.ends_at - cut.starts_at >= timedelta(minutes=6)
