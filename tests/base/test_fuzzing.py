"""Whatever arrives, the answer is a success, or a refusal that changed nothing: never a 500 or a dead consumer."""

from urllib.parse import quote

import pytest
from django.db import connection
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from tests.base import junk
from tests.support.refusals import CODES

on_one_site = hypothesis_settings(suppress_health_check=list(HealthCheck))
POSTS = {
    "/api/games/": [{"mode": "solo", "digits": 4, "repeats": False}, {"mode": "cpu", "level": "easy", "first": "cpu"}],
    "/api/arena/": [{"level": 4, "replace": True}],
    "/api/codes/": [{"code": "0258", "digits": 4, "nickname": "Mika"}, {"game": "none"}],
    "/api/rooms/": [{"turn_seconds": 60, "invite": "friend", "variant": "secret", "digits": 4}],
    "/api/games/{game}/guesses/": [{"code": "1234", "turn": 0}],
}
PATHS = ["games/{}/", "games/{}/guesses/", "games/{}/hint/", "rooms/{}/join/", "leaderboard/{}/"]
QUERIES = ["leaderboard/arena/?page={}", "leaderboard/guesses/?level={}", "leaderboard/arena/?friends={}"]


@pytest.fixture(autouse=True)
def unlimited(settings):
    settings.RATE_LIMITS_ON = False


@pytest.fixture
def post(owner, friend):
    game = owner.start(digits=4)
    owner.start("arena", level=4)  # for a refused "replace" to spare
    return lambda path, body: check(owner, "POST", path.format(game=game.pk), body, "application/json")


def stored():
    """Every row of every table but the logins, which any request may renew."""
    tables = set(connection.introspection.django_table_names()) - {"django_session"}
    with connection.cursor() as cursor:
        return {table: cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1').fetchall() for table in tables}


def check(visitor, *request):
    before = stored()
    response = visitor.generic(*request)
    assert response.status_code < 500
    if response.status_code >= 400:
        assert response.json()["error"]["code"] in CODES
        assert stored() == before


@pytest.mark.parametrize("path", POSTS)
def test_the_api_takes_any_value_in_any_field(post, path):
    for body in [*junk.MALFORMED, *(body for sound in POSTS[path] for body in junk.each_field_broken(**sound))]:
        post(path, body)


@on_one_site
@given(path=st.sampled_from(list(POSTS)), body=junk.messages | st.binary(max_size=20))
def test_the_api_takes_any_body(post, path, body):
    post(path, body)


@on_one_site
@given(path=st.sampled_from(PATHS + QUERIES), part=junk.text.filter(bool), method=st.sampled_from(["GET", "POST"]))
def test_the_api_takes_any_address(owner, path, part, method):
    check(owner, method, "/api/" + path.format(quote(part, safe="", errors="surrogatepass")))


@pytest.fixture(params=["game", "lobby"])
def send(request, connect, owner, match):
    """Sends a frame, and sees that the socket still answers. The server fixture watches for tracebacks."""
    socket = connect(f"/ws/games/{match.pk}/" if request.param == "game" else "/ws/lobby/", owner)

    def send(frame):
        socket.connection.send(frame)
        socket.send("ping")
        socket.next("pong")

    return send


def test_a_socket_takes_any_value_in_any_field(send):
    sound = [{"type": "guess", "code": "1234", "turn": 0}, {"type": "phrase", "phrase": "hello"}]
    for frame in [*junk.MALFORMED, *(frame for fields in sound for frame in junk.each_field_broken(**fields))]:
        send(frame)


@on_one_site
@given(frame=junk.messages | st.text(max_size=20) | st.binary(max_size=20))
def test_a_socket_takes_any_frame(send, frame):
    send(frame)


@pytest.mark.parametrize("path", ["/ws/", "/ws/games/unknown/", "/ws/games/%00/", "/ws/lobby/%ED%A0%80", "/"])
def test_a_socket_to_nowhere_is_told_so(connect, owner, path):
    assert connect(path, owner).error() == "not_found"


@pytest.mark.parametrize(
    "headers",
    [
        {"Cookie": 'sessionid="\\000"'},
        {"Cookie": 'sessionid="abcdefgh\\000ijkl"'},
        {"Cookie": "django_language=../x"},
        {"Content-Type": "text/plain; charset=idna"},
        {"Accept-Language": "x" * 600},
    ],
)
def test_odd_headers_do_not_crash_a_socket(connect, headers):
    assert connect("/ws/lobby/", headers=headers).error() in CODES
