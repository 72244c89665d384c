"""Limits that a request meets. Those of sockets are in test_socket_limits."""

import time

import pytest
from django.conf import settings

from hitblow_site.base.web import limits
from hitblow_site.base.web.refusals import Refusal
from tests.support.clients import Visitor, refusal
from tests.support.server import ROOT
from tests.support.waiting import until


@pytest.fixture
def allow(settings):
    def allow(name, count, seconds=600):
        settings.RATE_LIMITS = settings.RATE_LIMITS | {name: (count, seconds)}

    return allow


def new_game(visitor):
    return visitor.send("/api/games/", mode="solo")


def test_a_body_may_fill_the_limit_but_not_pass_it(guest):
    body = '{"mode": "solo"}'.ljust(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    assert guest.post("/api/games/", body, "application/json").status_code == 201
    response = guest.post("/api/games/", body + " ", "application/json")
    assert (response.status_code, refusal(response)) == (413, "too_large")


def test_a_large_form_gets_a_page_that_names_the_limit(guest):
    assert "the limit is 64 KB" in guest.post("/contact/", {"text": "x" * 70_000}).text


def test_too_many_requests_are_refused_without_a_query(owner, allow, django_assert_num_queries):
    allow("requests_by_player", 2)
    assert [owner.get("/api/lobby/").status_code for _ in range(2)] == [200, 200]
    with django_assert_num_queries(0):
        call, page = owner.get("/api/lobby/"), owner.get("/")
    assert (refusal(call), page.status_code) == ("rate_limited", 429)
    assert 300 < int(call["Retry-After"]) <= 600


@pytest.mark.parametrize(
    ("hours_later", "wait"), [(0, "24 hours"), (21.5, "3 hours"), (23.51, "30 minutes"), (23.99, "36 seconds")]
)
def test_a_refusal_says_how_much_of_the_window_is_left(monkeypatch, hours_later, wait):
    monkeypatch.setattr(time, "time", lambda: 0)
    for _ in range(5):
        limits.spend("renames", "someone")
    monkeypatch.setattr(time, "time", lambda: round(3600 * hours_later))
    with pytest.raises(Refusal) as refused:
        limits.spend("renames", "someone")
    assert refused.value.message.endswith(f"Try again in {wait}.")


def test_one_players_flood_does_not_use_up_the_classrooms_share(owner, outsider, allow):
    allow("requests_by_player", 2)
    allow("requests_by_address", 4)
    for _ in range(10):
        owner.get("/api/lobby/")
    assert outsider.get("/api/lobby/").status_code == 200


def test_requests_without_a_login_count_by_address(db, allow):
    allow("requests_by_address", 1)
    addresses = ["192.0.2.1", "192.0.2.1", "192.0.2.2"]
    assert [Visitor(REMOTE_ADDR=address).get("/terms/").status_code for address in addresses] == [200, 429, 200]


def test_an_ipv6_subscriber_is_one_address(db, allow):
    allow("requests_by_address", 1)
    addresses = ["2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"]
    statuses = [Visitor(REMOTE_ADDR=address).get("/terms/").status_code for address in addresses]
    assert statuses == [200, 429, 200, 200, 200]


def test_new_games_are_limited_per_guest(guest, allow):
    allow("games_by_player", 2)
    guest.start()  # which makes a guest of a visitor
    assert [new_game(guest).status_code for _ in range(3)] == [201, 201, 429]
    assert new_game(Visitor()).status_code == 201


def test_dropping_cookies_meets_the_limit_on_new_games_per_address(db, allow):
    allow("games_by_address", 2)
    assert [new_game(Visitor()).status_code for _ in range(3)] == [201, 201, 429]
    assert new_game(Visitor(REMOTE_ADDR="192.0.2.1")).status_code == 201


def test_the_form_for_a_new_game_is_under_the_same_limit(guest, allow):
    allow("games_by_address", 1)
    assert [guest.post("/games/new/", {"mode": "solo"}).status_code for _ in range(2)] == [302, 429]


def test_a_limit_lifts_when_its_window_ends(allow):
    def allowed():
        try:
            limits.spend("rooms", "someone")
        except Refusal:
            return False
        return True

    allow("rooms", 1, seconds=1)
    until(lambda: not allowed())
    until(allowed)


def test_limits_can_be_switched_off(guest, allow, settings):
    allow("games_by_address", 0)
    settings.RATE_LIMITS_ON = False
    assert new_game(guest).status_code == 201


def test_the_docs_state_every_rate_limit():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    units = {86400: "day", 3600: "h", 60: "min", 1: "s"}
    for name, (count, seconds) in settings.RATE_LIMITS.items():
        unit = next(unit for unit in units if seconds % unit == 0)
        assert f"| {count:,} in {seconds // unit} {units[unit]} | `{name}` |" in page
