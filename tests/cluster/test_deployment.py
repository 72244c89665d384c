import re
import signal
import socket
import ssl

import pytest
import redis

from accounts.models import Connection, Friendship, User
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from games.models import Game
from hitblow_site.settings import RATE_LIMITS
from tests.cluster.games_in_play import Board
from tests.cluster.site import METRICS_TOKEN, metrics_of
from tests.support.clients import PASSWORD, refusal
from tests.support.commands import hitblow, succeeded
from tests.support.waiting import until


@pytest.fixture(scope="module")
def limited_process(module_cluster):
    one_each = {"RATE_LIMITS": RATE_LIMITS | {"requests_by_address": (1, 600)}, "TICK_SECONDS": 1}
    with module_cluster.process(overrides=one_each) as process:
        yield process


def lobbies_on_different_processes(cluster, players):
    return [player.socket("/ws/lobby/", process) for player, process in zip(players, cluster.processes, strict=True)]


def test_players_on_different_processes_pair_and_play(cluster, new_player):
    players = [new_player(), new_player()]
    lobbies = lobbies_on_different_processes(cluster, players)
    for lobby in lobbies:
        lobby.send("seek")
    [game_id] = {lobby.next("matched")["game"] for lobby in lobbies}

    game = Game.objects.get(pk=game_id)
    board = Board(game, sorted(players, key=lambda player: player.name != game.seated[0].name), misses=3)
    board.connect(cluster.processes)
    while not board.over:
        board.play_by_socket()
    assert players[0].get(f"/api/games/{game_id}/").json()["outcome"]["winner"] == 1


def test_a_guess_reaches_another_process_through_redis_without_the_tickers_help(cluster, new_player):
    players = [new_player(), new_player()]
    game = seat_players(RANDOM_MATCH, *(User.objects.get(username=player.name).pk for player in players))
    board = Board(game, players, misses=2)
    with cluster.process(overrides={"TICK_SECONDS": 3600}) as tickless:
        board.connect([cluster.processes[0], tickless])
        until(lambda: cluster.redis.subscribers() == 3)
        board.play_by_socket()
        board.play_by_socket()
        board.play_by_http()
        assert board.sockets[1].state(lambda game: game["outcome"])["outcome"]["winner"] == 0


def test_an_invitation_reaches_a_friend_on_another_process(cluster, new_player):
    host, friend = players = [new_player(), new_player()]
    sender, receiver = (User.objects.get(username=player.name) for player in players)
    Friendship.objects.create(sender=sender, receiver=receiver, accepted=True)
    hosts_lobby, friends_lobby = lobbies_on_different_processes(cluster, players)

    host.call("/api/rooms/", invite=friend.name)
    [invitation] = friends_lobby.next("lobby", lambda lobby: lobby["invitations"])["invitations"]
    game = friend.call(f"/api/rooms/{invitation['room']}/join/").json()
    assert hosts_lobby.next("matched")["game"] == game["id"]


def test_nginx_spreads_sockets_over_the_processes(new_player):
    player = new_player()
    for _ in range(4):
        player.socket("/ws/lobby/").next("lobby")
    assert Connection.objects.filter(user__username=player.name).values("process").distinct().count() == 2


def test_https_is_required_and_cookies_are_secure(cluster, new_player):
    player = new_player()
    plain = player.get(f"http://127.0.0.1:{cluster.nginx.plain_port}/play/", allow_redirects=False)
    assert (plain.status_code, plain.headers["Location"]) == (301, "https://127.0.0.1/play/")
    assert "max-age=31536000" in player.get("/").headers["Strict-Transport-Security"]
    assert {cookie.name for cookie in player.cookies if cookie.secure} >= {"sessionid", "csrftoken"}


def test_djangos_deployment_check_is_clean():
    result = hitblow("check", "--deploy", "--fail-level", "DEBUG", HITBLOW_URL="https://example.com")
    assert "no issues (0 silenced)" in succeeded(result)


def test_probes_answer_through_nginx_and_at_each_process(cluster, browser):
    for part in (cluster.nginx, *cluster.processes):
        assert browser.get(f"{part.url}/healthz", allow_redirects=False).json() == {"status": "ok"}
        assert browser.get(f"{part.url}/readyz", allow_redirects=False).json() == {"database": "ok", "redis": "ok"}


def test_metrics_need_the_token_and_never_pass_nginx(cluster, browser):
    process = cluster.processes[0]
    assert "hitblow_sockets" in {sample.name for sample in metrics_of(process, browser)}
    assert browser.get(f"{process.url}/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 403
    assert browser.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).status_code == 404


def test_nginx_refuses_a_large_body_in_the_sites_own_words(new_player):
    assert refusal(new_player().call("/api/games/", mode="x" * 70_000)) == "too_large"


def test_nginx_gives_a_browser_a_page_where_it_gives_the_api_json(new_player):
    response = new_player().submit("/contact/", text="x" * 70_000)
    assert (response.status_code, response.headers["Content-Type"]) == (413, "text/html; charset=utf-8")
    assert "the limit is 64 KB" in response.text


def test_nginx_speaks_http2_without_a_warning_once_it_is_turned_on_as_the_docs_say(cluster):
    context = ssl.create_default_context(cafile=cluster.nginx.certificate)
    context.set_alpn_protocols(["h2"])
    with socket.create_connection(("127.0.0.1", cluster.nginx.port)) as plain:
        assert context.wrap_socket(plain, server_hostname="127.0.0.1").selected_alpn_protocol() == "h2"
    assert "[warn]" not in cluster.nginx.output


@pytest.mark.parametrize("hop", ["203.0.113.7:51234", "[2001:db8::7]:51234", "[2001:db8:1::7]", "2001:db8:2::7"])
def test_a_forwarded_address_is_read_with_or_without_its_port(limited_process, browser, hop):
    headers = {"X-Forwarded-For": hop, "X-Forwarded-Proto": "https"}
    statuses = [browser.get(f"{limited_process.url}/api/nothing/", headers=headers).status_code for _ in range(2)]
    assert statuses == [404, 429]  # a limit of its own, which no other address has used


def test_requests_share_their_connections_to_redis(cluster, new_player):
    player = new_player()
    with redis.Redis.from_url(cluster.redis.url) as client:
        before = client.info()["total_connections_received"]
        for _ in range(20):
            assert player.call("/api/games/", mode="solo").status_code == 201
        assert client.info()["total_connections_received"] - before <= len(cluster.processes)


def test_sigterm_stops_a_process_and_its_players_go_offline_at_once(cluster, new_player):
    player, process = new_player(), cluster.processes[0]
    player.socket("/ws/lobby/", process).next("lobby")
    process.process.send_signal(signal.SIGTERM)
    process.process.wait(timeout=60)
    assert not Connection.objects.filter(user__username=player.name).exists()


def test_logs_hold_no_answer_password_or_token_except_in_printed_mail(cluster, new_player, browser):
    player = new_player()
    game = Game.objects.get(pk=player.call("/api/arena/", level=10).json()["id"])
    player.call(f"/api/games/{game.pk}/guesses/", code=game.answer, turn=0)
    browser.submit("/accounts/login/", login=player.name, password=f"not {PASSWORD}")
    browser.submit("/accounts/password/reset/", email=f"{player.name}@example.com")
    link, token = until(lambda: re.search(r"https://\S+/reset/key/([^/]+)/", output_of(cluster))).group(0, 1)

    def follow_links():
        for path in (link, f"/accounts/confirm-email/{token}/", f"/accounts/google/login/callback/?code={token}"):
            browser.get(path, headers={"Referer": link})

    follow_links()
    for process in cluster.processes:  # nginx has more to say when its upstreams fail
        process.kill()
    follow_links()
    until(lambda: 'callback/" 503' in cluster.nginx.logs)

    logs = output_of(cluster).replace(link, "", 1) + cluster.nginx.logs + cluster.nginx.output
    for secret in (game.answer, PASSWORD, token, player.cookies["sessionid"], METRICS_TOKEN):
        assert secret not in logs


def output_of(cluster):
    return "".join(process.output for process in cluster.processes)
