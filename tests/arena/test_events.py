from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from arena.models import Award, Event, Total
from tests.arena.steps import HOUR, hold_event, total, win
from tests.support.staff import OpenForm, act, admin_url

FORM = {
    "name": "Weekend",
    "multiplier": 2,
    "lowest_level": 1,
    "highest_level": 10,
    "starts_at_0": "2020-01-01",
    "starts_at_1": "09:00",
    "ends_at_0": "2999-01-01",
    "ends_at_1": "09:00",
}


def standings(visitor, event):
    return [
        (row.user.username, row.value) for row in visitor.get(event.get_absolute_url()).context["standings"].page.rows
    ]


def test_the_start_is_inclusive_and_the_end_exclusive(db):
    event, instant = hold_event(2), timedelta(microseconds=1)
    moments = [event.starts_at - instant, event.starts_at, event.ends_at - instant, event.ends_at]
    assert [Event.objects.live(moment).exists() for moment in moments] == [False, True, True, False]


def test_the_multiplier_is_that_of_the_winning_guess_not_of_the_start(owner, friend):
    early = owner.start("arena", level=2)
    event = hold_event(3)
    late = friend.start("arena", level=2)
    owner.guess(early, early.answer)
    Event.objects.update(ends_at=event.starts_at + HOUR)
    friend.guess(late, late.answer)
    assert (total(owner), total(friend)) == (24, 8)


def test_of_overlapping_events_the_highest_that_covers_the_level_applies(owner):
    hold_event(2)
    hold_event(5, lowest_level=3, highest_level=4)
    hold_event(9, starts=HOUR, ends=2 * HOUR)
    assert [win(owner, level).award.multiplier for level in (2, 3, 4, 5)] == [2, 5, 5, 2]


def test_an_event_made_in_the_admin_pays_at_once_and_its_times_are_the_sites(manager, owner, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    assert "Times are in Asia/Tokyo" in manager.get(admin_url(Event, "add")).text
    manager.post(admin_url(Event, "add"), FORM)
    assert Event.objects.get().starts_at == datetime(2020, 1, 1, tzinfo=UTC)
    assert win(owner, 4).award.points == 128


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        ({"multiplier": 1}, "greater than or equal to 2"),
        ({"multiplier": 101}, "less than or equal to 100"),
        ({"multiplier": 2.5}, "Enter a whole number"),
        ({"ends_at_0": "2019-12-31"}, "The end must be after the start"),
        ({"ends_at_0": "2020-01-01"}, "The end must be after the start"),
        ({"ends_at_0": "soon"}, "Enter a valid date"),
        ({"lowest_level": 7, "highest_level": 6}, "cannot be below the lowest"),
    ],
)
def test_the_admin_refuses_a_mistake_with_its_reason(manager, mistake, reason):
    assert reason in manager.post(admin_url(Event, "add"), FORM | mistake).text
    assert not Event.objects.exists()


def test_the_admin_tells_upcoming_live_and_ended_apart(manager):
    events = {
        "upcoming": hold_event(2, HOUR, 2 * HOUR),
        "live": hold_event(2),
        "ended": hold_event(2, -2 * HOUR, -HOUR),
    }
    for status, event in events.items():
        page = manager.get(admin_url(Event), {"status": status})
        assert list(page.context["cl"].result_list) == [event]
        assert f'field-status">{status}<' in page.text


def test_end_now_ends_a_live_event_cancels_an_upcoming_one_and_leaves_a_past_one(manager, owner):
    live, upcoming, past = hold_event(2), hold_event(3, HOUR, 2 * HOUR), hold_event(4, -2 * HOUR, -HOUR)
    act(manager, "end_now", live, upcoming, past)
    assert [event.status for event in Event.objects.order_by("pk")] == ["ended", "cancelled", "ended"]
    assert Event.objects.get(pk=past.pk).ends_at == past.ends_at
    assert not Event.objects.live(upcoming.starts_at)
    assert win(owner, 2).award.points == 8
    assert upcoming.name not in owner.get("/arena/").text


def test_repeating_keeps_the_terms_and_the_wall_clock_and_makes_one_copy(manager, settings):
    settings.TIME_ZONE = "Europe/London"  # whose clocks go forward on 28 March 2100
    start = datetime(2100, 3, 26, 20, tzinfo=UTC)
    event = Event.objects.create(name="Fri", multiplier=3, lowest_level=5, starts_at=start, ends_at=start + HOUR)
    act(manager, "repeat_next_week", event)
    assert "copy exists already" in act(manager, "repeat_next_week", event).text
    copy = Event.objects.exclude(pk=event.pk).get()
    assert (copy.starts_at, copy.ends_at - copy.starts_at) == (datetime(2100, 4, 2, 19, tzinfo=UTC), HOUR)
    assert (copy.name, copy.multiplier, copy.levels) == ("Fri", 3, range(5, 11))


def test_an_edit_changes_no_award_until_they_are_repriced(manager, owner):
    event = hold_event(20)
    game = win(owner, 4)
    assert "use “Re-price its awards”" in manager.post(admin_url(Event, "change", event.pk), FORM, follow=True).text
    assert total(owner) == 1280
    act(manager, "reprice", event)
    assert (total(owner), standings(owner, event)) == (128, [("owner", 128)])
    assert owner.see(game).json()["outcome"]["points"] == 128
    assert "×2" in LogEntry.objects.latest("pk").get_change_message()


def test_deleting_an_event_keeps_its_awards(manager, owner):
    event = hold_event(2)
    win(owner, 4)
    assert "The standings go too" in act(manager, "delete_selected", event).text
    act(manager, "delete_selected", event, post="yes")
    assert Award.objects.values_list("multiplier", "event", "event_name").get() == (2, None, "Times 2")
    assert (total(owner), total(owner, Total.event_period(event.pk))) == (128, 0)


def test_the_banner_counts_down_at_home_in_the_arena_and_on_the_board(owner):
    event = hold_event(2)
    for path in ("/", "/arena/", owner.start("arena", level=4).get_absolute_url()):
        assert f'class="countdown" datetime="{event.ends_at.isoformat()}"' in owner.get(path).text


def test_an_upcoming_events_times_are_marked_for_the_readers_time_zone(guest):
    event = hold_event(2, HOUR, 2 * HOUR)
    assert f'class="local" datetime="{event.starts_at.isoformat()}"' in guest.get("/arena/").text


def test_an_events_standings_count_only_its_wins_and_outlast_it(manager, guest, owner, friend):
    win(owner, 10)
    event = hold_event(2)
    win(owner, 1)
    win(friend, 2)
    during = standings(guest, event)
    act(manager, "end_now", event)
    win(owner, 10)
    assert during == standings(guest, event) == [("friend", 16), ("owner", 2)]


def test_an_event_that_was_ended_early_repeats_at_its_planned_length(manager):
    event = hold_event(2, -timedelta(minutes=1), timedelta(days=3))
    page = OpenForm(manager, event)
    page.save(_action="end_now")
    page.save(_action="repeat_next_week", description="Saving leaves the plan alone")
    copy = Event.objects.latest("pk")
    assert (copy.starts_at - event.starts_at, copy.ends_at - event.ends_at) == (timedelta(weeks=1),) * 2


def test_an_end_that_staff_type_becomes_the_planned_one(manager):
    event = hold_event(2)
    act(manager, "end_now", event)
    OpenForm(manager, event).save(_action="repeat_next_week", ends_at_0="2999-01-01", ends_at_1="00:00")
    assert Event.objects.latest("pk").ends_at == datetime(2999, 1, 8, tzinfo=UTC)


def test_an_old_event_repeats_at_the_next_such_time_to_come(manager):
    event = hold_event(2, -timedelta(weeks=5) - HOUR, -timedelta(weeks=5) + HOUR)
    for _ in range(2):
        act(manager, "repeat_next_week", event)
    copy = Event.objects.exclude(pk=event.pk).get()
    assert (copy.status, copy.starts_at - event.starts_at) == ("upcoming", timedelta(weeks=6))


def test_a_copy_that_starts_in_the_hour_that_the_clocks_skip_keeps_its_length(manager, settings):
    settings.TIME_ZONE = "Europe/London"
    start = datetime(2100, 3, 21, 1, 30, tzinfo=UTC)
    event = Event.objects.create(name="Night", multiplier=2, starts_at=start, ends_at=start + HOUR / 2)
    act(manager, "repeat_next_week", event)
    copy = Event.objects.latest("pk")
    assert (copy.starts_at, copy.ends_at - copy.starts_at) == (start + timedelta(weeks=1), HOUR / 2)


def test_saving_a_new_event_twice_adds_one(manager):
    manager.post(admin_url(Event, "add"), FORM)
    assert "has been saved already" in manager.post(admin_url(Event, "add"), FORM).text
    assert Event.objects.count() == 1


@pytest.mark.parametrize("ends", [HOUR, -HOUR])
def test_an_event_that_has_begun_cannot_be_cancelled(manager, ends):
    event = hold_event(2, -2 * HOUR, ends)
    assert "cannot be cancelled" in OpenForm(manager, event).save(cancelled="on").text
    assert not Event.objects.get().cancelled


def test_a_cancelled_events_page_says_so_and_keeps_any_standings(manager, owner):
    upcoming, begun = hold_event(2, HOUR, 2 * HOUR), hold_event(3)
    OpenForm(manager, upcoming).save(cancelled="on")
    page = owner.get(upcoming.get_absolute_url()).text
    assert ("was cancelled" in page, "Standings" in page) == (True, False)
    win(owner, 2)
    Event.objects.update(cancelled=True)
    assert '<tr class="own"' in owner.get(begun.get_absolute_url()).text


def test_every_past_event_is_on_a_paged_list(guest):
    assert "No event has ended yet" in guest.get("/arena/events/").text
    events = [hold_event(2, -(ago + 1) * HOUR, -ago * HOUR) for ago in range(1, 28)]
    hold_event(2, -2 * HOUR, -HOUR, cancelled=True)
    pages = [guest.get("/arena/events/", {"page": number}) for number in (1, 2)]
    assert [event for page in pages for event in page.context["page"].rows] == events
    assert f'href="{events[-1].get_absolute_url()}" translate="no"' in pages[1].text
    assert all('href="/arena/events/"' in guest.get(path).text for path in ("/arena/", "/leaderboard/"))


def test_an_event_of_one_level_names_it_once(guest):
    event = hold_event(2, lowest_level=10)
    for path in ("/", event.get_absolute_url()):
        assert "· Level 10" in guest.get(path).text


def test_empty_standings_invite_a_player_only_while_they_can_join_them(owner):
    live, ended = hold_event(2), hold_event(2, -2 * HOUR, -HOUR)
    assert "You could be the first" in owner.get(live.get_absolute_url()).text
    assert "Nobody is in this event’s standings" in owner.get(ended.get_absolute_url()).text
    assert "Neither you nor your friends" in owner.get(live.get_absolute_url(), {"friends": 1}).text


def test_pages_with_prices_are_redrawn_when_the_next_event_starts_or_ends(owner):
    paths = ["/", "/arena/", "/arena/events/", "/leaderboard/", owner.start("arena", level=4).get_absolute_url()]
    assert "data-until" not in owner.get("/arena/").text
    upcoming = hold_event(2, 2 * HOUR, 3 * HOUR)
    for path in paths:
        assert f'data-until="{upcoming.starts_at.isoformat()}"' in owner.get(path).text
    live = hold_event(2)
    assert f'data-until="{live.ends_at.isoformat()}"' in owner.get("/arena/").text


def test_this_weeks_board_is_redrawn_on_monday(guest):
    ends = guest.get("/leaderboard/").context["week_ends"]
    assert Total.week_of(ends - timedelta(seconds=1)) == Total.week_of(timezone.now()) != Total.week_of(ends)
    assert f'data-until="{ends.isoformat()}"' in guest.get("/leaderboard/?board=week").text
