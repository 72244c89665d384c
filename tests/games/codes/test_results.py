"""Who sees which results, boards and reviews."""

import pytest

from accounts import friends, moderation
from accounts.players import Player
from games import play
from games.codes import api, joining
from games.codes.models import Attempt, SetCode
from tests.games.codes.steps import ask_to_play, begin, looks_at, pass_on, rows, set_code, solve
from tests.support.clients import Visitor, miss, refusal
from tests.support.staff import act, admin_url, appoint, listed


def news(visitor):
    return visitor.get("/").context["new_results"]


def test_results_and_boards_are_for_the_setter_and_those_who_have_finished(owner, friend, outsider, guest):
    code = set_code(owner)
    solved, running = solve(friend, code, misses=1), begin(outsider, code)
    for visitor in (outsider, guest):
        assert (rows(visitor, code), looks_at(visitor, solved)) == ([], {403})
        assert solved.pk not in visitor.get(code.get_absolute_url()).text
    assert code.pk not in guest.get(solved.get_absolute_url()).text  # a public profile leads here
    assert (looks_at(owner, solved), looks_at(owner, running)) == ({200}, {403})

    outsider.resign(running)
    ranked = [("friend", 2, True, 1), ("outsider", 0, False, None)]
    for visitor in (owner, outsider):
        assert rows(visitor, code, "name", "tries", "solved", "rank") == ranked
        assert looks_at(visitor, solved) == {200}
        assert solved.pk in visitor.get(code.get_absolute_url()).text
    solve(guest, set_code(owner), "Mika")
    assert looks_at(guest, solved) == {403}


def test_results_are_ranked_across_pages(owner, monkeypatch):
    monkeypatch.setattr(api, "PAGE_SIZE", 20)
    code = set_code(owner)
    for number in range(27):
        player = Player(guest=f"guest{number}")
        game = joining.join(code, player, f"Ren{number + 20}")
        for turn, guess in enumerate([miss(game)] * (number < 3) + [game.answer]):
            play.guess(game.pk, player, guess, turn)
    first, second = (owner.get(f"/api/codes/{code.pk}/", {"page": page}).json() for page in (1, 2))
    assert (first["has_next"], second["has_next"]) == (True, False)
    assert [row["rank"] for row in first["rows"] + second["rows"]] == [1] * 24 + [25] * 3
    page = owner.get(code.get_absolute_url(), {"page": 2})
    assert [(rank, attempt.name) for rank, attempt in page.context["rows"]] == [(25, "Ren21"), (25, "Ren22")]


@pytest.mark.parametrize("setter", ["owner", "guest"])
def test_home_tells_the_setter_of_results_until_they_are_seen(request, setter, friend, outsider):
    setter = request.getfixturevalue(setter)
    code = set_code(setter)
    begin(outsider, code)
    solve(friend, code)
    friend.get(code.get_absolute_url())
    assert (news(setter), news(friend)) == ("1 new result", "")
    assert "1 new<" in setter.get("/codes/").text
    assert ">New<" in setter.get(code.get_absolute_url()).text
    assert news(setter) == ""


def test_a_code_sent_back_reaches_the_setter_alone(owner, friend, outsider):
    code = set_code(owner, "025", digits=3)
    solve(friend, code)
    solve(outsider, code)
    owner.get(code.get_absolute_url())
    assert friend.get(f"/codes/?back={code.pk}").context["rules"] == code.rules
    reply = friend.post(f"/codes/?back={code.pk}", {"code": "1234"})["Location"]
    assert news(owner) == "1 new result"
    assert [reply in visitor.get(code.get_absolute_url()).text for visitor in (owner, outsider)] == [True, False]


def test_only_a_code_that_will_reach_the_setter_is_said_to(owner, friend, outsider):
    code = set_code(owner)
    solve(friend, code)
    begin(outsider, code)
    for player in (owner, friend, outsider):
        path = f"/codes/?back={code.pk}"
        told = ["A code for" in player.get(path).text]
        told.append("where the setter can play it" in player.post(path, {"code": "1234"}, follow=True).text)
        assert told == [player is friend] * 2


def test_a_solo_game_that_is_passed_on_is_the_setters_result_and_hidden_while_it_can_be_played(owner, friend, guest):
    source = owner.start()
    assert pass_on(owner, source).status_code == 403
    owner.guess(source, miss(source))
    owner.guess(source, source.answer)
    assert (pass_on(friend, source).status_code, looks_at(guest, source)) == (403, {200})
    assert pass_on(owner, source)["Location"] == pass_on(owner, source)["Location"]
    code = SetCode.objects.get()
    assert (looks_at(friend, source), news(owner)) == ({403}, "")

    solve(friend, code)
    assert rows(friend, code, "name", "tries", "setter") == [("friend", 1, False), ("owner", 2, True)]
    assert looks_at(friend, source) == {200}
    last = begin(player := Visitor(), code, "Mika")
    owner.send(f"/api/codes/{code.pk}/close/")
    assert looks_at(player, source) == {403}
    player.resign(last)
    assert looks_at(guest, source) == {200}


def test_a_setters_game_with_hints_has_no_rank_and_one_with_no_guess_is_no_result(owner, friend):
    hinted, given_up, daily = owner.start(), owner.start(), owner.start("daily")
    owner.send(f"/api/games/{hinted.pk}/hint/")
    owner.guess(hinted, hinted.answer)
    owner.resign(given_up)
    owner.resign(daily)
    assert refusal(owner.send("/api/codes/", game=daily.pk)) == "not_allowed"
    one, other = (set_code(owner, None, game=game.pk) for game in (hinted, given_up))
    solve(friend, one, misses=1)
    assert rows(friend, one, "name", "rank", "hinted") == [("friend", 1, False), ("owner", None, True)]
    assert (rows(owner, other), looks_at(friend, given_up)) == ([], {403})


def test_nothing_of_a_blocked_player_arrives_and_they_are_not_told(owner, friend, outsider):
    code = set_code(owner)
    friends.block(owner.user, friend.user)
    friends.block(outsider.user, owner.user)
    assert ["owner set a code" in each.get(code.get_absolute_url()).text for each in (friend, outsider)] == [
        True,
        False,
    ]
    solve(friend, code)
    assert news(owner) == ""
    solve(outsider, code)
    assert (rows(owner, code), rows(friend, code)) == (["outsider"], ["friend", "outsider"])


def test_a_suspended_player_leaves_the_results_and_their_links_wait(owner, friend, outsider):
    code, theirs = set_code(owner), set_code(friend)
    solve(friend, code)
    moderation.suspend(friend.user)
    assert (rows(owner, code), news(owner), refusal(ask_to_play(outsider, theirs))) == ([], "", "code_closed")
    assert "friend set a code" not in outsider.get(theirs.get_absolute_url()).text
    moderation.restore(friend.user)
    assert rows(owner, code) == ["friend"]
    begin(outsider, theirs)


def test_staff_remove_a_nickname_and_close_a_link_without_seeing_the_code(guest, outsider):
    moderator = appoint(outsider, "Moderators")
    code = set_code(guest, "0918273645", digits=10, nickname="Rude")
    game = solve(Visitor(), code, "Ruder")
    [attempt] = listed(moderator, Attempt, q=code.pk)
    for row in (code, attempt, game):
        for page in (moderator.get(admin_url(row)), moderator.get(admin_url(row, "change", row.pk))):
            assert (page.status_code, code.answer in page.text) == (200, False)
    for row in (code, attempt):
        act(moderator, "remove_nickname", row)
    assert "Rude" not in guest.get(code.get_absolute_url()).text
    assert refusal(ask_to_play(Visitor(), code, "Ruder")) == "nickname_taken"
    act(moderator, "close_link", code)
    assert refusal(ask_to_play(Visitor(), code, "Mika")) == "code_closed"
