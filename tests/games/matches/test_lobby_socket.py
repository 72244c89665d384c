import pytest

from games.matches.models import QueueEntry, Rating
from games.models import Game
from tests.support.waiting import until


@pytest.fixture
def enter(connect):
    def enter(visitor):
        socket = connect("/ws/lobby/", visitor)
        socket.first = socket.next("lobby")
        return socket

    return enter


def seek(socket):
    socket.send("seek")
    return socket.next("lobby", lambda lobby: lobby["queue"])["queue"]


def test_a_guest_has_no_lobby(connect, guest):
    assert connect("/ws/lobby/", guest).error() == "sign_in_required"


def test_a_cookie_that_is_not_text_is_refused(connect, guest):
    guest.cookies["sessionid"] = '"abcdefgh\\000"'
    assert connect("/ws/lobby/", guest).error() == "bad_request"


def test_signing_out_closes_the_socket_in_the_players_language(enter, owner):
    owner.post("/preferences/", {"language": "ja"})
    socket = enter(owner)
    owner.post("/accounts/logout/")
    assert "ログ" in socket.next("error")["error"]["message"]


def test_far_ratings_are_paired_in_the_end(enter, owner, outsider):
    Rating.objects.create(user=owner.user, value=2400)
    mine, theirs = enter(owner), enter(outsider)
    waiting = seek(mine)
    assert (waiting["online"], waiting["waiting"]) == (2, 1)
    theirs.send("seek")
    assert mine.next("matched")["game"] == theirs.next("matched")["game"] == Game.objects.get().pk


def test_two_tabs_are_one_seeker_who_stays_queued_when_one_closes(enter, owner, outsider):
    one_tab, other_tab = enter(owner), enter(owner)
    seek(one_tab)
    assert seek(other_tab)["waiting"] == 1
    one_tab.close()
    enter(outsider).send("seek")
    assert other_tab.next("matched")["game"] == Game.objects.get().pk


def test_the_place_in_the_queue_survives_a_change_of_page(enter, owner):
    socket = enter(owner)
    since = seek(socket)["since"]
    socket.close()
    until(lambda: not owner.user.connections.exists())
    assert enter(owner).first["queue"]["since"] == since


def test_cancelling(enter, owner):
    socket = enter(owner)
    seek(socket)
    socket.send("cancel")
    socket.next("lobby", lambda lobby: not lobby["queue"])
    assert not QueueEntry.objects.exists()


def test_seeking_during_a_match_leads_back_to_it(enter, owner, match):
    match.seats.update(arrived=True)
    socket = enter(owner)
    socket.send("seek")
    assert socket.next("matched")["game"] == match.pk


def test_a_challenge_arrives_and_its_acceptance_calls_the_host(enter, owner, friend):
    host, invited = enter(owner), enter(friend)
    code = owner.send("/api/rooms/", invite="friend").json()["room"]
    assert invited.next("lobby", lambda lobby: lobby["invitations"])["invitations"][0]["room"] == code
    game = friend.send(f"/api/rooms/{code}/join/").json()
    assert host.next("matched")["game"] == game["id"]
