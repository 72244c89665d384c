"""Links and results through signing up, signing in, deletion and the clean-up of guests."""

from datetime import timedelta

from django.utils import timezone

from accounts.closing import close_account
from games.codes.jobs import forget_old_setters
from games.codes.models import SetCode
from games.jobs import forget_old_guests
from games.models import Game
from tests.accounts.steps import register, sign_in
from tests.games.codes.steps import ask_to_play, begin, looks_at, rows, set_code, solve
from tests.support.clients import Visitor, refusal


def test_a_guests_links_and_results_come_along_at_sign_up(guest, owner):
    mine, theirs = set_code(guest, nickname="Mika"), set_code(owner)
    solve(guest, theirs, "Mika")
    solve(owner, mine)
    register(guest, "sakura")
    assert SetCode.objects.get(pk=mine.pk).name == "sakura"
    assert (rows(guest, mine), rows(owner, theirs, "name", "guest")) == (["owner"], [("sakura", False)])


def test_an_account_keeps_its_own_result_when_a_guest_who_played_too_signs_in(
    guest, owner, friend, outsider, any_app_order
):
    code = set_code(owner)
    own, second = solve(friend, code, misses=2), solve(guest, code, "Mika")
    sign_in(guest, "friend")
    assert (rows(owner, code, "name", "tries"), begin(guest, code)) == ([("friend", 3)], own)
    assert (looks_at(friend, second), looks_at(outsider, second)) == ({200}, {403})
    assert "not in the results" in friend.get(f"/api/games/{second.pk}/ending/").text


def test_a_game_begun_by_an_account_cannot_be_won_with_the_answer_that_its_guest_found(guest, owner, friend):
    code = set_code(owner)
    begun, finished = begin(friend, code), solve(guest, code, "Mika", misses=2)
    sign_in(guest, "friend")
    friend.guess(begun, code.answer)
    assert (rows(owner, code, "name", "tries"), begin(friend, code)) == ([("friend", 3)], finished)


def test_a_setter_who_played_their_own_link_in_another_browser_has_no_result(guest, owner):
    by_account, by_guest = set_code(owner), set_code(guest)
    solve(guest, by_account, "Mika")
    solve(owner, by_guest)
    sign_in(guest, "owner")
    assert rows(owner, by_account) == rows(owner, by_guest) == []


def test_deleting_an_account_closes_its_links_and_leaves_other_peoples_games(
    owner, friend, outsider, guest, any_app_order
):
    code, friends_code = set_code(owner), set_code(friend)
    solved, running = solve(friend, code), begin(outsider, code)
    solve(owner, friends_code)
    close_account(owner.user)
    assert refusal(ask_to_play(guest, code, "Mika")) == "code_closed"
    assert looks_at(Visitor(), solved) == {403}
    assert solve(outsider, code) == running
    assert (rows(friend, code), rows(friend, friends_code)) == (["friend", "outsider"], [])
    assert "owner" not in friend.get(code.get_absolute_url()).text


def test_only_guests_who_have_stopped_setting_and_playing_lose_their_links(settings, owner, friend):
    idle, playing, setting = Visitor(), Visitor(), Visitor()
    played, unplayed = set_code(idle, nickname="Mika"), set_code(idle)
    kept = [set_code(visitor) for visitor in (playing, setting, owner)]
    game = solve(friend, played)
    SetCode.objects.update(created_at=timezone.now() - settings.GUEST_RETENTION - timedelta(hours=1))
    playing.start()
    kept.append(set_code(setting))

    forget_old_guests()
    forget_old_setters()
    assert set(SetCode.objects.filter(closed=False)) == set(kept)
    assert set(SetCode.objects.filter(closed=True, guest="", nickname="")) == {played, unplayed}
    forget_old_setters()
    assert list(SetCode.objects.filter(closed=True)) == [played]
    assert Game.objects.filter(pk=game.pk).exists()
    assert rows(friend, played) == ["friend"]


def test_an_export_has_ones_own_codes_and_not_the_one_being_played(owner, friend):
    code = set_code(owner, "0918273645", digits=10)
    game = begin(friend, code)
    assert [row["answer"] for row in owner.get("/accounts/export/").json()["codes_set"]] == [code.answer]
    export = friend.get("/accounts/export/")
    assert [(row["code"], row["game"]) for row in export.json()["codes_played"]] == [(code.pk, game.pk)]
    assert code.answer not in export.text
