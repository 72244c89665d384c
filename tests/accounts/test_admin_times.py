"""The dates and times on the forms of events, announcements and tournaments."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from arena.models import Event
from arena.races.models import Tournament
from hitblow_site.pages.models import Bulletin
from tests.support.staff import OpenForm, admin_url

NEWS = {"name": "News", "multiplier": 2}


@pytest.fixture(autouse=True)
def late_in_tokyo(settings, monkeypatch):
    settings.TIME_ZONE = "Asia/Tokyo"
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 3, 1, 14, 20, 30, tzinfo=UTC))


def on_the_wall(moment):
    return f"{timezone.localtime(moment):%F %T}"


def test_a_new_one_needs_no_times_typed(staff):
    for model in (Bulletin, Event, Tournament):
        assert "was added successfully" in OpenForm(staff, model).save(**NEWS).text
    bulletin, event, tournament = (model.objects.get() for model in (Bulletin, Event, Tournament))
    assert [on_the_wall(each) for row in (bulletin, event) for each in (row.starts_at, row.ends_at)] == [
        *("2020-03-01 23:20:00", "2020-03-08 23:20:00"),
        *("2020-03-02 00:00:00", "2020-03-03 00:00:00"),
    ]
    assert on_the_wall(tournament.starts_at) == "2020-03-02 20:00:00"
    assert staff.get(admin_url(Event, "add"), {"starts_at": "soon"}).status_code == 200


@pytest.mark.parametrize("day", ["２０２０ー０３－０５", "2020/3/5", "2020. 3. 5.", "3/5/2020"])
def test_a_time_means_the_same_however_it_is_typed(staff, day):
    OpenForm(staff, Event).save(**NEWS, ends_at_0=day, ends_at_1="９：３０")
    OpenForm(staff, Tournament).save(**NEWS, day=day, time="９：３０")
    saved = Event.objects.get().ends_at, Tournament.objects.get().starts_at
    assert set(map(on_the_wall, saved)) == {"2020-03-05 09:30:00"}


@pytest.mark.parametrize("model", [Bulletin, Event])
def test_a_year_at_either_end_of_the_calendar_is_refused(staff, model):
    page = OpenForm(staff, model).save(**NEWS, starts_at_0="0001-01-01", starts_at_1="0:00", ends_at_0="9999-12-31")
    assert page.text.count("The year must be from 2000 to 2999.") == 2


def test_one_that_would_be_over_already_is_not_added_in_silence(staff):
    last_year = NEWS | {"starts_at_0": "2019-03-02", "ends_at_0": "2019-03-03"}
    assert "The end has passed" in OpenForm(staff, Bulletin).save(**last_year).text
    assert "is over already" in OpenForm(staff, Event).save(**last_year).text
    assert "is over already" not in OpenForm(staff, Event).save(**NEWS).text
    assert (Bulletin.objects.count(), Event.objects.count()) == (0, 2)
