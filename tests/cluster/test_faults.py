"""Each fault strikes games in play. The `games` fixture then plays them out and checks the database."""

from contextlib import ExitStack
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from arena.races.models import Race
from games.models import Game
from hitblow_site.base.models import Heartbeat
from hitblow_site.pages.models import Message
from tests.support.clients import refusal
from tests.support.programs import frozen
from tests.support.waiting import until


def test_when_one_process_is_killed_the_other_takes_its_players(cluster, games):
    for board in games:
        board.send()
    cluster.processes[1].kill()
    for board in games:
        board.play_by_http()  # the same guess again, since nobody knows whether it landed
    for board in games:
        board.connect([None, None])
        board.play_by_socket()


def test_a_killed_process_leaves_nobody_online(cluster, games):
    cluster.processes[1].kill()
    for board in games.boards[:3]:
        board.sockets[0].frames.clear()
        board.sockets[0].next("table", lambda table: table["online"] == [True, False])


def test_nobody_loses_on_time_when_every_process_is_down_for_longer_than_a_turn(cluster, games):
    for board in games:
        board.send()
    for process in cluster.processes:
        process.kill()
    assert refusal(games.boards[1].post()) == "unavailable"
    page = games.boards[1].players[0].get("/")
    assert (page.status_code, "The site is restarting" in page.text, '<a href="">' in page.text) == (503, True, True)
    an_hour = timedelta(hours=1)  # passes
    Game.objects.update(deadline=F("deadline") - an_hour)
    Race.objects.update(starts_at=F("starts_at") - an_hour, ends_at=F("ends_at") - an_hour)
    Heartbeat.objects.update(at=F("at") - an_hour)

    for process in cluster.processes:
        process.start()
    for board in games:
        board.play_by_http()
    for board in games:
        board.connect(cluster.processes)
        board.play_by_socket()
    assert timedelta(minutes=15) < games.race.row.ends_at - timezone.now() <= timedelta(minutes=20)


@pytest.mark.parametrize("part", ["process", "database"])
def test_a_freeze_of_two_seconds_across_a_deadline_gives_its_time_back(cluster, games, part):
    board = games.boards[1]
    board.play_by_socket()  # both have guessed, so running out would be a rated loss
    connection.close()
    with cluster.process(overrides={"HEARTBEAT_LATE": 1}) as process:
        board.connect([process, process])
        until(lambda: Heartbeat.objects.fresh().count() == 3)
        deadline = timezone.now() + timedelta(seconds=1.5)
        Game.objects.filter(pk=board.id).update(deadline=deadline)
        with frozen((process if part == "process" else cluster.postgres).process):
            board.send()
            until(lambda: timezone.now() > deadline + timedelta(seconds=0.7))
        board.play_by_socket()


def test_without_redis_guesses_still_reach_the_opponent_and_points_the_standings(cluster, games):
    watcher = games.race.racers[1].socket(f"/ws/races/{games.race.id}/", cluster.processes[1])
    cluster.redis.stop()
    for board in games:
        board.play_by_socket()
    watcher.next("race", lambda frame: frame["race"]["rows"][0]["points"] == 9)
    for board in games:
        board.connect(cluster.processes)
        board.play_by_socket()


def test_without_redis_people_still_sign_up_sign_in_and_start_games(cluster, games, new_player, browser):
    cluster.redis.stop()
    browser.sign_in(new_player().name)
    assert browser.call("/api/games/", mode="solo").status_code == 201
    assert browser.get("/readyz").json() == {"database": "ok", "redis": "down"}


def test_old_and_new_sockets_hear_each_other_once_redis_is_back(cluster, games):
    """A phrase is stored nowhere, so only Redis can carry it."""
    old, new = games.boards[1:3]
    cluster.redis.stop()
    new.connect(cluster.processes)
    cluster.redis.start()
    until(lambda: cluster.redis.subscribers() == 2)
    for board in (old, new):
        board.sockets[0].send("phrase", phrase="hello")
        assert board.sockets[1].next("phrase")["phrase"] == "hello"


def test_a_reply_never_waits_on_its_announcement(cluster, games):
    """This process would wait ten minutes for a Redis that has frozen."""
    with cluster.process(REDIS_URL=f"{cluster.redis.url}?socket_timeout=600") as patient:
        for board in games:
            board.connect([patient, cluster.processes[0]])
        with frozen(cluster.redis.process):
            for board in [*games, *games.boards[1:3]]:
                board.play_by_socket()


def test_a_postgresql_restart_says_try_again_and_heals_by_itself(cluster, games, browser):
    board = games.boards[1]
    connection.close()
    cluster.postgres.stop()
    board.send()
    response = board.post()
    page = board.players[0].get(f"/games/{board.id}/")

    assert board.mover.error() == refusal(response) == "unavailable"
    assert response.status_code == page.status_code == 503
    assert "try again" in response.json()["error"]["message"]
    assert "try again" in page.text
    assert (browser.get("/healthz").status_code, browser.get("/readyz").status_code) == (200, 503)

    cluster.postgres.start()
    for process in cluster.processes:
        until(lambda: browser.get(f"{process.url}/readyz").ok, timeout=60)  # noqa: B023
    for board in games:
        board.play_by_socket()  # on the sockets from before


def test_guesses_in_flight_during_a_postgresql_restart_are_stored_once(cluster, games):
    connection.close()
    for board in games:
        board.send()
    cluster.postgres.stop()
    cluster.postgres.start()
    for board in games:
        board.play_by_http()


def test_a_table_that_cannot_grow_makes_a_process_not_ready(cluster, browser):
    """The file of one empty table becomes /dev/full. Everything else works, the heartbeat included."""
    with connection.cursor() as cursor:
        [path] = cursor.execute("SELECT pg_relation_filepath(%s)", [Message._meta.db_table]).fetchone()
    file = cluster.postgres.folder / "data" / path
    with cluster.process(overrides={"SECURE_SSL_REDIRECT": False}) as process, ExitStack() as mend:
        file.rename(file.with_suffix(".kept"))
        file.symlink_to("/dev/full")
        mend.callback(file.with_suffix(".kept").replace, file)
        assert browser.get(f"{process.url}/readyz").ok
        browser.get("/")
        form = {"email": "a@example.com", "text": "Hello", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert (
            browser.post(f"{process.url}/contact/", form, headers={"Cookie": browser.cookie_header}).status_code == 503
        )
        ready = browser.get(f"{process.url}/readyz")
        assert (ready.status_code, ready.json()["database"]) == (503, "unwritable")
