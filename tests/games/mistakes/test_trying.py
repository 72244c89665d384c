"""One position: who may try it, and what they are told."""

import re

import pytest

from games import analysis, store
from games.models import Game
from games.training.mistakes.models import Mistake
from tests.arena.races import steps as races
from tests.games.codes import steps as codes
from tests.games.mistakes.steps import offer, served, with_a_mistake
from tests.games.played import played
from tests.support.clients import miss, refusal


def wasteful(game, *visitors):
    """The players repeat one miss for two rounds, and the first gives up."""
    game.refresh_from_db()
    code = "1234" if game.secrets else miss(game)
    for visitor in visitors * 2:
        assert visitor.guess(game, code).status_code == 200
    visitors[0].resign(game)
    return store.load(game.pk)


def links_in_review(visitor, game):
    return re.findall(r'href="([^"]+)">Try this position again', visitor.get(f"/games/{game.pk}/review/").text)


def secret_duel(owner, friend):
    game = owner.start("cpu", variant="secret", level="easy", digits=5)
    owner.send(f"/api/games/{game.pk}/secret/", code="97531")
    Game.objects.filter(pk=game.pk).update(secrets="97531,56789", codes="01234 01234 01234 01234")
    owner.resign(game)
    return store.load(game.pk)


def duel(owner, friend):
    game = owner.start("cpu", first="player")
    Game.objects.filter(pk=game.pk).update(answer="4152", codes="1234 2156 4125 1452 1234 1234")
    owner.resign(game)
    return store.load(game.pk)


GAMES = {
    "solo": lambda owner, friend: wasteful(owner.start(), owner),
    "level 10": lambda owner, friend: wasteful(owner.start("arena", level=10), owner),
    "daily": lambda owner, friend: wasteful(owner.start("daily"), owner),
    "set code": lambda owner, friend: wasteful(codes.begin(owner, codes.set_code(friend)), owner),
    "duel": duel,
    "secret duel": secret_duel,
}


@pytest.mark.parametrize("kind", GAMES)
def test_each_mistake_in_a_review_can_be_tried_and_is_judged_as_the_review_judges(owner, friend, kind):
    game = GAMES[kind](owner, friend)
    mistakes = [guess for guess in analysis.review_of(game.position).guesses if guess.verdict.is_mistake]
    links = links_in_review(owner, game)
    assert len(links) == len(mistakes) > 0
    for guess in mistakes:
        link = f"/mistakes/{game.pk}/{guess.seat}/{guess.number}/"
        assert link in links
        board = owner.get(link).context["setup"]["game"]
        assert [row["code"] for row in board["guesses"]] == [
            code for code, _score in game.position.clues(guess.seat)[: guess.number - 1]
        ]
        same = offer(owner, game, guess.number, guess.seat, code=guess.code).json()
        assert same["offered"] == same["played"] == {"code": guess.code, "verdict": guess.verdict, "skill": guess.skill}
        assert (same["well"], same["best"]) == (False, None)
        best = offer(owner, game, guess.number, guess.seat, code=guess.best.code).json()
        assert (best["well"], best["offered"]["skill"], best["best"]) == (True, 100, guess.best.code)


def test_neither_the_answer_nor_the_best_guess_is_shown_unasked(owner):
    game = played(owner, "90817", "01234", "01234", "90817", digits=5)
    best = analysis.review_of(game.position).guesses[1].best.code
    poor = offer(owner, game, code="01234")
    for text in (owner.get(f"/mistakes/{game.pk}/0/2/").text.split("<main")[1], poor.text):
        assert not any(code in text or " ".join(code) in text for code in (game.answer, best))
    assert " ".join(best) in offer(owner, game, reveal=True).json()["html"]


def test_someone_elses_position_can_be_tried_and_records_nothing(owner, guest):
    game = with_a_mistake(owner)
    before = list(Mistake.objects.values())
    best = offer(guest, game, reveal=True).json()["best"]
    reply = offer(guest, game, code=best).json()
    assert (reply["well"], reply["standing"]) == (True, None)
    assert list(Mistake.objects.values()) == before


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"code": "123"}, "wrong_length"),
        ({"code": ""}, "wrong_length"),
        ({"code": "1237"}, "unknown_symbol"),
        ({"code": "1123", "reveal": True}, "repeated_symbol"),
        ({"code": 1234}, "bad_request"),
        ({}, "bad_request"),
    ],
)
def test_an_invalid_code_is_refused_by_name_and_costs_nothing(owner, settings, body, code):
    game = with_a_mistake(owner)
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"solver_by_player": (1, 3600)}
    assert refusal(offer(owner, game, **body)) == code
    assert served(owner) == (game.pk, 2)
    assert offer(owner, game, code="１-２-３-４").status_code == 200
    assert refusal(offer(owner, game, code="1234")) == "rate_limited"


@pytest.mark.parametrize(("seat", "number"), [(0, 0), (0, 3), (0, 4), (1, 2), (10**30, 10**30)])
def test_a_guess_that_was_not_made_or_that_won_has_no_position(owner, seat, number):
    assert refusal(offer(owner, with_a_mistake(owner), number, seat, reveal=True)) == "not_found"


def test_running_and_hidden_games_are_refused(owner, friend, outsider):
    running = played(owner, "4152", "1234", "1234")
    daily = wasteful(owner.start("daily"), owner)
    attempt = wasteful(codes.begin(owner, codes.set_code(friend)), owner)
    source = with_a_mistake(owner)
    codes.pass_on(owner, source)
    for visitor, game in [(owner, running), (outsider, daily), (outsider, attempt), (outsider, source)]:
        assert refusal(offer(visitor, game, reveal=True)) == "not_allowed"
        assert visitor.get(f"/mistakes/{game.pk}/0/2/").status_code == 403


def test_a_races_games_wait_for_its_end(owner, friend):
    race = races.held(owner, friend)
    game = wasteful(races.deal(friend, race), friend)
    assert refusal(offer(friend, game, reveal=True)) == "race_not_over"
    races.act(owner, race, "end")
    assert offer(friend, game, reveal=True).json()["standing"] == "later"


def test_it_is_no_solver_for_a_running_game_that_counts(owner):
    old = with_a_mistake(owner, digits=4)
    played(owner, "4152", "1234", digits=4)  # this one has hints anyway
    assert served(owner) == (old.pk, 2)
    arena = played(owner, "8596", "5678", mode="arena", level=4)  # the same position in other digits
    assert refusal(offer(owner, old, reveal=True)) == "position_in_play"
    assert served(owner) is None
    assert arena.get_absolute_url() in owner.get("/mistakes/").text
    owner.resign(arena)
    assert served(owner) == (old.pk, 2)


def test_a_wrong_answer_to_a_puzzle_holds_up_no_position(guest):
    game, puzzle = with_a_mistake(guest), guest.start("puzzle", grade=1)
    Game.objects.filter(pk=puzzle.pk).update(answer=game.answer, codes="1234")
    assert served(guest) == (game.pk, 2)
