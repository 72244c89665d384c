"""Nothing from a blocked player arrives, and they cannot tell. Here `owner` is always the one who blocks."""

from accounts import friends
from accounts.players import Player
from games.matches import lobby, table
from games.models import Game
from tests.games.matches.online import go_online


def test_a_blocked_players_phrases_reach_everyone_but_the_blockers(sit, owner, friend, outsider, guest, match):
    mine, theirs, watcher = sit(owner), sit(friend), sit(guest)
    sockets = [mine, theirs, watcher, sit(outsider)]
    friends.block(owner.user, friend.user)
    friends.block(outsider.user, friend.user)
    theirs.send("phrase", phrase="close")
    assert theirs.next("phrase") == watcher.next("phrase") == {"type": "phrase", "seat": 1, "phrase": "close"}
    mine.send("phrase", phrase="thanks")
    assert [socket.next("phrase")["phrase"] for socket in sockets] == ["thanks"] * 4


def test_a_blocked_players_offer_and_presence_do_not_arrive_and_look_unanswered(sit, owner, friend, match):
    owner.resign(match)
    mine, theirs = sit(owner), sit(friend)
    mine.send("rematch")
    theirs.next("table", lambda table: table["offers"][0])
    friends.block(owner.user, friend.user)
    theirs.send("rematch")
    seen = theirs.next("table", lambda table: table["offers"][1])
    assert (seen["online"], seen["offers"], seen["blocked"]) == ([True, True], [False, True], [False, False])
    assert "error" not in [frame["type"] for frame in theirs.frames]
    seen = sit(owner).next("table")
    assert (seen["online"][1], seen["offers"][1], seen["blocked"]) == (False, False, [False, True])
    mine.send("rematch")
    assert (mine.error(), Game.objects.count()) == ("not_allowed", 1)


def test_a_blocked_players_request_and_notices_are_not_in_the_lobby(owner, outsider):
    friends.request(owner.user, outsider.user)
    friends.remove(outsider.user, owner.user)
    assert len(owner.get("/api/lobby/").json()["notices"]) == 1
    friends.block(owner.user, outsider.user)
    friends.request(outsider.user, owner.user)
    frame = owner.get("/api/lobby/").json()
    assert (frame["notices"], frame["requests"]) == ([], 0)


def test_frames_cost_the_same_queries_for_many_as_for_one(owner, friend, sign_up, match, django_assert_num_queries):
    crowd = [go_online(each, match.group).user.pk for each in (owner, friend, sign_up("one"), sign_up("two"))]
    friends.block(owner.user, friend.user)
    for user_ids in (crowd[:1], crowd):
        with django_assert_num_queries(2):
            table.frames([(match.pk, Player(user_id)) for user_id in user_ids])
        with django_assert_num_queries(5):
            lobby.frames(user_ids)
