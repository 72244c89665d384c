import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.conf import settings as site_settings

from games import analysis, modes, thinking
from games.engine.review import review
from games.matches.modes import ROOM_MATCH
from games.matches.seating import seat_players
from games.models import Analysis
from games.modes import Ending, Figure
from hitblow_site.base.web.slow_work import SlowPool
from tests.games.played import played, won_in
from tests.support.clients import miss, refusal

NOTHING = {"figures": [], "lines": [], "best": False}


def ending(visitor, game, **options):
    return visitor.get(f"/api/games/{game.pk}/ending/", **options)


def names(response):
    return [figure["name"] for figure in response.json()["figures"]]


@pytest.fixture
def streaks(monkeypatch):
    added = Ending([Figure("streak", "7", "Streak")], ["Well played."])
    monkeypatch.setitem(modes.MODES, "solo", replace(modes.MODES["solo"], ending=lambda game, seat: added))


@contextmanager
def solver_full(monkeypatch):
    """A real pool with no room left."""
    analysis.review_of.cache_clear()
    monkeypatch.setattr(thinking, "SMALL", pool := SlowPool("test", threads=1, backlog=0))
    started, release = threading.Event(), threading.Event()
    with ThreadPoolExecutor() as callers:
        callers.submit(pool.run, lambda: started.set() or release.wait())
        started.wait()
        try:
            yield
        finally:
            release.set()


def test_skill_and_luck_come_first_then_the_modes_own_then_a_best(guest, streaks):
    won_in(6, guest)
    game = played(guest, "4152", "1234", "2156", "5163", "4152")
    assert not Analysis.objects.exists()  # no guess has waited for it
    marks = review(game.rules, game.position.history, 1).seats[0]
    assert ending(guest, game).json() == {
        "figures": [
            {"name": "skill", "value": str(marks.skill), "label": "Skill"},
            {"name": "luck", "value": str(marks.luck), "label": "Luck"},
            {"name": "streak", "value": "7", "label": "Streak"},
        ],
        "lines": ["Well played.", "New personal best! Your best was 6 guesses."],
        "best": True,
    }
    assert ending(guest, game, headers={"Accept-Language": "ja"}).json()["figures"][0]["label"] == "実力"


def test_a_busy_solver_costs_only_the_skill_and_luck_that_are_not_stored(guest, streaks, monkeypatch):
    ending(guest, stored := won_in(4, guest))
    game = won_in(3, guest)
    with solver_full(monkeypatch):
        busy = ending(guest, game)
        assert names(ending(guest, stored)) == ["skill", "luck", "streak"]
    assert (names(busy), busy.json()["best"]) == (["streak"], True)
    assert "not ready yet" in busy.json()["lines"][0]
    assert names(ending(guest, game)) == ["skill", "luck", "streak"]


def test_only_what_could_be_judged_is_shown(owner, friend):
    owner.resign(untouched := owner.start())
    assert ending(owner, untouched).json() == NOTHING
    assert names(ending(owner, won_in(1, owner))) == ["luck"]
    room = seat_players(ROOM_MATCH, owner.user.pk, friend.user.pk)
    owner.send(f"/api/games/{room.pk}/abort/")
    assert ending(friend, room).json() == NOTHING


def test_a_hinted_game_says_that_it_does_not_count(guest):
    won_in(5, guest)
    game = played(guest, "4152", "1234")
    guest.send(f"/api/games/{game.pk}/hint/")
    guest.guess(game, "4152")
    reply = ending(guest, game)
    assert (names(reply), reply.json()["best"]) == (["skill", "luck"], False)
    assert reply.json()["lines"] == ["A game with a hint stays out of your progress and bests."]


def test_an_arena_record_is_told_once_whether_or_not_it_is_a_personal_best(owner):
    won_in(3, owner, digits=4)
    lines = [ending(owner, won_in(tries, owner, mode="arena", level=4)).json()["lines"] for tries in (5, 4, 2)]
    assert lines == [
        [],
        ["New Arena best at this level! It was 5 guesses."],
        ["New personal best! Your best was 3 guesses."],
    ]


def test_it_is_for_the_players_of_a_finished_game(owner, outsider, guest, match):
    owner.guess(match, miss(match))
    assert ending(owner, match).json()["error"] == {"code": "not_allowed", "message": "This game has not ended yet."}
    owner.resign(match)
    assert [refusal(ending(watcher, match)) for watcher in (outsider, guest)] == ["not_allowed"] * 2
    assert refusal(owner.get("/api/games/nothing/ending/")) == "not_found"
    assert ending(owner, match).status_code == 200


def test_one_player_meets_the_limit_and_a_class_of_forty_cannot(guest, settings):
    (each, seconds), shared = (site_settings.RATE_LIMITS[f"endings_by_{who}"] for who in ("player", "address"))
    assert shared == (40 * each, seconds)
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"endings_by_player": (1, 60), "solver_by_player": (1, 60)}
    game = won_in(2, guest)
    assert [ending(guest, game).status_code for _twice in range(2)] == [200, 429]
    assert guest.get(f"/games/{game.pk}/review/").status_code == 200
