from io import StringIO

import pytest
from django.core.management import call_command

from arena import awards
from arena.models import Award, Event, Total
from tests.arena.steps import HOUR, hold_event, tallies, total, win
from tests.support.staff import OpenForm, act, appoint


@pytest.fixture(autouse=True)
def totals_equal_a_rebuild(db):
    yield
    running = tallies()
    call_command("rebuild_totals", stdout=StringIO())
    assert tallies() == running


def correct(visitor, event, **edits):
    """Types `edits` on the event's page, and presses Re-price without saving."""
    return OpenForm(visitor, event).save(_action="reprice", **edits).text


def prices():
    return list(Award.objects.order_by("pk").values_list("points", "event_name"))


def test_the_button_saves_the_typed_multiplier_first(manager, owner):
    event = hold_event(30)
    win(owner, 2)
    page = correct(manager, event, multiplier=3)
    assert ("Your edits were saved" in page, "Re-priced 1 award," in page, total(owner)) == (True, True, 24)
    assert "Nothing to do" in correct(manager, event)


def test_the_button_does_nothing_while_the_form_has_a_mistake(manager, owner):
    event = hold_event(30)
    win(owner, 2)
    Event.objects.update(multiplier=3)
    assert "less than or equal to 100" in correct(manager, event, multiplier=300)
    assert total(owner) == 240


def test_corrected_levels_take_wins_out_and_bring_wins_in(manager, owner):
    event = hold_event(3, lowest_level=4, highest_level=6)
    games = [win(owner, level) for level in (3, 4, 6)]
    correct(manager, event, lowest_level=3, highest_level=5)
    assert prices() == [(81, "Times 3"), (192, "Times 3"), (216, "")]
    assert (total(owner), total(owner, Total.event_period(event.pk))) == (489, 273)
    assert owner.see(games[2]).json()["outcome"]["multiplier"] == 1


def test_corrected_times_take_wins_out_and_bring_wins_in(manager, owner):
    event = hold_event(2, -3 * HOUR, -2 * HOUR)
    win(owner, 2)
    assert "earlier price: 1" in OpenForm(manager, event).save(ends_at_0="2999-01-01").text
    correct(manager, event)
    assert prices() == [(16, "Times 2")]
    correct(manager, event, starts_at_0="2998-01-01")
    assert prices() == [(8, "")]


def test_a_win_moves_to_and_from_an_event_that_overlapped_at_its_moment(manager, owner):
    mistyped, other = hold_event(30), hold_event(5)
    win(owner, 6)
    act(manager, "end_now", other)
    win(owner, 6)
    correct(manager, mistyped, multiplier=3)
    assert prices() == [(1080, "Times 5"), (648, "Times 30")]
    assert total(owner, Total.event_period(other.pk)) == 1080
    correct(manager, mistyped, multiplier=6)
    assert prices() == [(1296, "Times 30")] * 2


def test_a_voided_win_is_priced_again_and_stays_void(manager, owner):
    event = hold_event(30)
    award = win(owner, 2).award
    awards.void(award)
    correct(manager, event, multiplier=3)
    assert total(owner) == 0
    awards.restore(award)
    assert total(owner) == 24


def test_the_points_of_a_deleted_event_stay_unless_this_one_pays_more(manager, owner):
    event, deleted = hold_event(2), hold_event(5)
    win(owner, 2)
    deleted.delete()
    correct(manager, event, multiplier=3)
    assert total(owner) == 40
    correct(manager, event, multiplier=6)
    assert total(owner) == 48


def test_staffs_awards_fall_with_everyones_but_rise_only_for_another_superuser(manager, staff, owner, outsider):
    players = [owner, manager, appoint(outsider, "Moderators"), staff]
    event = hold_event(30)
    for player in players:
        win(player, 1)
    correct(manager, event, multiplier=3)
    assert list(map(total, players)) == [3, 3, 3, 3]
    assert "would rise (3) need a superuser" in correct(manager, event, multiplier=9)
    assert list(map(total, players)) == [9, 3, 3, 3]
    assert "Left unchanged: staff’s own" in correct(manager, event)
    correct(staff, event)
    assert list(map(total, players)) == [9, 9, 9, 3]
