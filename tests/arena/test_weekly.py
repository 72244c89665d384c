"""Events that repeat weekly. `at` sets the clock, since weeks must go by."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.utils import timezone

from arena import weekly
from arena.models import Event, Series
from tests.arena.steps import HOUR, hold_event, win
from tests.arena.test_events import FORM, standings
from tests.support.staff import OpenForm, act, admin_url
from tests.support.waiting import race

WEEK = timedelta(weeks=1)


@pytest.fixture
def at(monkeypatch):
    def at(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)
        weekly.keep_all_ahead()

    return at


def weeks():
    return list(Event.objects.order_by("starts_at"))


def begin(**fields):
    """A live week, and the next."""
    weekly.repeat_weekly(hold_event(2, **fields))
    return weeks()


def test_the_form_begins_a_series_whose_weeks_are_listed_ahead_and_have_their_own_standings(manager, owner, at):
    start = timezone.localtime() - HOUR
    times = {"starts_at": start, "ends_at": start + 2 * HOUR}
    form = {f"{name}_{n}": f"{when:{part}}" for name, when in times.items() for n, part in enumerate(["%F", "%T"])}
    page = manager.post(admin_url(Event, "add"), FORM | form | {"weekly": "on", "name_ja": "週末"}, follow=True)
    assert "until it is stopped. The next week starts on" in page.text
    first, second = weeks()
    assert (second.starts_at - first.starts_at, second.translations) == (WEEK, {"ja": {"name": "週末"}})
    for path in ("/arena/", first.get_absolute_url()):
        assert f'href="{second.get_absolute_url()}"' in owner.get(path).text
    win(owner, 1)
    at(second.starts_at)
    win(owner, 2)
    assert [standings(owner, week) for week in weeks()] == [[("owner", 2)], [("owner", 16)], []]


@pytest.mark.parametrize(
    ("start", "hours", "starts", "ends"),
    [
        (datetime(2100, 3, 19, 20, tzinfo=UTC), 72, [time(20)] * 4, [time(20)] * 4),
        (datetime(2100, 10, 22, 19, tzinfo=UTC), 72, [time(20)] * 4, [time(20)] * 4),
        # The clocks skip 01:30 on 28 March.
        (
            datetime(2100, 3, 21, 1, 30, tzinfo=UTC),
            4,
            [time(1, 30), time(2, 30), *[time(1, 30)] * 2],
            [time(5, 30)] * 4,
        ),
    ],
)
def test_weeks_keep_the_wall_clock_across_daylight_saving(db, settings, at, start, hours, starts, ends):
    settings.TIME_ZONE = "Europe/London"
    weekly.repeat_weekly(Event.objects.create(name="E", multiplier=2, starts_at=start, ends_at=start + hours * HOUR))
    for _ in range(3):
        at(weeks()[-1].starts_at)
    assert [timezone.localtime(week.starts_at).time() for week in weeks()] == starts
    assert [timezone.localtime(week.ends_at).time() for week in weeks()] == ends


def test_weeks_that_went_by_in_an_outage_are_never_made(db, at):
    first, second = begin()
    at(first.ends_at + 5 * WEEK)
    assert [week.starts_at for week in weeks()] == [first.starts_at, second.starts_at, first.starts_at + 6 * WEEK]


@pytest.mark.django_db(transaction=True)
def test_processes_at_once_make_one_week(at):
    _first, second = begin()
    Series.objects.update(day=Series.objects.get().day - WEEK)
    Event.objects.filter(pk=second.pk).update(starts_at=second.starts_at - WEEK)
    race(*[weekly.keep_all_ahead] * 4)
    assert Event.objects.upcoming(timezone.now()).count() == 1


def test_ending_or_cancelling_one_week_leaves_the_series_at_its_planned_length(manager):
    first, second = begin()
    assert "Ended early. It still repeats weekly" in act(manager, "end_now", first).text
    assert "Cancelled. It still repeats weekly" in act(manager, "end_now", second).text
    assert "Nothing to do" in act(manager, "end_now", second).text
    assert "Only this week is cancelled" in OpenForm(manager, weeks()[2]).save(cancelled="on").text
    assert [week.status for week in weeks()] == ["ended", "cancelled", "cancelled", "upcoming"]
    assert weeks()[-1].ends_at == first.ends_at + 3 * WEEK


def test_later_weeks_take_after_an_edit_of_the_next_and_of_no_other(manager, at):
    first, second = begin()
    assert "Only this week was changed" in OpenForm(manager, first).save(multiplier=9).text
    day = f"{second.starts_at + 24 * HOUR:%F}"
    moved = {"starts_at_0": day, "starts_at_1": "18:00", "ends_at_0": day, "ends_at_1": "21:00"}
    assert "Later weeks will be like this one" in OpenForm(manager, second).save(multiplier=3, **moved).text
    second.refresh_from_db()
    at(second.starts_at)
    assert [week.multiplier for week in weeks()] == [9, 3, 3]
    assert (weeks()[2].starts_at, weeks()[2].ends_at) == (second.starts_at + WEEK, second.ends_at + WEEK)


def test_stopping_makes_a_week_the_last_and_no_stale_page_brings_the_series_back(manager, at):
    before = OpenForm(manager, hold_event(2))
    OpenForm(manager, weeks()[0]).save(_action="repeat_weekly")
    first, second = weeks()
    during = OpenForm(manager, second)
    assert "Stopped repeating, and cancelled the week from" in act(manager, "stop_repeating", first).text
    assert "Nothing to do" in act(manager, "stop_repeating", first).text
    assert "its series was stopped" in before.save(_action="repeat_weekly", weekly="on").text
    during.save(name="Renamed")
    assert [week.status for week in weeks()] == ["live", "cancelled"]
    at(first.starts_at + 3 * WEEK)
    assert weeks() == [first, second]


@pytest.mark.parametrize(("action", "left"), [("stop_repeating", 2), ("delete_selected", 1)])
def test_the_next_week_can_be_the_last_and_deleting_it_stops_the_series(manager, at, action, left):
    _first, second = begin()
    assert "will stop repeating" in act(manager, "delete_selected", second).text
    act(manager, action, second, post="yes")
    at(second.starts_at + HOUR)
    assert [week.cancelled for week in weeks()] == [False] * left


def test_no_week_is_made_twice_or_overlaps_the_next(manager):
    act(manager, "repeat_next_week", first := hold_event(2))
    copy = weeks()[1]
    assert "repeats at this time already" in act(manager, "repeat_weekly", first, copy).text
    assert "Nothing to do" in act(manager, "repeat_weekly", copy).text
    assert "repeats weekly by itself" in act(manager, "repeat_next_week", copy).text
    assert "over a week" in OpenForm(manager, copy).save(ends_at_0="2999-01-01").text
    assert "over a week" in manager.post(admin_url(Event, "add"), FORM | {"weekly": "on"}).text
    assert weeks() == [first, copy]


def test_a_copy_that_staff_have_made_becomes_the_next_week(manager):
    for action in ("repeat_next_week", "repeat_weekly"):
        act(manager, action, Event.objects.first() or hold_event(2))
    assert [week.is_weekly for week in weeks()] == [True, True]
