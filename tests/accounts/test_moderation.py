import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from websockets.exceptions import ConnectionClosed

from accounts import moderation
from accounts.models import Report, User
from games.models import Game
from tests.accounts.steps import register, sign_in, signed_in_as
from tests.support.clients import Visitor
from tests.support.staff import act, admin_url, appoint, force_rename, listed


@pytest.fixture
def moderator(sign_up):
    return appoint(sign_up("moderator"), "Moderators")


def log():
    return [(entry.user.username, entry.get_change_message()) for entry in LogEntry.objects.order_by("pk")]


def test_a_moderator_finds_a_player_and_their_games(moderator, owner, outsider, match):
    outsider.start()
    assert listed(moderator, User, q="owner@") == [owner.user]
    assert listed(moderator, Game, seats__user=owner.user.pk) == listed(moderator, Game, q="owner") == [match]


def test_a_suspended_player_is_out_until_restored(moderator, owner, guest):
    assert "“owner”: Suspended." in act(moderator, "suspend", owner.user).text
    assert signed_in_as(owner) is None
    assert "This account is suspended" in sign_in(guest, "owner").text
    act(moderator, "restore", owner.user)
    assert "“owner”: Nothing to do." in act(moderator, "restore", owner.user).text
    sign_in(guest, "owner")
    assert signed_in_as(guest) == "owner"
    assert log() == [("moderator", "Suspended."), ("moderator", "Restored.")]


def test_a_suspended_players_sockets_close(connect, owner, match):
    lobby, table = connect("/ws/lobby/", owner), connect(f"/ws/games/{match.pk}/", owner)
    lobby.next("lobby")
    table.state()
    moderation.suspend(owner.user)
    for socket in (lobby, table):
        assert socket.error() == "sign_in_required"
        with pytest.raises(ConnectionClosed):
            socket.next("anything more")


def test_a_forced_rename_removes_the_name_at_once_and_for_good(moderator, owner):
    for _ in range(2):
        assert "Forced a rename" in force_rename(moderator, User.objects.get(pk=owner.user.pk)).text
    assert owner.get("/players/owner/").status_code == 404
    assert "Choose a new one" in owner.get("/").text
    assert "asked you not to use" in owner.post("/accounts/settings/", {"username": "0wner"}).text
    assert "Choose a new one" not in owner.post("/accounts/settings/", {"username": "polite"}, follow=True).text


def test_a_rename_forced_from_a_stale_list_spares_the_name_chosen_since(moderator, owner):
    assert f'name="name_of_{owner.user.pk}" value="owner"' in moderator.get(admin_url(User)).text
    owner.post("/accounts/settings/", {"username": "polite"})
    assert "“polite”: Left unchanged: your list did not show this name." in force_rename(moderator, owner.user).text
    assert (signed_in_as(owner), log()) == ("polite", [])


@pytest.mark.parametrize("action", ["suspend", "force_rename", "hide"])
def test_a_moderator_cannot_act_on_staff(moderator, staff, outsider, action):
    colleague = appoint(outsider, "Event managers")
    before = list(User.objects.order_by("pk").values())
    assert "have left your list: 3" in act(moderator, action, staff.user, colleague.user, moderator.user).text
    assert list(User.objects.order_by("pk").values()) == before


def test_a_superuser_can_suspend_staff_but_not_themselves(moderator, staff):
    act(staff, "suspend", staff.user, moderator.user)
    assert (signed_in_as(staff), signed_in_as(moderator)) == ("staff", None)


def test_the_queue_shows_open_reports_oldest_first(moderator, owner, friend):
    first, second = (Report.objects.create(sender=owner.user, receiver=friend.user, reason="name") for _ in range(2))
    assert listed(moderator, Report) == [first, second]
    act(moderator, "close", first)
    moderator.post(admin_url(Report, "change", second.pk), {"staff_note": "Fine", "closed": "on", "reason": "other"})
    assert listed(moderator, Report) == []
    assert [report.reason for report in listed(moderator, Report, status="closed")] == ["name", "name"]
    assert len(log()) == 2


def test_a_report_shows_and_is_found_by_the_name_that_was_reported(moderator, owner, friend):
    report = Report.objects.create(sender=friend.user, receiver=owner.user, reason="name")
    force_rename(moderator, owner.user)
    assert listed(moderator, Report, q="owner") == [report]
    assert "reported as “owner”" in moderator.get(admin_url(Report, "change", report.pk)).text


def test_the_overview_counts_what_is_waiting_for_this_member_of_staff(moderator, owner, outsider):
    for closed in (False, False, True):
        Report.objects.create(sender=owner.user, receiver=outsider.user, reason="name", closed=closed)
    assert "Reports: 2 open" in moderator.get("/admin/").text
    assert "Reports" not in appoint(outsider, "Event managers").get("/admin/").text


def test_an_address_that_a_superuser_sets_replaces_the_old_one(staff, owner, guest, mailbox):
    owner.user.confirm_address()
    form = {"username": "owner", "email": "New@example.com", "is_active": "on"}
    staff.post(admin_url(User, "change", owner.user.pk), form)
    assert "is not right" in sign_in(guest, "owner@example.com").text
    sign_in(guest, "new@example.com")
    assert signed_in_as(guest) == "owner"


@pytest.mark.parametrize("taken", [{"username": "fr1end"}, {"email": "Friend@example.com"}])
def test_a_superuser_is_told_when_a_name_or_address_is_taken(staff, owner, friend, taken):
    form = {"username": "owner", "email": "owner@example.com"} | taken
    assert staff.post(admin_url(User, "change", owner.user.pk), form).context["errors"]


def test_a_superuser_can_confirm_an_address_that_mail_does_not_reach(staff, guest, mailbox):
    register(Visitor())
    act(staff, "confirm_address", User.objects.get(username="sakura"))
    sign_in(guest, "sakura")
    assert signed_in_as(guest) == "sakura"


def test_a_superuser_appoints_a_moderator(staff, owner):
    form = {"username": "owner", "email": "owner@example.com", "is_active": "on", "is_staff": "on"}
    staff.post(admin_url(User, "change", owner.user.pk), form | {"groups": Group.objects.get(name="Moderators").pk})
    assert owner.get(admin_url(Report)).status_code == 200


def test_deleting_in_the_admin_is_the_same_as_the_players_own(staff, owner, friend, match):
    act(staff, "delete_selected", owner.user, post="yes")
    assert friend.see(match).json()["players"][0]["kind"] == "deleted"
    assert friend.see(match).json()["outcome"]
    assert LogEntry.objects.get().object_repr == "deleted player"
