"""Setting a code, and starting one's game of it."""

import re
from functools import partial

import pytest
from django.test import Client
from django.utils import translation

from accounts.players import Player
from games import bests
from games.codes import joining, links
from games.codes.models import Attempt, SetCode
from games.engine import CLASSIC
from games.models import Game, Seat
from games.modes import counted_seats
from tests.games.codes.steps import ask_to_play, begin, rows, set_code, solve
from tests.support.clients import Visitor, refusal
from tests.support.waiting import race


@pytest.mark.parametrize(
    ("typed", "rules", "answer"),
    [
        ("6-2-5-3", {}, "6253"),
        ("1111", {"repeats": True}, "1111"),
        ("０", {"digits": 1}, "0"),
        ("0918273645", {"digits": 10}, "0918273645"),
    ],
)
def test_a_guest_sets_a_code_under_any_solo_rules_and_another_solves_it(guest, typed, rules, answer):
    code = set_code(guest, typed, **rules)
    game = solve(Visitor(), code, "ミカ")
    assert (game.answer, game.rules) == (answer, guest.start(**rules).rules)
    assert rows(guest, code, "name", "tries", "solved", "guest") == [("ミカ", 1, True, True)]


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ({"code": "123"}, "wrong_length"),
        ({"code": "1237"}, "unknown_symbol"),
        ({"code": "1123"}, "repeated_symbol"),
        ({"code": "0012", "digits": 4}, "repeated_symbol"),
        ({"code": "0012", "digits": 4, "repeats": True}, "bad_request"),
        ({"code": 1234}, "bad_request"),
        ({"code": "1234", "nickname": "<b>x</b>"}, "invalid_nickname"),
    ],
)
def test_a_bad_code_is_refused_as_that_guess_would_be(guest, body, fault):
    assert refusal(guest.send("/api/codes/", **body)) == fault
    assert not SetCode.objects.exists()


def test_a_refused_form_keeps_what_was_chosen_and_typed_as_text(guest):
    response = guest.post("/codes/", {"kind": "digits", "digits": 3, "code": "025", "nickname": '"><b>x'})
    assert response.status_code == 400
    for kept in ('value="025"', "<option selected>3<", 'value="&quot;&gt;&lt;b&gt;x"', "Use letters of any language"):
        assert kept in response.text


def test_opening_the_link_starts_nothing_and_shows_nothing_of_the_code(guest):
    japanese = Visitor(headers={"Accept-Language": "ja"})
    codes = [set_code(japanese, typed, digits=4, nickname="Mika") for typed in ("0258", "9731")]
    pages = [guest.get(code.get_absolute_url()) for code in codes]
    assert not Game.objects.exists()
    assert set(guest.cookies) == {"csrftoken"}
    changing = r'value="\w{64}"|data-now="[\d.]+"'
    one, other = (re.sub(f"{changing}|{code.pk}", "", page.text) for code, page in zip(codes, pages, strict=True))
    assert one == other
    assert "<title>Mika set a code for you" in one
    with translation.override("ja"):
        in_the_setters_language = translation.gettext("%(name)s set a code for you") % {"name": "Mika"}
    assert f'og:title" content="{in_the_setters_language}' in one


def test_each_player_has_one_game_with_no_hints_and_the_setter_has_none(owner, friend, guest):
    code = set_code(owner)
    assert refusal(ask_to_play(owner, code)) == "own_code"
    assert refusal(ask_to_play(guest, code)) == "nickname_required"
    game = begin(guest, code, "Mika")
    assert begin(guest, code) == game
    assert game.get_absolute_url() in guest.get(code.get_absolute_url()).text
    assert refusal(guest.send(f"/api/games/{game.pk}/hint/")) == "not_allowed"
    assert "6253" not in guest.see(game).text
    assert solve(friend, code) == begin(friend, code)


def test_a_nickname_is_one_persons_on_a_link(guest):
    code = set_code(guest, nickname="Mika")
    begin(Visitor(), code, "Ren")
    assert [refusal(ask_to_play(Visitor(), code, name)) for name in ("mika", "ＲＥＮ")] == ["nickname_taken"] * 2
    assert (SetCode.objects.get().players, Game.objects.count()) == (1, 1)
    begin(Visitor(), set_code(guest), "Ren")


def test_a_newcomers_second_tap_gets_the_first_ones_link_and_game(owner):
    def tap_twice(path, **form):
        """Neither tap has a session yet, and the browser keeps only the second one's reply."""
        first, second = Client(), Client()
        first.get(path)
        second.cookies["csrftoken"] = first.cookies["csrftoken"].value
        urls = {each.post(path, form)["Location"] for each in (first, second)}
        assert len(urls) == 1
        return second.get(urls.pop())

    assert tap_twice("/codes/", code="6253").context["results"].is_setter
    assert tap_twice(SetCode.objects.get().get_absolute_url(), nickname="Mika").context["seat"] == Seat.objects.get()
    Client().post("/codes/", {"code": "6253"})
    assert SetCode.objects.count() == 2


def test_closing_stops_newcomers_and_lets_a_game_finish(owner, friend, outsider):
    code = set_code(owner)
    game = begin(friend, code)
    assert refusal(friend.send(f"/api/codes/{code.pk}/close/")) == "not_allowed"
    for _tap in range(2):
        assert owner.post(f"/codes/{code.pk}/close/").status_code == 302
    assert refusal(ask_to_play(outsider, code)) == "code_closed"
    assert "This link is closed" in outsider.post(code.get_absolute_url()).text
    assert solve(friend, code) == game
    assert rows(owner, code) == ["friend"]


def test_these_games_count_in_no_best_or_average(owner, friend):
    game = solve(friend, set_code(owner))
    assert not bests.of(Player(friend.user.pk))
    assert not Seat.objects.filter(counted_seats()).exists()
    assert friend.get(f"/api/games/{game.pk}/ending/").json()["lines"] == ["You are the first to finish this code."]


def test_making_links_is_limited_but_not_for_a_class_behind_one_address(settings, guest):
    assert settings.RATE_LIMITS["codes_by_address"][0] >= 40 * settings.RATE_LIMITS["codes_by_player"][0]
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"codes_by_player": (1, 600)}
    guest.start()
    set_code(guest)
    assert refusal(guest.send("/api/codes/", code="1234")) == "rate_limited"
    assert guest.post("/codes/", {"code": "1234"}).status_code == 429
    set_code(Visitor())


@pytest.mark.django_db(transaction=True)
class TestAtTheSameMoment:
    @pytest.fixture
    def code(self):
        return links.create(Player(guest="setter"), CLASSIC, "6253")

    def join_all(self, code, players):
        """What each (guest, nickname) was told: their game, or a refusal's code."""
        joins = (partial(joining.join, links.find(code.pk), Player(guest=guest), name) for guest, name in players)
        return [result if isinstance(result, Game) else result.code for result in race(*joins)]

    def test_the_last_places_are_given_once(self, code):
        SetCode.objects.update(players=998)
        told = self.join_all(code, [(f"guest{number}", f"Ren{number}") for number in range(2, 8)])
        assert (told.count("code_full"), Game.objects.count(), SetCode.objects.get().players) == (4, 2, 1000)

    @pytest.mark.parametrize("taken", [0, 999])
    def test_one_players_taps_take_one_place(self, code, taken):
        SetCode.objects.update(players=taken)
        assert set(self.join_all(code, [("guest", "Ren")] * 4)) == {Game.objects.get()}
        assert SetCode.objects.get().players == taken + 1

    def test_one_guest_gets_a_nickname(self, code):
        assert self.join_all(code, [("one", "Ren"), ("other", "ren")]).count("nickname_taken") == 1

    def test_a_solo_game_gets_one_link(self, owner):
        owner.resign(game := owner.start())
        made = race(*[partial(links.create_from_game, Player(owner.user.pk), game.pk)] * 3)
        assert set(made) == {SetCode.objects.get()} == {Attempt.objects.get().code}
