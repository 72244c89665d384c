import pytest

from games.models import Game
from tests.support.clients import Visitor, miss, refusal


def with_answer(game, answer):
    Game.objects.filter(pk=game.pk).update(answer=answer)
    return game


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ({}, {"symbols": "123456", "length": 4, "repeats": False, "limit": 10}),
        ({"repeats": True}, {"symbols": "123456", "length": 4, "repeats": True, "limit": 10}),
        ({"digits": 10}, {"symbols": "0123456789", "length": 10, "repeats": False, "limit": 500}),
    ],
)
def test_a_new_game(guest, options, rules):
    game = guest.send("/api/games/", mode="solo", **options).json()
    assert (game["rules"], game["guesses"], game["to_move"], game["outcome"]) == (rules, [], 0, None)


def test_a_guess_is_scored_and_kept(guest):
    game = with_answer(guest.start(), "4152")
    guest.guess(game, "２ １ ５ ６")
    assert guest.see(game).json()["guesses"] == [{"seat": 0, "code": "2156", "hits": 2, "blows": 1}]


def test_the_tenth_try_can_win(guest):
    game = guest.start()
    for _ in range(9):
        guest.guess(game, miss(game))
    assert guest.guess(game, game.answer).json()["outcome"] == {"reason": "solved", "winner": 0, "answer": game.answer}


def test_ten_misses_lose_and_show_the_answer(guest):
    game = guest.start()
    replies = [guest.guess(game, miss(game)).json()["outcome"] for _ in range(10)]
    assert replies == [None] * 9 + [{"reason": "exhausted", "winner": None, "answer": game.answer}]
    assert refusal(guest.guess(game, game.answer)) == "game_over"


def test_giving_up_shows_the_answer(guest):
    game = guest.start()
    assert guest.resign(game).json()["outcome"] == {"reason": "resigned", "winner": None, "answer": game.answer}


@pytest.mark.parametrize("answer", ["0", "0258"])
def test_a_leading_zero_is_kept(guest, answer):
    game = with_answer(guest.start(digits=len(answer)), answer)
    assert guest.guess(game, answer).json()["outcome"]["answer"] == answer


@pytest.mark.parametrize(
    ("options", "typed", "code", "cause"),
    [
        ({}, "1123", "repeated_symbol", "red (1)"),
        ({}, "123", "wrong_length", "4 colors, and this one has 3"),
        ({}, "1237", "unknown_symbol", "“7” is not in this game. Use 1 to 6"),
        ({"digits": 4}, "258", "wrong_length", "4 digits, and this one has 3"),
        ({"digits": 4}, "0880", "repeated_symbol", "You used 0 more"),
        ({}, "12\x004", "bad_request", "NUL"),
        ({}, 1234, "bad_request", "“code” must be a string"),
    ],
)
def test_an_invalid_guess_names_its_cause_and_costs_nothing(guest, options, typed, code, cause):
    game = guest.start(**options)
    response = guest.guess(game, typed)
    assert refusal(response) == code
    assert cause in response.json()["error"]["message"]
    assert guest.see(game).json()["version"] == game.version


@pytest.mark.parametrize(
    "body",
    [{}, {"mode": "arena"}, {"mode": "cpu", "level": "god"}, {"mode": "solo", "repeats": "yes"}]
    + [{"mode": "solo", "digits": level} for level in (0, 11, 4.5, "abc", True)],
)
def test_a_bad_request_starts_nothing(guest, body):
    assert refusal(guest.send("/api/games/", **body)) == "bad_request"
    assert not Game.objects.exists()


def test_the_same_request_twice_is_one_row(guest):
    game = guest.start()
    first, second = (guest.guess(game, miss(game), turn=0).json() for _ in range(2))
    assert first == second
    assert len(second["guesses"]) == 1
    assert refusal(guest.guess(game, miss(game, 2), turn=0)) == "stale_turn"


def test_a_score_or_time_in_the_request_is_ignored(guest):
    game = guest.start()
    reply = guest.send(f"/api/games/{game.pk}/guesses/", code=miss(game), turn=0, hits=4, deadline="2099-01-01").json()
    assert (reply["guesses"][0]["hits"], reply["deadline"], reply["outcome"]) == (0, None, None)


def test_a_guess_is_one_read_and_one_write(owner, django_assert_num_queries):
    game = owner.start()
    with django_assert_num_queries(4):  # after the login and its user
        owner.send(f"/api/games/{game.pk}/guesses/", code=miss(game), turn=0)


def test_the_api_needs_the_csrf_header(db):
    assert refusal(Visitor(enforce_csrf_checks=True).send("/api/games/", mode="solo")) == "not_allowed"


def test_play_now_remembers_the_repeats_switch(guest):
    guest.cookies["repeats"] = "on"
    assert guest.post("/games/new/", {"mode": "solo"}, follow=True).context["game"].repeats


def test_the_home_page_offers_only_ones_own_unfinished_game(guest, outsider):
    untouched, begun, finished = guest.start(), guest.start(), guest.start()
    guest.guess(begun, miss(begun))
    guest.guess(finished, finished.answer)
    home = guest.get("/").text
    assert [game.pk in home for game in (untouched, begun, finished)] == [False, True, False]
    assert begun.pk not in outsider.get("/").text
