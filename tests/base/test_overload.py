"""Nothing slow keeps other requests waiting, and what cannot be served is refused at once."""

import asyncio
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
import requests
from channels.testing import HttpCommunicator
from django.core.signals import request_finished, request_started
from django.db import OperationalError, connection, transaction

from accounts.models import User
from games.models import Game, Seat
from hitblow_site.base.serving.handler import PooledHandler
from hitblow_site.settings import PASSWORD_HASHERS
from tests.support.clients import PASSWORD, miss, refusal
from tests.support.mailbox import Mailbox
from tests.support.server import ROOT, Server
from tests.support.waiting import until

pytestmark = pytest.mark.django_db(transaction=True)


def submit(site, path, **form):
    with requests.Session() as browser:
        browser.get(site.url + path)
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        return browser.post(site.url + path, form, allow_redirects=False, timeout=120)


@pytest.fixture(scope="module")
def mail():
    with Mailbox() as mailbox:
        yield mailbox


@pytest.fixture(scope="module")
def site(django_db_setup, mail):
    """It has two places for requests, the real hasher, and its rate limits on."""
    overrides = {"REQUESTS_AT_ONCE": 2, "REQUEST_DEADLINE": 3, "PASSWORD_HASHERS": PASSWORD_HASHERS}
    url = f"smtp://127.0.0.1:{mail.port}/?timeout=60"
    with Server(overrides, EMAIL_URL=url, HITBLOW_RATE_LIMITS="on") as server:
        yield server
        assert "Traceback" not in server.output


def test_a_class_signs_up_at_once_and_a_game_goes_on_while_their_mail_hangs(site, mail, guest):
    def sign_up(name):
        return submit(site, "/accounts/signup/", username=name, email=f"{name}@example.com", password1=PASSWORD)

    game, names = guest.start(), [f"pupil{letter}" for letter in "abcdefgh"]
    mail.may_answer.clear()
    with ThreadPoolExecutor(len(names)) as pupils:
        replies = pupils.map(sign_up, names)
        until(lambda: User.objects.count() == len(names), timeout=60)  # four times as many as there are places
        guest.guess(game, miss(game))
        seen = requests.get(f"{site.url}/api/games/{game.pk}/", headers={"Cookie": guest.cookie_header}, timeout=20)
        assert (len(seen.json()["guesses"]), mail.mails) == (1, [])
        mail.may_answer.set()
        assert [reply.status_code for reply in replies] == [302] * len(names)
    assert len(mail.mails) == len(names)
    assert User.objects.get(username=names[0]).password.startswith("pbkdf2_sha256$")


def test_a_request_that_trickles_in_is_cut_off(site):
    def trickle():
        try:
            client.sendall(b"X-Slow: yes\r\n")
            return client.recv(100) == b""
        except TimeoutError:
            return False
        except ConnectionError:
            return True

    with socket.create_connection(("127.0.0.1", site.port), timeout=0.3) as client:
        client.sendall(b"GET / HTTP/1.1\r\n")
        until(trickle)


def test_a_long_export_arrives_whole(site, owner):
    game = owner.start(digits=10)
    fields = Game.objects.values("mode", "symbols", "length", "repeats", "limit", "answer").get()
    games = Game.objects.bulk_create(Game(**fields, codes=" ".join([miss(game)] * 40)) for _ in range(600))
    Seat.objects.bulk_create(Seat(game=each, index=0, user=owner.user, mode="solo") for each in games)
    headers = {"Cookie": owner.cookie_header, "Accept-Encoding": "identity"}
    export = requests.get(f"{site.url}/accounts/export/", headers=headers, timeout=60).json()
    assert [each["id"] for each in export["games"]] == [game.pk, *(each.pk for each in games)]


def test_beyond_the_backlog_a_request_is_refused_at_once_and_the_probe_still_answers(guest):
    game = guest.start()
    cookies = {"Cookie": f"{guest.cookie_header}; csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
    with Server({"REQUESTS_AT_ONCE": 1, "REQUEST_BACKLOG": 1}) as site, ThreadPoolExecutor(3) as clients:
        url, body = f"{site.url}/api/games/{game.pk}/guesses/", {"code": miss(game), "turn": 0}
        with transaction.atomic():
            Game.objects.update(hinted=True)  # which holds the row, so that a guess waits
            sent = [clients.submit(requests.post, url, json=body, headers=cookies, timeout=60) for _ in range(3)]
            assert refusal(next(as_completed(sent)).result()) == "unavailable"
            assert requests.get(f"{site.url}/healthz", timeout=20).ok
        assert sorted(each.result().status_code for each in sent) == [200, 200, 503]


def test_a_request_whose_client_has_left_still_ends_cleanly(caplog):
    """Daphne cancels its task, which cannot stop the thread."""
    started, cancelled, finished = threading.Event(), threading.Event(), threading.Event()

    def hold(**kwargs):
        started.set()
        cancelled.wait(20)

    def finish(**kwargs):
        finished.set()

    async def leave():
        client = HttpCommunicator(PooledHandler(), "GET", "/api/player/", headers=[(b"host", b"testserver")])
        await client.send_input({"type": "http.request"})
        await asyncio.to_thread(started.wait, 20)
        client.future.cancel()
        await asyncio.wait([client.future])
        cancelled.set()
        assert await asyncio.to_thread(finished.wait, 20)

    request_started.connect(hold)
    request_finished.connect(finish)
    try:
        asyncio.run(leave())
    finally:
        request_started.disconnect(hold)
        request_finished.disconnect(finish)
    assert not caplog.records


def test_slow_work_that_comes_as_the_process_exits_is_refused():
    program = """
import threading, django
django.setup()
from hitblow_site.base.web.slow_work import SlowPool

def request():
    threading.main_thread().join()
    SlowPool("late", threads=1, backlog=0).run(print)

threading.Thread(target=request).start()
"""
    errors = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True).stderr
    assert errors.endswith("Unavailable: unavailable\n")


def test_an_outage_while_the_session_is_saved_says_try_again(owner):
    def go_away(execute, sql, *args):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("The database has gone.")
        return execute(sql, *args)

    with connection.execute_wrapper(go_away):
        assert refusal(owner.send("/api/games/", mode="solo")) == "unavailable"
