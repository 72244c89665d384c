"""Games and sign-ups reach the daily totals once each, on the site's days."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connections
from django.db.models import F
from django.utils import timezone

from accounts.closing import close_account
from accounts.models import User
from games.jobs import forget_old_guests
from games.models import Game, Seat
from hitblow_site.pages.overview import counting
from hitblow_site.pages.overview.models import Bookmark
from tests.accounts.steps import register, sign_in
from tests.pages.overview.steps import counted, joined_now, play, stored
from tests.support.clients import Visitor
from tests.support.server import Server
from tests.support.waiting import until


@pytest.mark.parametrize("pace", ["as they come", "after days of downtime", "a seat at a time"])
def test_players_games_and_returns_fall_on_the_sites_days(at, owner, guest, pace):
    at(1, 0, 0)
    joined_now(owner)
    counted()
    other = Visitor()
    for when, visitor, mode in [
        ((1, 0, 1), owner, "solo"),
        ((1, 12, 0), owner, "cpu"),
        ((1, 13, 0), other, "solo"),
        ((1, 23, 59), guest, "solo"),
        ((2, 0, 0), guest, "daily"),
        ((2, 9, 0), guest, "solo"),
        ((3, 9, 0), other, "solo"),
        ((8, 9, 0), owner, "solo"),
        ((8, 10, 0), owner, "solo"),
    ]:
        at(*when)
        play(visitor, mode)
        if pace == "as they come":
            counted()
    newcomers = {"newcomers": 3, "back after a day": 1, "back after a week": 1}
    expected = {
        1: {"accounts": 1, "guests": 2, "sign-ups": 1, "games: solo": 3, "games: cpu": 1, **newcomers},
        2: {"guests": 1, "games: daily": 1, "games: solo": 1},
        3: {"guests": 1, "games: solo": 1},
        8: {"accounts": 1, "games: solo": 2},
    }
    assert counted(1 if pace == "a seat at a time" else 1000) == expected
    assert counted() == expected


def test_a_match_is_one_game_and_two_players_and_outlives_them_all(match, owner, friend, guest, settings):
    play(guest)
    before = counted()
    assert [*before.values()] == [
        {"accounts": 2, "guests": 1, "newcomers": 3, "sign-ups": 2, "games: random": 1, "games: solo": 1}
    ]
    settings.GUEST_RETENTION = timedelta(0)
    forget_old_guests()
    for visitor in (owner, friend):
        close_account(visitor.user)
    assert not Seat.objects.exclude(user=None, guest="")
    assert counted() == before


@pytest.mark.parametrize("counted_first", [True, False])
def test_a_guest_who_signs_up_is_one_player_who_came_back(at, guest, counted_first):
    for day in (1, 2):
        at(day)
        play(guest)
        if counted_first:
            counted()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(User._meta.get_field("date_joined").__dict__, "_get_default", timezone.now)
        register(guest)
    play(guest)
    assert counted() == {
        1: {"guests": 1, "newcomers": 1, "back after a day": 1, "games: solo": 1},
        2: {"accounts": 1, "sign-ups": 1, "games: solo": 2},
    }


def test_a_player_who_plays_before_signing_in_is_not_a_newcomer_who_left(at, owner, guest):
    at(1)
    joined_now(owner)
    for day, visitor in [(1, owner), (2, guest), (3, owner), (3, guest)]:
        at(day)
        play(visitor)
    assert counted()[2] == {"guests": 1, "newcomers": 1, "back after a day": 1, "games: solo": 1}
    sign_in(guest, "owner")
    assert counted() == {
        1: {"accounts": 1, "sign-ups": 1, "newcomers": 1, "back after a day": 1, "games: solo": 1},
        2: {"accounts": 1, "games: solo": 1},
        3: {"accounts": 1, "games: solo": 2},
    }


def test_an_upgraded_site_reads_only_its_last_30_days_and_knows_its_regulars(at, owner, guest):
    at(1, month=1)
    joined_now(owner)
    for _ in range(3):
        play(owner)
    at(1, 23, 59)
    too_old = play(guest)
    at(2, 0, 0)
    play(owner)
    at(20)
    play(guest)
    at(31)
    assert counting.step(timezone.now(), window=1)
    assert Bookmark.objects.get().seat == too_old.seats.get().pk + 1
    assert counted() == {2: {"accounts": 1, "games: solo": 1}, 20: {"guests": 1, "games: solo": 1}}


def test_it_waits_at_a_game_that_is_too_new_and_passes_none(at, guest):
    at(1, 12, 5)
    play(guest)
    at(1, 12, 0)
    play(guest)
    assert counted() == {}
    at(1, 12, 5)
    assert counted()[1]["games: solo"] == 2


def test_ids_that_a_restored_database_gives_out_again_are_counted(at, guest):
    at(1)
    play(guest)
    counted()
    Bookmark.objects.update(seat=F("seat") + 50)
    counted()
    play(guest)
    assert counted()[1]["games: solo"] == 2


def test_several_processes_count_each_game_once(transactional_db, at):
    at(1)
    for _ in range(12):
        play(Visitor())

    def count(_number):
        with closing(connections["default"]):
            counted(window=2)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(count, range(4)))
    assert stored() == {1: {"guests": 12, "newcomers": 12, "games: solo": 12}}


def test_only_guests_who_have_just_begun_a_game_are_recent(at, owner, guest):
    at(1, 11, 49)
    play(Visitor())
    at(1, 11, 55)
    for visitor in (guest, guest, owner):
        play(visitor)
    at(1, 12, 0)
    counted()
    counting.note_recent_guests()
    assert Bookmark.objects.get().recent_guests == 1


def test_a_server_counts_by_itself(transactional_db, guest):
    Game.objects.filter(pk=guest.start().pk).update(created_at=timezone.now() - 2 * counting.DELAY)
    with Server():
        until(stored)
    assert [*stored().values()] == [{"guests": 1, "newcomers": 1, "games: solo": 1}]
