import re

import pytest
from django.utils.html import strip_tags

from accounts.players import Player
from games import store
from games.engine import SECRET, hunter, solver
from games.models import Game
from games.practice.ladder import ladders_of
from games.practice.opponents import OPPONENTS
from tests.games.secret.steps import set_code
from tests.support.clients import refusal


def start(player, **options):
    return store.load(player.start("cpu", **{"variant": "secret", "digits": 4, "level": "master"} | options).pk)


def waste(game):
    """A guess that is not the CPU's code."""
    return next(code for code in ("0123", "4567") if code not in game.position.secrets)


@pytest.mark.parametrize(("first", "seat"), [("player", 0), ("cpu", 1)])
def test_a_guest_sets_a_code_and_master_finds_it(guest, first, seat):
    game = start(guest, first=first)
    assert [each["ready"] for each in guest.see(game).json()["players"]] == [seat == 1, seat == 0]
    assert refusal(guest.guess(game, "0123")) == "secrets_pending"
    assert refusal(guest.send(f"/api/games/{game.pk}/hint/")) == "secrets_pending"
    state = set_code(guest, game, "0258").json()
    assert (len(state["guesses"]), state["to_move"]) == (seat, seat)
    assert set_code(guest, game, "0258").json() == state
    while not state["outcome"]:
        state = guest.guess(game, waste(game)).json()
    assert (state["outcome"]["winner"], state["outcome"]["answer"]) == (1 - seat, "0258")
    assert len(state["guesses"]) in range(2, 15, 2)


def test_the_cpu_plays_from_its_own_rows_under_one_seed_that_is_not_the_games_id(guest):
    game = start(guest, first="cpu")

    def replay(secret, guess):
        Game.objects.update(secrets="9876", codes="", reason="")
        set_code(guest, game, secret)
        return [row["code"] for row in guest.guess(game, guess).json()["guesses"]][::2]

    opening = replay("0258", "0123")[0]
    assert replay("1357", "0123")[0] == opening
    secret = opening[::-1]
    assert replay(secret, "0123") == replay(secret, "4567")
    others = [start(guest, first="cpu") for _ in range(3)]
    played = [set_code(guest, each, "0258").json()["guesses"][0]["code"] for each in others]
    assert len({opening, *played}) > 1
    assert played != [hunter.choose("master", each.rules, [], each.pk) for each in others]


def test_a_hint_is_the_solo_solvers_on_the_players_own_rows(guest):
    game = start(guest, first="cpu")
    Game.objects.update(secrets="9876,0258", codes="4567")
    guest.guess(game, "0126")
    hint = guest.send(f"/api/games/{game.pk}/hint/").json()
    advice = solver.advise(game.rules, [("0126", (1, 0))])
    assert (hint["code"], hint["remaining"], hint["game"]["hinted"]) == (advice.code, advice.candidates, True)


def test_perfect_is_offered_only_for_the_shared_answer(guest):
    reply = guest.send("/api/games/", mode="cpu", variant="secret", level="perfect")
    assert (reply.status_code, Game.objects.count()) == (400, 0)
    assert "easy, normal, hard, master" in reply.text
    assert ['value="perfect"' in guest.get(path).text for path in ("/cpu/", "/cpu/secret/")] == [True, False]
    with pytest.raises(ValueError, match="perfect does not play secret duels"):
        hunter.choose("perfect", SECRET.duels[0], [], "seed")


def test_wins_climb_a_ladder_of_their_own_which_the_pages_show(owner):
    game = start(owner, level="easy")
    opening = OPPONENTS[SECRET].guess(game, "easy", [])
    set_code(owner, game, opening[::-1])
    assert owner.guess(game, game.position.target(0)).json()["outcome"]["winner"] == 0
    ladders = ladders_of(Player(owner.user.pk))
    assert {variant.name: ladder.played for variant, ladder in ladders.items()} == {"shared": 0, "secret": 1}
    for path in ("/", "/cpu/secret/", "/players/owner/"):
        assert ladders[SECRET].summary in owner.get(path).text
    assert ladders[SECRET].summary not in owner.get("/cpu/").text


def test_home_offers_a_duel_by_the_players_own_guesses(guest):
    start(guest, first="cpu")
    Game.objects.update(secrets="9876,0258", codes="4567 0126 1389")
    for path in ("/", "/unfinished/"):
        assert re.search(r"0\s*1\s*2\s*6\s+1 guess so far", strip_tags(guest.get(path).text))


def test_the_forms_start_it_and_the_repeats_switch_does_not_get_in_the_way(guest):
    guest.cookies["repeats"] = "on"
    for form in ({"variant": "secret", "digits": ""}, {"variant": "secret", "digits": 3}, {}):
        guest.post("/games/new/", {"mode": "cpu", **form})
    games = Game.objects.order_by("created_at").values_list("variant", "length", "repeats")
    assert list(games) == [("secret", 4, False), ("secret", 3, False), ("shared", 4, False)]
