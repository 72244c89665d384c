import re
from random import Random

import pytest
from django.utils import translation

from accounts.players import Player
from games import backlog, bests
from games.engine import score
from games.engine.puzzles import KINDS, Puzzle, dealing, explain
from games.models import Analysis, Game
from games.training.puzzles import sentences, steps, stored, wording
from games.training.puzzles.models import PuzzleRating
from tests.games.puzzles.steps import record, solve, step
from tests.support.clients import miss, refusal


@pytest.mark.parametrize("rules", [{}, {"repeats": True}, {"digits": 3}, {"digits": 4}, {"digits": 5}])
def test_the_steps_of_each_kind_lead_to_its_answer(guest, rules):
    game = guest.start("puzzle", grade=2, **rules)
    shown = guest.see(game).json()
    assert (shown["grade"], shown["rated"], shown["guesses"]) == (2, False, [])
    assert all(score(game.answer, clue["code"]) == (clue["hits"], clue["blows"]) for clue in shown["clues"])
    cells, taken = {(place, symbol) for place in range(game.length) for symbol in game.symbols}, []
    while not (taken and taken[-1]["last"]):
        taken.append(step(guest, game, len(taken)).json())
        cells -= {(cell["place"], cell["symbol"]) for cell in taken[-1]["ruled_out"]}
    assert cells == set(enumerate(game.answer))
    assert refusal(step(guest, game, len(taken))) == "bad_request"
    assert len(guest.get(f"/api/games/{game.pk}/steps/").json()["steps"]) == len(taken)
    assert not PuzzleRating.objects.exists()


def test_a_wrong_answer_names_the_row_that_it_breaks_and_only_the_first_answer_is_rated(guest):
    game = guest.start("puzzle")
    for _tap in range(2):
        shown = guest.guess(game, miss(game), turn=0).json()
    broken, clue = shown["broken"], shown["clues"][shown["broken"]["row"]]
    assert (broken["hits"], broken["blows"]) == score(miss(game), clue["code"]) != (clue["hits"], clue["blows"])
    assert (change := shown["players"][0]["rating_change"]) < 0
    step(guest, game)
    for shift in [1, 2] * 6:  # more than a solo game allows
        guest.guess(game, miss(game, shift))
    assert guest.guess(game, game.answer).json()["outcome"]["winner"] == 0
    assert (record(), PuzzleRating.objects.get().value) == ((1, 0, 0), 1500 + change)


@pytest.mark.parametrize("giving_in", [step, lambda visitor, game: visitor.resign(game)], ids=["step", "skip"])
def test_a_step_or_a_skip_is_one_miss_and_ends_the_run(owner, giving_in):
    solve(owner), solve(owner)
    assert record() == (2, 2, 2)
    before, game = PuzzleRating.objects.get().value, owner.start("puzzle")
    giving_in(owner, game), giving_in(owner, game), owner.guess(game, game.answer)
    rating = PuzzleRating.objects.get()
    assert (record(), rating.best_run) == ((3, 2, 0), 2)
    assert rating.value < before > 1500


def test_steps_are_free_once_it_is_over_and_not_before(owner):
    game = owner.start("puzzle")
    assert owner.get(f"/api/games/{game.pk}/steps/").json() == {"steps": []}
    owner.guess(game, game.answer)
    assert owner.get(f"/api/games/{game.pk}/steps/").json()["steps"][-1]["last"]
    assert not step(owner, game).json()["game"]["hinted"]
    assert record() == (1, 1, 1)


def test_walking_through_the_steps_spends_the_solvers_limit_once(guest, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"solver_by_player": (1, 3600)}
    game = guest.start("puzzle", digits=4, grade=3)
    count = len(steps.of(stored.puzzle_in(game)))
    assert [step(guest, game, number).status_code for number in range(count)] == [200] * count
    assert [step(guest, game, number).status_code for number in (0, count)] == [429, 429]


def test_one_rated_puzzle_is_open_and_another_kind_is_no_way_round_it(owner):
    game = owner.start("puzzle")
    assert owner.start("puzzle") == game
    error = owner.send("/api/games/", mode="puzzle", digits=4).json()["error"]
    assert (error["code"], error["game"]) == ("game_open", game.pk)
    solve(owner, grade=1)
    assert record() == (0, 0, 0)
    assert game.get_absolute_url() in owner.get("/puzzles/").text
    owner.resign(game)
    assert owner.start("puzzle", digits=4).length == 4


def test_the_rating_picks_the_grade(owner):
    assert solve(owner).extras["grade"] == 1
    PuzzleRating.objects.update(mean=2100)
    assert owner.start("puzzle").extras["grade"] == 5


def test_bad_input_is_refused_and_costs_nothing(owner):
    for body in ({"grade": 0}, {"grade": 6}, {"grade": "2"}, {"grade": True}, {"digits": 2}, {"digits": 6}):
        assert refusal(owner.send("/api/games/", mode="puzzle", **body)) == "bad_request"
    for form in ({"kind": "digits-9"}, {"kind": "colors", "grade": "9"}):
        assert owner.post("/puzzles/", form).status_code == 400
    assert not Game.objects.exists()
    game = owner.start("puzzle")
    assert [refusal(step(owner, game, number)) for number in (-1, 99, "0", None)] == ["bad_request"] * 4
    assert [refusal(owner.guess(game, code)) for code in ("123", "1123")] == ["wrong_length", "repeated_symbol"]
    assert refusal(owner.send(f"/api/games/{game.pk}/hint/")) == "not_allowed"
    assert step(owner, owner.start("solo")).json()["error"]["message"] == "Steps are for puzzles only."
    assert (record(), owner.see(game).json()["version"]) == ((0, 0, 0), 1)


def test_a_puzzle_has_no_review_and_stays_out_of_skill_and_bests(owner):
    game = solve(owner)
    assert "has no review" in owner.get(f"/games/{game.pk}/review/").text
    assert backlog.claim() == []
    assert not Analysis.objects.exists()
    assert not bests.of(Player(owner.user.pk))


def test_a_link_starts_nothing_and_gives_nothing_away(owner, guest):
    game = owner.start("puzzle", digits=5)
    link = game.extras["link"]
    assert stored.puzzle_behind(link.split("/")[2]) == stored.puzzle_in(game)
    assert owner.post(link).url == game.get_absolute_url()  # and not a copy, whose steps would be free
    owner.guess(game, game.answer)
    page = guest.get(link).text
    assert " ".join(game.extras["clues"][0]["code"]) in page
    assert not any(secret in page for secret in (" ".join(game.answer), game.pk, "owner"))
    assert Game.objects.count() == 1
    assert [guest.see(game).status_code, guest.get(game.get_absolute_url()).status_code] == [403, 403]
    assert guest.post(link).url == guest.post(link).url
    copy = Game.objects.exclude(pk=game.pk).get()
    assert (copy.answer, copy.rated, guest.see(game).status_code) == (game.answer, False, 403)
    guest.resign(copy)
    assert guest.get(game.get_absolute_url()).status_code == 200
    assert guest.get(link.replace("/puzzles/", "/puzzles/1")).status_code == 404


@pytest.mark.parametrize("language", ["en", "ja", "zh-hans", "zh-hant", "ko"])
def test_every_reason_is_put_into_whole_words(language):
    random, seen = Random(3), set()
    with translation.override(language):
        for rules in KINDS[:4] * 25:
            puzzle = Puzzle(rules, dealing.draw_clues(rules, random), grade=1)
            for each in explain(rules, puzzle.clues):
                text = wording.why(puzzle, each) + wording.ruled_out(rules, each)
                assert not any(gap in text for gap in ("%", "None", "  ", " .", " ,", "()", "。 ", " 红 还")), text
                assert language != "ko" or not re.search("[A-Za-z]", text), text
                seen.add(each.reason.name)
    assert len(seen) > 20
    assert seen <= {*sentences.REASONS, *sentences.FAULTS}


def test_a_step_with_no_short_argument_works_an_example_and_the_last_step_names_the_answer():
    random, worked = Random(3), set()
    for rules in KINDS[1:4] * 15:
        puzzle = Puzzle(rules, dealing.draw_clues(rules, random), grade=1)
        solution = explain(rules, puzzle.clues)
        assert wording.why(puzzle, solution[-1]).endswith(f"That leaves only {dealing.answer_to(rules, puzzle.clues)}.")
        for each in solution:
            if each.reason.name in {"no_fit", *sentences.FAULTS}:
                row = each.reason.rows[-1]
                hits, blows = score(each.example, puzzle.clues[row][0])
                would = f"{hits} hits? and {blows} blows?" if rules.repeats else f"{hits}A{blows}B"
                assert re.search(f"as in {each.example}: row {row + 1} would score {would}", wording.why(puzzle, each))
                worked.add(each.reason.name)
    assert len(worked) == 5
