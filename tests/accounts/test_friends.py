import re

import pytest

from accounts import friends
from accounts.models import Block, Friendship, Report, User
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from hitblow_site.base.web.refusals import Refusal
from tests.support.clients import refusal
from tests.support.waiting import race


def press(visitor, action, other, **fields):
    return visitor.post("/friends/change/", {"action": action, "player": other.user.username, **fields}, follow=True)


def standings(one, other):
    return friends.relationship(one.user, other.user), friends.relationship(other.user, one.user)


def found(visitor, query):
    return [user.username for user, _ in visitor.get("/friends/", {"q": query}).context["found"]]


@pytest.mark.parametrize(("query", "name"), [("さく", "さくら"), ("ＴＵ", "Turner"), ("tur", "Turner")])
def test_a_player_is_found_by_the_start_of_their_name(owner, query, name):
    User.objects.create(username=name)
    assert found(owner, query) == [name]


def test_search_finds_no_address_and_nobody_suspended(owner, outsider):
    User.objects.create(username="gone", is_active=False)
    assert [found(owner, query) for query in ("outsider@example.com", "gone", "%")] == [[], [], []]


def test_the_personal_link_opens_a_page_with_the_request_button(owner, outsider):
    assert 'value="request"' in outsider.get(owner.get("/friends/").context["link"]).text


def test_a_request_becomes_a_friendship_when_its_receiver_accepts(owner, outsider):
    for action in ("request", "request", "accept"):
        press(owner, action, outsider)
    assert standings(owner, outsider) == ("sent", "received")
    press(outsider, "accept", owner)
    assert standings(owner, outsider) == ("friend", "friend")


@pytest.mark.parametrize("declined", [True, False], ids=["declined", "cancelled"])
def test_either_side_can_drop_a_request(owner, outsider, declined):
    press(owner, "request", outsider)
    one, other = (outsider, owner) if declined else (owner, outsider)
    press(one, "remove", other)
    assert "withdrawn" in press(outsider, "accept", owner).text
    assert standings(owner, outsider) == ("stranger", "stranger")


def test_removing_a_friend_ends_it_for_both(owner, friend):
    press(friend, "remove", owner)
    assert standings(owner, friend) == ("stranger", "stranger")


def test_crossing_requests_make_one_friendship(transactional_db, owner, outsider):
    one, other = owner.user, outsider.user
    assert race(lambda: friends.request(one, other), lambda: friends.request(other, one)) == [None, None]
    assert Friendship.objects.get().accepted


def test_a_block_that_races_a_request_leaves_no_request(transactional_db, owner, outsider):
    race(lambda: friends.block(owner.user, outsider.user), lambda: friends.request(outsider.user, owner.user))
    assert (Block.objects.count(), list(friends.asking(owner.user))) == (1, [])


def test_a_block_stops_requests_invitations_and_pairing_both_ways(owner, friend):
    press(owner, "block", friend)
    assert standings(owner, friend) == ("blocking", "stranger")
    assert "cannot send this player" in press(owner, "request", friend).text
    for one, other in [(owner, friend), (friend, owner)]:
        assert refusal(one.send("/api/rooms/", invite=other.user.username)) == "not_friends"
        with pytest.raises(Refusal):
            seat_players(RANDOM_MATCH, one.user.pk, other.user.pk)


def test_a_blocked_players_request_looks_sent_and_arrives_only_if_the_block_is_lifted(owner, outsider):
    press(owner, "block", outsider)
    page = press(outsider, "request", owner)
    assert (list(page.context["messages"]), page.context["asked"].rows) == ([], [owner.user])
    assert press(owner, "accept", outsider).context["asking"].rows == []
    assert standings(owner, outsider) == ("blocking", "sent")
    assert press(owner, "unblock", outsider).context["asking"].rows == [outsider.user]


@pytest.mark.parametrize("button", ["Decline", "Cancel request"])
def test_a_stale_button_does_not_end_a_friendship_made_since(owner, outsider, button):
    press(owner, "request", outsider)
    one, other = (outsider, owner) if button == "Decline" else (owner, outsider)
    page = one.get("/friends/").text
    assert f'value="remove">{button}<' in page
    press(outsider, "accept", owner)
    assert "out of date" in press(one, "remove", other, seen=re.search(r'name="seen" value="(\w+)"', page)[1]).text
    assert standings(owner, outsider) == ("friend", "friend")
    for _ in range(2):
        assert "out of date" not in press(one, "remove", other, seen="friend").text
    assert standings(owner, outsider) == ("stranger", "stranger")


def test_a_block_withdraws_an_invitation_already_sent(owner, friend):
    room = owner.send("/api/rooms/", invite="friend").json()["room"]
    press(friend, "block", owner)
    assert friend.get("/api/lobby/").json()["invitations"] == []
    assert refusal(friend.send(f"/api/rooms/{room}/join/")) == "not_friends"


def test_only_the_blocker_can_unblock(owner, friend):
    press(owner, "block", friend)
    press(friend, "unblock", owner)
    assert Block.objects.exists()
    press(owner, "unblock", friend)
    assert standings(owner, friend) == ("stranger", "stranger")


@pytest.mark.parametrize(
    ("action", "player", "reason"),
    [("request", "owner", "That player is you"), ("block", "nobody", "no player with"), ("hug", "owner", "one of")],
)
def test_a_senseless_action_gets_a_message(owner, action, player, reason):
    assert reason in owner.post("/friends/change/", {"action": action, "player": player}, follow=True).text


def test_a_report_reaches_the_queue(owner, outsider):
    assert "Staff will look" in owner.post("/report/outsider/", {"reason": "cheating"}, follow=True).text
    assert Report.objects.filter(sender=owner.user, receiver=outsider.user, reason="cheating", closed=False).exists()


@pytest.mark.parametrize("form", [{"details": "x"}, {"reason": "boring"}, {"reason": "other", "details": "x" * 1001}])
def test_a_report_needs_a_known_reason_and_a_bounded_text(owner, outsider, form):
    assert owner.post("/report/outsider/", form).context["form"].errors
    assert not Report.objects.exists()


def test_each_list_is_paged_by_itself_and_one_that_has_shrunk_starts_again(owner):
    others = User.objects.bulk_create(User(username=f"p{n:02}", name_key=f"p{n:02}") for n in range(60))
    Friendship.objects.bulk_create(
        Friendship(sender=each, receiver=owner.user, accepted=each.pk % 2) for each in others
    )
    page = owner.get("/friends/?asking=2")
    assert [len(page.context[name].rows) for name in ("friends", "asking")] == [25, 5]
    assert 'href="?asking=2&amp;friends=2"' in page.text
    assert owner.get("/friends/?asking=3").context["asking"].number == 1
