import re
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.utils import timezone

from accounts import friends
from games.matches import rooms
from games.matches.models import Room
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players
from games.models import Game
from tests.games.matches.online import go_online
from tests.support.clients import refusal


def join(visitor, code="012345"):
    return visitor.send(f"/api/rooms/{quote(code)}/join/")


def invitations(visitor):
    return visitor.get("/api/lobby/").json()["invitations"]


def test_a_friend_joins_an_unrated_match_with_the_hosts_turn_time(owner, friend):
    code = owner.send("/api/rooms/", turn_seconds=300).json()["room"]
    game = join(friend, code).json()
    assert (len(code), game["mode"], game["rated"], game["turn_seconds"]) == (6, "room", False, 300)
    assert join(friend, code).json() == join(owner, code).json() == game


@pytest.mark.parametrize(
    "typed",
    [
        " 012 345 ",
        "０１２３４５",
        "012-345",
        "０１２－３４５",
        "012ー345",
        "012–345",
        "012・345",
        "\u200e012\u3000345\u200b",
        "#012345",
        "ルームID：０１２３４５です",
        "房号 012 345，快来",
        "방 번호012345로 들어와",
        "12:30 012345",
        "https://games.test/rooms/012345/",
        "http://192.168.100.200:8000/rooms/012345",
        "ｈｔｔｐｓ：／／games.test／rooms／０１２３４５／",
        "あそぼう！\nhttps://games.test/rooms/012345/?openExternalBrowser=1&at=251226 まってるよ",
    ],
)
def test_an_id_is_read_however_it_is_typed_or_pasted_on_every_route(room, owner, friend, typed):
    assert friend.get("/play/", {"room": typed}).url == "/rooms/012345/"
    if "\n" in typed:  # an address has no line breaks
        return
    assert "data-automatic" in friend.get(f"/rooms/{quote(typed)}/").text
    assert friend.send(f"/api/rooms/{quote(typed)}/dismiss/").status_code == 200
    assert friend.post(f"/rooms/{quote(typed)}/close/").url == "/play/"
    assert join(friend, typed).status_code == 200


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("01234", "six digits"),
        ("0123456", "six digits"),
        ("012-345-6", "six digits"),
        ("https://games.test/rooms/0123456/", "six digits"),
        ("012345 or 543210", "more than one"),
        ("012345" + " " * 1000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_one_id_is_refused_with_the_cause(room, friend, typed, cause):
    assert cause in friend.get("/play/", {"room": typed}).text
    assert cause in join(friend, typed).json()["error"]["message"]


def test_opening_the_link_changes_nothing_until_the_page_posts(room, friend):
    assert "data-automatic" in friend.get("/rooms/012345/").text
    assert not Game.objects.exists()
    assert friend.post("/rooms/012345/").url == Game.objects.get().get_absolute_url()


def test_each_refusal_has_its_own_code_and_message(room, owner, friend, outsider, guest):
    replies = [join(guest), join(owner), join(outsider), join(friend, "999999"), join(friend, "12")]
    Room.objects.update(expires_at=timezone.now())
    replies.append(join(friend))
    Room.objects.update(game=seat_players(ROOM_MATCH, owner.user.pk, friend.user.pk))
    replies.append(join(outsider))
    codes = ["sign_in_required", "own_room", "not_friends", "not_found", "bad_request", "room_expired", "room_full"]
    assert list(map(refusal, replies)) == codes
    assert len({reply.json()["error"]["message"] for reply in replies}) == len(codes)


def test_guessing_at_ids_is_limited_and_then_even_a_hit_tells_nothing(room, friend, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"room_misses_by_player": (3, 60)}
    assert [refusal(join(friend, f"99999{digit}")) for digit in range(4)] == ["not_found"] * 3 + ["rate_limited"]
    assert refusal(join(friend)) == "rate_limited"
    assert friend.get("/rooms/012345/").status_code == 429


def test_a_player_in_a_match_is_led_back_to_it(room, friend, outsider):
    running = seat_players(RANDOM_MATCH, friend.user.pk, outsider.user.pk)
    for reply in (join(friend), friend.send("/api/rooms/")):
        assert (refusal(reply), reply.json()["error"]["game"]) == ("game_open", running.pk)


def test_a_room_lives_while_its_host_is_online_and_half_an_hour_more(room, owner):
    rooms.keep_rooms_alive()
    assert Room.objects.get().expires_at == room.expires_at
    go_online(owner)
    rooms.keep_rooms_alive()
    assert timedelta(minutes=29) < Room.objects.get().expires_at - timezone.now() <= timedelta(minutes=30)


def test_two_friends_who_challenge_each_other_meet_on_the_first_ones_terms(owner, friend):
    first = owner.send("/api/rooms/", invite="friend", turn_seconds=300).json()
    landing = friend.post("/rooms/", {"invite": "owner"}, follow=True)
    game = Room.objects.get(code=first["room"]).game
    assert (landing.context["game"], game.turn_seconds, Room.objects.count()) == (game, 300, 1)
    assert owner.get("/api/lobby/").json()["match"] == {"game": game.pk, "arrived": False}


def test_a_challenge_keeps_the_hosts_room_and_can_be_declined(room, owner, friend):
    assert owner.send("/api/rooms/", invite="friend").json() == {"room": "012345"}
    assert invitations(friend) == [
        {
            "room": "012345",
            "from": "owner",
            "avatar": owner.user.avatar,
            "turn_seconds": 60,
            "variant": "shared",
            "digits": None,
            "version": 2,
        }
    ]
    friend.send("/api/rooms/012345/dismiss/")
    assert (invitations(friend), Room.objects.open().count()) == ([], 1)
    assert "friend</span> declined your challenge" in owner.get("/rooms/012345/").text
    owner.send("/api/rooms/", invite="friend")
    assert "declined" not in owner.get("/rooms/012345/").text


def test_only_friends_can_be_challenged_and_a_block_withdraws_it(owner, friend, outsider):
    assert refusal(owner.send("/api/rooms/", invite="outsider")) == "not_friends"
    code = owner.send("/api/rooms/", invite="friend").json()["room"]
    friends.block(friend.user, owner.user)
    assert (invitations(friend), refusal(join(friend, code))) == ([], "not_friends")


def test_no_challenge_is_shown_to_or_from_a_player_in_a_match(owner, friend, outsider):
    owner.send("/api/rooms/", invite="friend")
    running = seat_players(RANDOM_MATCH, owner.user.pk, outsider.user.pk)
    friend.send("/api/rooms/", invite="owner")
    assert (invitations(owner), invitations(friend)) == ([], [])
    owner.resign(running)
    assert (len(invitations(owner)), invitations(friend)) == (1, [])


def test_only_the_host_can_close_a_room(room, owner, friend):
    friend.post("/rooms/012345/close/")
    assert Room.objects.open().exists()
    owner.post("/rooms/012345/close/")
    assert refusal(join(friend)) == "room_expired"


@pytest.mark.parametrize("by_form", [True, False], ids=["form", "API"])
def test_opening_a_room_again_changes_only_the_terms_given(owner, friend, by_form):
    for terms, expected in [
        ({"turn_seconds": 300}, (300, None)),
        ({"invite": "friend"}, (300, friend.user.pk)),
        ({}, (300, friend.user.pk)),
        ({"turn_seconds": 60}, (60, friend.user.pk)),
    ]:
        owner.post("/rooms/", terms) if by_form else owner.send("/api/rooms/", **terms)
        assert Room.objects.values_list("turn_seconds", "invited").get() == expected


def test_an_old_decline_leaves_a_newer_challenge(room, owner, friend):
    owner.send("/api/rooms/", invite="friend")
    [first] = invitations(friend)
    for _ in range(2):
        assert friend.send("/api/rooms/012345/dismiss/", version=first["version"]).status_code == 200
    owner.send("/api/rooms/", invite="friend")
    assert refusal(friend.send("/api/rooms/012345/dismiss/", version=first["version"])) == "not_allowed"
    assert len(invitations(friend)) == 1


def test_an_old_close_leaves_a_room_that_has_changed_and_leads_to_what_is_there(room, owner, friend):
    def close(page):
        version = re.search(r'name="version" value="(\d+)"', page.text)[1]
        return owner.post("/rooms/012345/close/", {"version": version}, follow=True)

    old_page = owner.get("/rooms/012345/")
    owner.send("/api/rooms/", invite="friend")
    new_page = close(old_page)
    assert ("out of date" in new_page.text, len(invitations(friend))) == (True, 1)
    game = join(friend).json()
    assert close(new_page).request["PATH_INFO"] == f"/games/{game['id']}/"


@pytest.mark.parametrize(("host", "has_qr"), [("127.0.0.1:8000", False), ("localhost", False), ("games.test", True)])
def test_the_qr_code_is_shown_only_where_a_phone_could_use_it(room, owner, host, has_qr):
    page = owner.get("/rooms/012345/", headers={"host": host}).text
    assert ('class="segno"' in page, "--host" in page) == (has_qr, not has_qr)


def test_a_room_whose_match_is_over_says_that_it_has_closed(room, friend, outsider):
    join(friend)
    game = Game.objects.get()
    assert outsider.see(game).json()["error"]["message"] == "Only its players can see this game until it ends."
    friend.resign(game)
    assert refusal(join(outsider)) == "room_expired"


def test_the_host_sees_the_latest_request_first(room, owner, sign_up):
    for name in ("ann", "zoe", "bob"):
        friends.request(sign_up(name).user, owner.user)
    assert re.findall(">(ann|bob|zoe)<", owner.get("/rooms/012345/").text) == ["bob", "zoe", "ann"]
