"""Announcements on the home page."""

import re
from datetime import timedelta

import pytest
from django.conf import settings as site
from django.utils import timezone

from accounts.closing import close_account
from hitblow_site.pages.models import Bulletin, Dismissals
from tests.arena.steps import HOUR
from tests.support.clients import PASSWORD, Visitor
from tests.support.staff import OpenForm, act, admin_url, appoint

FORM = {"name": "News", "starts_at_0": "2020-01-01", "starts_at_1": "9:00", "ends_at_0": "2999-01-01"}
FORM["ends_at_1"] = "9:00"


@pytest.fixture(autouse=True)
def nothing_kept(settings):
    settings.BULLETINS_KEPT = timedelta()


@pytest.fixture
def manager(sign_up):
    return appoint(sign_up("manager"), "Event managers")


def post(name="News", starts=-HOUR, ends=HOUR, **fields):
    """`starts` and `ends` count from now."""
    now = timezone.now()
    return Bulletin.objects.create(name=name, starts_at=now + starts, ends_at=now + ends, **fields)


def shown(visitor, path="/"):
    return [int(found) for found in re.findall(r'id="bulletin-(\d+)"', visitor.get(path).text)]


def dismiss(visitor, bulletin):
    assert visitor.post(f"/announcements/{bulletin.pk}/dismiss/")["Location"] == "/"


def test_it_shows_at_home_alone_from_its_start_to_its_end_and_the_page_knows_both(guest, manager):
    live, upcoming, _past = post(), post(starts=HOUR, ends=2 * HOUR), post(starts=-2 * HOUR, ends=-HOUR)
    assert shown(guest) == [live.pk]
    assert [shown(guest, path) for path in (guest.start().get_absolute_url(), "/daily/", "/arena/")] == [[]] * 3
    assert all(f'data-until="{each.isoformat()}"' in guest.get("/").text for each in (live.ends_at, upcoming.starts_at))
    assert "delete it instead" in act(manager, "end_now", live, upcoming).text
    assert shown(guest) == []


def test_a_visitor_dismisses_one_without_a_session_and_no_edit_brings_it_back(guest, manager):
    older, newer = post(), post()
    assert shown(guest) == [newer.pk, older.pk]
    guest.cookies["dismissed"] = "junk." + "9" * 99
    for _ in range(2):
        dismiss(guest, newer)
    assert (shown(guest), site.SESSION_COOKIE_NAME in guest.cookies) == ([older.pk], False)
    act(manager, "end_now", newer)
    dismiss(guest, older)
    OpenForm(manager, newer).save(name="Changed", ends_at_0="2999-01-01")
    assert (shown(guest), shown(Visitor())) == ([], [newer.pk, older.pk])
    act(manager, "delete_selected", older, post="yes")
    dismiss(guest, older)


def test_dismissals_follow_an_account_and_are_exported_and_erased_with_it(guest, owner, outsider):
    first, second, third = post("First"), post("Second"), post()
    dismiss(owner, first)
    dismiss(guest, second)
    guest.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    assert [shown(each) for each in (guest, Visitor(owner.user))] == [[third.pk]] * 2
    assert (len(shown(outsider)), "dismissed" in owner.cookies) == (3, False)
    exported = owner.get("/accounts/export/").json()["announcements_dismissed"]
    assert [each["name"] for each in exported] == ["First", "Second"]
    close_account(owner.user)
    assert not Dismissals.objects.exists()


def test_they_cost_home_no_query_and_an_edit_shows_at_once(
    owner, settings, monkeypatch, django_assert_num_queries, django_capture_on_commit_callbacks
):
    settings.BULLETINS_KEPT = HOUR
    monkeypatch.setattr("hitblow_site.pages.home.lines.CROWD_SECONDS", 3600)
    monkeypatch.setattr("hitblow_site.pages.home.markup.TOURNAMENTS_SECONDS", 3600)
    assert shown(owner) == []
    with django_capture_on_commit_callbacks(execute=True):
        bulletins = [post() for _ in range(5)]
    dismiss(owner, bulletins[0])
    assert "2 more announcements" in owner.get("/").text
    with django_assert_num_queries(7):
        assert len(shown(owner)) == 4


def test_a_link_is_a_web_address_or_a_path_on_this_site(manager, guest):
    add = admin_url(Bulletin, "add")
    for link in ["javascript:alert(1)", "//a.example", "/\\a.example", "/\t/a.example", "ftp://a.example", "arena/"]:
        assert "or a path on this site, such as" in manager.post(add, FORM | {"link": link}).text, link
    for number, link in enumerate(["/", "/arena/?a=1#b", "https://a.example/お知らせ"]):
        manager.post(add, FORM | {"link": link, "name": number})
        assert f'<a href="{link}">{number}</a>' in guest.get("/").text
    assert "has been saved already" in manager.post(add, FORM | {"name": 0}).text
    assert "The end must be after the start" in manager.post(add, FORM | {"starts_at_0": "2999-01-02"}).text
