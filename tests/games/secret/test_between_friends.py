import re
from datetime import timedelta
from functools import partial

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.players import Player
from games import clock, play, store
from games.formats import BY_KEY, Format
from games.matches import table
from games.matches.models import Room
from games.models import Analysis, Game
from tests.games.matches.online import go_online
from tests.games.secret.steps import FIRST, MISS, SECOND, begin, own_code, seat, set_code
from tests.support.clients import refusal
from tests.support.waiting import race


@pytest.fixture
def time_out(run_out):
    def time_out(game):
        run_out(game)
        clock.settle_all()
        return store.load(game.pk)

    return time_out


def leave_seconds(seconds):
    Game.objects.update(deadline=timezone.now() + timedelta(seconds=seconds))


def seconds_left(game):
    return (store.load(game.pk).deadline - timezone.now()).total_seconds()


def invitation_of(player):
    [invitation] = player.get("/api/lobby/").json()["invitations"]
    return invitation


def test_a_challenge_says_what_it_is_and_is_played_to_a_draw(owner, friend):
    room = owner.send("/api/rooms/", invite="friend", variant="secret", digits=5).json()["room"]
    assert invitation_of(friend).items() >= {"variant": "secret", "digits": 5}.items()
    for player in (owner, friend):
        assert "Secret duel · 5 digits" in player.get(f"/rooms/{room}/").text
    joined = friend.send(f"/api/rooms/{room}/join/").json()
    assert (joined["variant"], joined["rated"], joined["rules"]["limit"]) == ("secret", False, 30)
    game = store.load(joined["id"])
    first, second = (owner, friend) if joined["players"][0]["name"] == "owner" else (friend, owner)

    assert [each["ready"] for each in set_code(second, game, SECOND).json()["players"]] == [False, True]
    assert (own_code(first, game), own_code(second, game)) == (None, SECOND)
    assert refusal(first.guess(game, MISS)) == "secrets_pending"
    set_code(first, game, FIRST)
    assert first.guess(game, SECOND).json()["outcome"] is None
    outcome = second.guess(game, FIRST).json()["outcome"]
    assert outcome == {"reason": "solved", "winner": None, "answer": SECOND, "secrets": [FIRST, SECOND]}
    assert owner.get("/players/owner/").context["matches"].record == (0, 0, 1)


def test_a_bad_code_gets_a_guesss_refusal_and_a_set_one_stays(owner, friend):
    game, running = seat(owner, friend), owner.start(digits=5)
    for code in ("1234", "1234x", "12344", ""):
        assert set_code(owner, game, code).json() == owner.guess(running, code).json()
    assert refusal(set_code(owner, game)) == refusal(set_code(owner, game, 97531)) == "bad_request"
    stored = set_code(owner, game, FIRST).json()
    assert set_code(owner, game, "９７５３１").json() == set_code(owner, game, draw=True).json() == stored
    assert refusal(set_code(owner, game, MISS)) == "secret_already_set"
    set_code(friend, game, draw=True)
    assert (own_code(owner, game), len(set(own_code(friend, game)))) == (FIRST, 5)
    assert refusal(owner.send(f"/api/games/{game.pk}/hint/")) == "not_allowed"


@pytest.mark.parametrize("path", ["/api/rooms/", "/api/games/"])
def test_rules_that_a_variant_does_not_offer_are_refused_by_name(owner, path):
    for body in ({"digits": 2}, {"digits": 6}, {"repeats": True}):
        response = owner.send(path, mode="cpu", variant="secret", **body)
        assert refusal(response) == "bad_request"
        assert "4 colors / 3 digits / 4 digits / 5 digits" in response.json()["error"]["message"]
    for body in ({"digits": 4}, {"repeats": True}, {"variant": "other"}, {"variant": 1}):
        assert refusal(owner.send(path, mode="cpu", **{"variant": "shared"} | body)) == "bad_request"
    assert (Game.objects.count(), Room.objects.count()) == (0, 0)


def test_a_duel_that_names_no_variant_has_the_shared_answer_whatever_its_rules(owner):
    for body in ({"digits": 4}, {"repeats": True}):
        assert Format.of(owner.start("cpu", **body)) == Format()
    for body in ({"digits": 4}, {"repeats": True}, {"digits": "many", "repeats": True}):
        assert Room.objects.get(code=owner.send("/api/rooms/", **body).json()["room"]).format == Format()


def test_both_codes_share_one_turn_and_the_second_starts_the_first_guesss(owner, friend):
    game = seat(owner, friend, arrive=False)
    assert set_code(owner, game, FIRST).json()["deadline"] is None  # the friend has yet to come
    friend.send(f"/api/games/{game.pk}/arrive/")
    assert 30 < seconds_left(game) <= 60
    owner.resign(game)

    game = seat(owner, friend)
    leave_seconds(20)
    set_code(friend, game, SECOND)
    assert seconds_left(game) <= 20
    clock.renew_turns()  # after an outage
    assert seconds_left(game) > 30
    leave_seconds(20)
    set_code(owner, game, FIRST)
    assert seconds_left(game) > 30
    leave_seconds(20)
    set_code(owner, game, FIRST)
    assert seconds_left(game) <= 20


def test_missing_the_time_to_set_a_code_aborts_however_often(owner, friend, time_out):
    for _ in range(2):
        game = seat(owner, friend)
        set_code(owner, game, FIRST)
        game = time_out(game)
        assert [(each.result, each.no_show) for each in game.seated] == [("void", False), ("void", True)]
    outcome = {"reason": "aborted", "winner": None, "answer": "", "secrets": [FIRST, None]}
    assert owner.see(game).json()["outcome"] == outcome
    assert refusal(set_code(friend, game, SECOND)) == "game_over"
    assert "No guess was made at this code." in owner.get(f"/games/{game.pk}/review/").text


def test_the_last_guess_cannot_be_escaped_by_waiting_or_resigning(owner, friend, time_out):
    owner.guess(game := begin(owner, friend), SECOND)
    assert time_out(game).position.outcome == ("timeout", 0)
    owner.guess(game := begin(owner, friend), SECOND)
    assert friend.resign(game).json()["outcome"]["winner"] == 0


@pytest.mark.parametrize("turns", [0, 1, 30])
def test_a_duel_cut_short_or_played_out_has_its_review_and_endings(owner, friend, turns):
    game = begin(owner, friend)
    for turn in range(turns):
        (owner, friend)[turn % 2].guess(game, MISS)
    friend.resign(game)
    assert store.load(game.pk).position.outcome == (("exhausted", None) if turns == 30 else ("resigned", 0))
    for player in (owner, friend):
        paths = (f"/games/{game.pk}/review/", f"/api/games/{game.pk}/ending/", "/progress/")
        assert [player.get(path, follow=True).status_code for path in paths] == [200] * 3


def test_a_guess_is_one_read_and_one_write(owner, friend, django_assert_num_queries):
    game = begin(owner, friend)
    with django_assert_num_queries(2):
        play.guess(game.pk, Player(owner.user.pk), MISS, 0)


def test_a_rematch_keeps_the_format_swaps_the_seats_and_asks_for_new_codes(owner, friend):
    owner.resign(game := begin(owner, friend))
    for player in (owner, friend):
        table.answer_rematch(game.pk, Player(go_online(player, game.group).user.pk), wanted=True)
    rematch = store.load(Game.objects.get(rematch_of=game).pk)
    assert (rematch.variant, rematch.rules, rematch.position.unready) == ("secret", game.rules, [0, 1])
    assert [each.name for each in rematch.seated] == ["friend", "owner"]


def test_each_side_gets_its_own_review_and_figures(owner, friend):
    game = begin(owner, friend)
    for player, code in [(owner, MISS), (friend, MISS), (owner, MISS), (friend, FIRST)]:
        player.guess(game, code)
    hunts = friend.get(f"/games/{game.pk}/review/").context["hunts"]
    assert [(hunt["answer"], [row["same_as"] for row in hunt["rows"]]) for hunt in hunts] == [
        (FIRST, [None, None]),
        (SECOND, [None, 1]),
    ]
    skill, _luck = owner.get(f"/api/games/{game.pk}/ending/").json()["figures"]
    assert (skill["name"], skill["value"]) == ("skill", "0")
    assert list(Analysis.objects.values_list("kind", flat=True)) == ["secret"] * 2


def test_whoever_accepts_an_invitation_that_has_changed_is_asked_again(owner, friend):
    room = owner.send("/api/rooms/", invite="friend").json()["room"]
    old = invitation_of(friend)["version"]
    assert "data-automatic" in friend.get(f"/rooms/{room}/?version={old}").text
    owner.post("/rooms/", {"format": "secret-3"})
    owner.send("/api/rooms/", turn_seconds=300)  # which leaves the format alone

    assert refusal(friend.send(f"/api/rooms/{room}/join/", version=old)) == "not_allowed"
    page = friend.post(f"/rooms/{room}/", {"version": old}, follow=True).text
    assert "Secret duel · 3 digits" in page
    assert "data-automatic" not in page
    assert not Game.objects.exists()
    friend.post(f"/rooms/{room}/", {"version": invitation_of(friend)["version"]})
    assert Game.objects.values_list("variant", "length", "turn_seconds").get() == ("secret", 3, 300)


def test_a_plain_link_to_a_secret_duel_shows_its_terms_and_waits_for_a_tap(owner, friend, outsider):
    room = f"/rooms/{owner.send('/api/rooms/', invite='friend', variant='secret', digits=3).json()['room']}/"
    page = friend.get(room).text
    assert ("Secret duel · 3 digits" in page, "data-automatic" in page, "just changed" in page) == (True, False, False)
    assert "data-automatic" in friend.get(room, {"version": invitation_of(friend)["version"]}).text
    outsider.post(reverse("change_friend"), {"player": "owner", "action": "request"})
    assert "you can join as soon as it is accepted" in outsider.get(room).text


@pytest.mark.parametrize("path", ["/friends/", "/players/friend/"])
def test_a_challenge_from_outside_the_room_names_its_game(owner, friend, path):
    go_online(friend)
    default, *others = re.findall(r'name="format" value="([^"]+)"', owner.get(path).text)
    assert (BY_KEY[default], {default, *others}) == (Format(), BY_KEY.keys())
    room = owner.send("/api/rooms/", variant="secret", turn_seconds=300).json()["room"]
    assert (
        f'value="{default}">Challenge' not in owner.get(f"/rooms/{room}/").text
    )  # there, the room's terms are in view
    owner.post("/rooms/", {"invite": "friend", "format": default})
    assert invitation_of(friend).items() >= {"variant": "shared", "turn_seconds": 300}.items()


def test_crossing_challenges_meet_only_if_they_are_for_the_same_game(owner, friend):
    owner.send("/api/rooms/", invite="friend")
    friend.send("/api/rooms/", invite="owner", variant="secret")
    assert not Game.objects.exists()
    owner.send("/api/rooms/", invite="friend", variant="secret")
    assert Game.objects.get().variant == "secret"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("arrived", [True, False])
def test_codes_set_at_once_are_both_kept_and_start_the_clock_once(owner, friend, arrived):
    for _ in range(4):
        game = seat(owner, friend, arrive=arrived)
        moves = [(owner, FIRST), (friend, SECOND)] * 2
        results = race(*(partial(play.set_secret, game.pk, Player(each.user.pk), code) for each, code in moves))
        after = store.load(game.pk)
        assert (after.position.secrets, after.waiting) == ((FIRST, SECOND), False)
        assert after.version == game.version + 2 + (not arrived)
        assert {each.deadline for each in results if not each.position.unready} == {after.deadline}
        owner.resign(game)


@pytest.mark.django_db(transaction=True)
def test_of_one_players_codes_racing_exactly_one_is_set(owner, friend):
    game, codes = seat(owner, friend), [FIRST, SECOND, MISS]
    results = race(*(partial(play.set_secret, game.pk, Player(owner.user.pk), code) for code in codes))
    told = {code: getattr(result, "code", "ok") for code, result in zip(codes, results, strict=True)}
    assert told == dict.fromkeys(codes, "secret_already_set") | {own_code(owner, game): "ok"}
