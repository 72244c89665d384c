import json

import pytest

from accounts import moderation
from games.matches.modes import MATCHES
from games.matches.seating import seat_players
from games.models import Game
from tests.support.clients import Visitor, miss, refusal


@pytest.fixture(params=["solo", "daily", "cpu", "arena", "random", "room"])
def game(request, owner, friend):
    """One of each mode, with `owner` to move."""
    if request.param in ("random", "room"):
        return seat_players(MATCHES[request.param], owner.user.pk, friend.user.pk)
    return owner.start(request.param, level=4 if request.param == "arena" else "easy")


def test_nobody_can_move_in_anothers_game(game, outsider, guest, staff):
    guest.start()
    for stranger in (outsider, guest, Visitor(), staff):
        assert refusal(stranger.guess(game, game.answer)) == "not_allowed"
        assert refusal(stranger.resign(game)) == "not_allowed"
        assert refusal(stranger.send(f"/api/games/{game.pk}/hint/")) == "not_allowed"
    assert Game.objects.get(pk=game.pk).version == game.version


def test_only_a_random_match_can_be_watched(game, guest):
    expected = 200 if game.mode == "random" else 403
    assert (guest.see(game).status_code, guest.get(game.get_absolute_url()).status_code) == (expected, expected)


def test_a_finished_game_is_open_to_anyone_with_the_link_unless_it_is_todays_daily(game, owner, guest):
    owner.resign(game)
    assert guest.see(game).status_code == (403 if game.mode == "daily" else 200)


def test_no_response_holds_the_answer_before_the_end(game, owner, guest):
    # A marker, since four digits turn up by chance in ratings, times and tokens.
    Game.objects.filter(pk=game.pk).update(answer="☃☄★☆")
    page = game.get_absolute_url()
    responses = [owner.guess(game, "12"), owner.send(f"/api/games/{game.pk}/arrive/")]
    if game.mode != "cpu":  # which could not make sense of the marker's scores
        responses.append(owner.guess(game, "1234"))
    for visitor in (owner, guest):
        responses += [visitor.get(path) for path in (f"/api{page}", page, f"{page}review/", "/", "/play/", "/daily/")]
    responses += [owner.get("/accounts/export/"), owner.get("/players/owner/")]
    for response in responses:
        text = response.text + str(response.headers) + str(response.cookies)
        assert "☃" not in text
        assert json.dumps("☃")[1:-1] not in text
    assert "☃" in owner.resign(game).json()["outcome"]["answer"]


def test_an_unknown_game(guest):
    assert refusal(guest.get("/api/games/nothing/")) == "not_found"


def test_one_guest_is_not_another(guest):
    game, other = guest.start(), Visitor()
    other.start()
    assert refusal(other.guess(game, miss(game))) == "not_allowed"
    assert refusal(other.see(game)) == "not_allowed"


@pytest.mark.parametrize(("cause", "words"), [("logout", "You are signed out"), ("suspension", "have suspended")])
def test_a_player_whose_login_has_ended_is_told_why_and_offered_sign_in(game, owner, outsider, cause, words):
    owner.logout() if cause == "logout" else moderation.suspend(owner.user)
    for action in ("guesses", "resign", "abort", "hint", "arrive"):
        error = owner.send(f"/api/games/{game.pk}/{action}/", code="1234", turn=0).json()["error"]
        assert words in error["message"]
        assert (error["code"], error["sign_in"]) == ("not_allowed", True)
    if not game.traits.watchable:
        page = owner.get(game.get_absolute_url()).text
        assert f'class="button primary" href="/accounts/login/?next=/games/{game.pk}/"' in page
        assert ("suspended" in page) == (cause == "suspension")
    assert "suspended" not in Visitor().guess(game, "1234").text
    assert "sign_in" not in outsider.guess(game, "1234").json()["error"]
