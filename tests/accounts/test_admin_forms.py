"""A form that was left open never undoes what someone else has saved meanwhile."""

import pytest
from django.contrib.admin.models import LogEntry

from accounts.models import Report, User
from arena.models import Event, Flag
from tests.arena.steps import hold_event
from tests.support.staff import OpenForm, act, appoint, force_rename


def test_saving_an_open_form_keeps_an_end_made_meanwhile(staff):
    event = hold_event(2, description="Two\r\nlines")
    page = OpenForm(staff, event)
    act(staff, "end_now", event)
    ended_at = Event.objects.get().ends_at
    assert "kept that way: Ends at." in page.save(name="Renamed").text
    assert Event.objects.values_list("name", "ends_at").get() == ("Renamed", ended_at)
    assert LogEntry.objects.latest("pk").get_change_message() == "Changed Name."


def test_two_edits_of_one_field_ask_the_later_editor_and_lose_nothing_typed(staff):
    event = hold_event(2)
    page = OpenForm(staff, event)
    OpenForm(staff, event).save(multiplier=3, lowest_level=4)
    assert "Changed to “3” since you opened" in page.save(multiplier=5, name="Mine").text
    assert Event.objects.values_list("multiplier", "name").get() == (3, "Times 2")
    page.save()
    assert Event.objects.values_list("multiplier", "name", "lowest_level").get() == (5, "Mine", 4)


def test_two_edits_that_clash_only_together_are_refused(staff):
    event = hold_event(2)
    page = OpenForm(staff, event)
    OpenForm(staff, event).save(lowest_level=7)
    assert "cannot be below the lowest" in page.save(highest_level=5).text


def test_an_open_user_form_keeps_a_suspension_a_rename_a_new_address_and_a_dismissal(staff, owner):
    page = OpenForm(staff, appoint(owner, "Moderators").user)
    act(staff, "suspend", owner.user)
    force_rename(staff, owner.user)
    owner.user.groups.clear()
    User.objects.filter(pk=owner.user.pk).update(email="new@example.com", is_staff=False)
    page.save(hidden_from_boards="on")
    user = User.objects.get(pk=owner.user.pk)
    assert (user.hidden_from_boards, user.is_active, user.is_staff, user.groups.count()) == (True, False, False, 0)
    assert (user.username[:7], user.email, user.emailaddress_set.count()) == ("player-", "new@example.com", 0)


@pytest.mark.parametrize("model", [Report, Flag])
def test_a_note_does_not_reopen_a_case_or_replace_another_note_unasked(staff, owner, friend, model):
    about = {"sender": friend.user, "receiver": owner.user} if model is Report else {"user": owner.user}
    case = model.objects.create(**about)
    first, second = OpenForm(staff, case), OpenForm(staff, case)
    act(staff, "close", case)
    first.save(staff_note="Warned")
    assert "Changed to “Warned”" in second.save(staff_note="Fine").text
    assert model.objects.values_list("closed", "staff_note").get() == (True, "Warned")


@pytest.mark.parametrize("junk", ["", "[1]", "7", '{"name": []}'])
def test_a_form_that_garbles_what_it_showed_is_no_server_error(staff, junk):
    assert OpenForm(staff, hold_event(2)).save(_shown=junk, name="New").status_code == 200
