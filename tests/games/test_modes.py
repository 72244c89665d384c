"""The core carries a mode that it has never heard of, from that mode's description alone."""

from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.db.models import Q
from django.utils import timezone

from accounts.closing import close_account
from accounts.players import Player
from games import jobs, modes, store
from games.engine import CLASSIC
from games.models import Game, Seat
from games.modes import Mode, Spoiler
from tests.support.clients import PASSWORD, Visitor, refusal

ANSWER = "4152"


@pytest.fixture
def settled():
    return []


@pytest.fixture(autouse=True)
def contest(settled):
    """Everyone plays one code, each in a game of their own."""
    mode = Mode(
        name="contest",
        label="Contest",
        start=lambda player, rules, fields: store.create(mode, rules, [Seat.for_player(player)], ANSWER),
        one_at_a_time="contest",
        settle=lambda games: settled.extend(game.pk for game in games),
        spoiler=lambda game: Spoiler(Q(mode="contest"), "Play it first."),
        outlives_player=True,
    )
    yield modes.register(mode)
    del modes.MODES[mode.name]


def test_it_is_started_played_settled_once_and_shown(owner, settled):
    game = owner.start("contest")
    assert "<h1>Contest</h1>" in owner.get(game.get_absolute_url()).text
    assert refusal(owner.send(f"/api/games/{game.pk}/hint/")) == "not_allowed"
    for _retry in range(2):
        assert owner.guess(game, ANSWER, turn=0).json()["outcome"]["reason"] == "solved"
    assert settled == [game.pk]
    for page in (game.get_absolute_url(), f"/games/{game.pk}/review/", "/players/owner/"):
        assert "Contest" in owner.get(page).text


def test_it_is_hidden_from_those_who_have_not_finished_it(owner, guest, staff):
    game, own = owner.start("contest"), guest.start("contest")
    owner.guess(game, ANSWER)
    assert guest.see(game).json()["error"]["message"] == "Play it first."
    assert ANSWER not in staff.get(f"/admin/games/game/{game.pk}/change/").text.partition("field-board")[2]
    guest.resign(own)
    assert guest.see(game).status_code == 200


def test_an_account_and_a_guest_each_have_one_open_at_a_time(owner, contest):
    for player in (Player(owner.user.pk), Player(guest="someone")):
        store.create(contest, CLASSIC, [Seat.for_player(player)])
        with pytest.raises(IntegrityError):
            store.create(contest, CLASSIC, [Seat.for_player(player)])


def test_a_guest_who_signs_in_keeps_an_open_game_beside_the_accounts(owner, guest):
    games = {owner.start("contest").pk, guest.start("contest").pk}
    guest.post("/accounts/login/", {"login": "owner", "password": PASSWORD})
    assert set(owner.user.seats.open().values_list("game", flat=True)) == games


def test_erasing_a_player_keeps_the_games_that_outlive_them_and_ends_nobody_elses(owner, guest, outsider):
    kept = [owner.start("contest"), guest.start("contest")]
    owner.start(), guest.start()
    Game.objects.update(created_at=timezone.now() - timedelta(days=91))
    running = [outsider.start("contest"), Visitor().start("contest")]
    close_account(owner.user)
    jobs.forget_old_guests()
    assert set(Game.objects.all()) == {*kept, *running}
    assert {(game.reason, game.seated[0].kind) for game in store.load_many([each.pk for each in kept])} == {
        ("resigned", "deleted")
    }
    assert all(store.load(game.pk).running for game in running)


def test_a_crowd_cannot_share_a_game(db, contest):
    with pytest.raises(ValueError, match="one seat or two"):
        store.create(contest, CLASSIC, [Seat(guest=name) for name in "abc"])


def test_a_name_is_registered_once():
    with pytest.raises(ValueError, match="already a mode"):
        modes.register(Mode(name="solo", label="Another"))
