from datetime import timedelta

import pytest
from django.utils import timezone, translation

from accounts import friends, moderation
from accounts.closing import close_account
from games import clock, store
from games.matches import absence, challenges, notices, queue, rooms
from games.matches.models import Notice, QueueEntry, Room
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players
from tests.games.matches.online import go_online
from tests.support.clients import miss

DROPS = pytest.mark.parametrize("drop", [friends.remove, friends.block], ids=["removed", "blocked"])


def unread(visitor):
    return visitor.get("/api/lobby/").json()["notices"]


def told(visitor):
    return [(notice["kind"], notice["name"], notice["link"]) for notice in unread(visitor)]


def test_a_notice_is_kept_until_its_own_reader_has_read_it(owner, friend):
    for _ in range(2):
        notices.send(challenges.DECLINED, owner.user.pk, sender=friend.user.pk, link="/rooms/012345/")
    [notice] = unread(owner)
    assert notice["text"] % notice == "friend declined your challenge."
    friend.send(f"/api/notices/{notice['id']}/read/")
    assert owner.send(f"/api/notices/{10**30}/read/").status_code == 200
    assert unread(owner) == [notice]
    owner.send(f"/api/notices/{notice['id']}/read/")
    assert (unread(owner), Notice.objects.count()) == ([], 0)


def test_each_socket_gets_a_notice_in_its_readers_language(connect, owner, friend):
    owner.post("/preferences/", {"language": "ja"})
    sockets = [connect("/ws/lobby/", each) for each in (owner, friend)]
    absence.offer_new_search(absence.SEARCH_ENDED, owner.user.pk, friend.user.pk)
    labels = [socket.next("lobby", lambda lobby: lobby["notices"])["notices"][0]["button"] for socket in sockets]
    with translation.override("ja"):
        assert labels == [translation.gettext("Find an opponent"), "Find an opponent"]
    assert labels[0] != labels[1]


def test_a_notice_waits_for_a_match_to_end(owner, match):
    notices.send(challenges.LAPSED, owner.user.pk)
    assert unread(owner) == []
    owner.resign(match)
    assert told(owner) == [("challenge_lapsed", None, "")]


def test_notices_are_exported_and_go_with_age_or_with_either_account(owner, friend, outsider):
    for reader, sender in [(owner, friend), (friend, owner), (outsider, owner)]:
        notices.send(challenges.DECLINED, reader.user.pk, sender=sender.user.pk)
    assert [row["sender__username"] for row in notices.export(owner.user.pk)] == ["friend"]
    close_account(friend.user)
    notices.forget_old_notices()
    assert Notice.objects.get().reader == outsider.user
    Notice.objects.update(expires_at=timezone.now())
    assert unread(outsider) == []
    notices.forget_old_notices()
    assert not Notice.objects.exists()


def test_a_kinds_name_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="search_ended"):
        notices.Kind("search_ended", "Another line.")


def test_a_search_lost_while_offline_says_so_until_the_next_begins(owner, friend, settings):
    queue.join(owner.user.pk)
    queue.join(friend.user.pk)
    queue.leave(friend.user.pk)
    QueueEntry.objects.update(seen_at=timezone.now() - settings.QUEUE_GRACE)
    queue.keep_entries_alive()
    assert (told(owner), told(friend)) == ([("search_ended", None, "/play/?seek")], [])
    queue.join(owner.user.pk)
    assert told(owner) == []


@pytest.mark.parametrize("absent", [0, 1], ids=["first to move", "second to move"])
def test_a_missed_match_is_told_to_whoever_never_came(owner, friend, match, run_out, absent):
    players = [owner, friend]
    go_online(players[1 - absent], match.group)
    run_out(match)
    clock.settle_all()
    assert (told(players[absent]), told(players[1 - absent])) == ([("match_missed", None, "/play/?seek")], [])


@pytest.mark.parametrize("ending", ["solved", "resigned"])
def test_a_match_that_ends_after_a_player_left_leads_them_to_its_board(owner, friend, match, ending):
    match.seats.update(arrived=True)
    owner.guess(match, miss(match))
    friend.guess(match, match.answer) if ending == "solved" else friend.resign(match)
    assert (told(owner), told(friend)) == ([("match_ended", None, match.get_absolute_url())], [])


def test_a_host_who_was_away_hears_that_the_match_was_called_off(room, owner, friend):
    game = rooms.join(room, friend.user)
    go_online(friend, game.group).send(f"/api/games/{game.pk}/abort/")
    assert store.load(game.pk).reason == "aborted"
    assert (told(owner), told(friend)) == ([("match_called_off", None, game.get_absolute_url())], [])


@pytest.mark.parametrize("answer", [None, friends.remove, friends.block], ids=["declined", "removed", "blocked"])
def test_every_way_of_turning_down_a_challenge_gives_the_same_line(room, owner, friend, answer):
    rooms.open_room(owner.user, invited=friend.user)
    answer(friend.user, owner.user) if answer else friend.send("/api/rooms/012345/dismiss/")
    assert (told(owner), told(friend)) == ([("challenge_declined", "friend", "/rooms/012345/")], [])
    assert "declined your challenge" in owner.get("/rooms/012345/").text
    owner.post("/rooms/012345/close/")
    assert told(owner) == []


@DROPS
def test_a_host_who_drops_the_friend_ends_the_challenge_and_nobody_is_told(room, owner, friend, drop):
    rooms.open_room(owner.user, invited=friend.user)
    drop(owner.user, friend.user)
    assert (Room.objects.get().invited, Notice.objects.count()) == (None, 0)


@pytest.mark.parametrize("playing_first", [True, False])
def test_a_host_hears_that_the_friend_is_in_a_match(room, owner, friend, outsider, playing_first):
    steps = [
        lambda: rooms.open_room(owner.user, invited=friend.user),
        lambda: seat_players(RANDOM_MATCH, friend.user.pk, outsider.user.pk),
    ]
    for step in reversed(steps) if playing_first else steps:
        step()
    assert told(owner) == [("challenge_delayed", "friend", "/rooms/012345/")]
    assert "is in a match" in owner.get("/rooms/012345/").text


def test_a_challenge_that_is_accepted_leaves_no_notice(room, owner, friend):
    rooms.open_room(owner.user, invited=friend.user)
    assert rooms.join(room, friend.user).mode == ROOM_MATCH.name
    Room.objects.update(expires_at=timezone.now())
    challenges.end_unanswered_challenges()
    assert not Notice.objects.exists()


@pytest.mark.parametrize("cause", ["expired", "suspended", "deleted"])
def test_a_challenge_that_nobody_can_answer_says_so_once(room, owner, friend, cause):
    rooms.open_room(owner.user, invited=friend.user)
    challenges.end_unanswered_challenges()
    assert told(owner) == []
    {
        "expired": lambda: Room.objects.update(expires_at=timezone.now() - timedelta(seconds=1)),
        "suspended": lambda: moderation.suspend(friend.user),
        "deleted": lambda: close_account(friend.user),
    }[cause]()
    challenges.end_unanswered_challenges()
    assert told(owner) == [("challenge_lapsed", None, "")]
    Notice.objects.all().delete()
    challenges.end_unanswered_challenges()
    assert told(owner) == []


@DROPS
def test_a_declined_request_is_told_and_a_cancelled_one_is_not(owner, outsider, drop):
    friends.request(outsider.user, owner.user)
    friends.remove(outsider.user, owner.user)
    assert not Notice.objects.exists()
    friends.request(outsider.user, owner.user)
    drop(owner.user, outsider.user)
    assert (told(outsider), told(owner)) == ([("request_declined", "owner", "")], [])
