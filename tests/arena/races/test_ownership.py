from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts import moderation
from accounts.closing import close_account
from arena.races import ownership
from arena.races.models import Entrant, Race
from games.jobs import forget_old_guests
from games.models import Game
from tests.arena.races.steps import act, deal, enter, host, pass_time, seen, solve, table
from tests.support import staff
from tests.support.clients import PASSWORD, refusal


def sign_in(visitor, name):
    assert visitor.post("/accounts/login/", {"login": name, "password": PASSWORD}).status_code == 302


def test_a_guest_who_signs_up_keeps_their_points_and_their_open_game(running):
    mika = enter(running, "Mika")
    solve(mika, running, 2)
    game = deal(mika, running)
    mika.post("/accounts/signup/", {"username": "Mika", "email": "mika@example.com", "password1": PASSWORD})
    assert deal(mika, running) == game
    own = seen(mika, running)["own"]
    assert (own["kind"], own["name"], own["points"]) == ("user", "Mika", 9)


def test_a_guest_who_signs_in_takes_the_place_of_an_account_that_has_not_played(running, any_app_order):
    mika = enter(running, "Mika")
    solve(mika, running)
    sign_in(mika, "friend")
    assert table(mika, running) == [(1, "friend", 10, 1)]


def test_when_guest_and_account_have_both_played_both_results_stay_and_one_plays_on(friend, running, any_app_order):
    mika = enter(running, "Mika")
    solve(mika, running), solve(friend, running, 2)
    guests_game, own_game = deal(mika, running), deal(friend, running)
    sign_in(mika, "friend")
    assert table(mika, running) == [(1, "", 10, 1), (2, "friend", 9, 1)]
    assert deal(mika, running) == own_game
    assert mika.guess(guests_game, guests_game.answer).status_code == 409
    close_account(friend.user)
    assert list(Entrant.objects.values_list("nickname", "nickname_key")) == [("", "")] * 2


def test_a_guest_who_has_signed_in_is_carried_to_the_next_run_once(owner, friend, running):
    solve(mika := enter(running, "Mika"), running)
    idle = enter(running, "Idle")
    act(owner, running, "end")
    sign_in(mika, "friend"), sign_in(idle, "friend")
    assert [row["name"] for row in act(owner, running, "again").json()["rows"]] == ["friend"]


def test_erasing_an_account_or_a_guest_changes_nobody_elses_result(
    owner, friend, outsider, running, guest, any_app_order
):
    mika = enter(running, "Mika")
    act(outsider, running, "join")
    solve(friend, running, 1), solve(mika, running, 2), solve(outsider, running, 3)
    deal(friend, running)
    close_account(friend.user)
    close_account(owner.user)
    assert seen(guest, running)["state"] == "running"
    pass_time(running, 300)
    long_ago = timezone.now() - timedelta(days=91)
    Game.objects.update(created_at=long_ago)
    Entrant.objects.update(joined_at=long_ago)
    forget_old_guests()
    ownership.clean_up_races()
    assert table(outsider, running) == [(1, "", 10, 1), (2, "", 9, 1), (3, "outsider", 8, 1)]
    assert Game.objects.count() == 1
    assert (seen(guest, running)["own"], seen(guest, running)["hosting"]) == (None, False)


def test_a_lobby_is_called_off_when_its_host_is_deleted_or_suspended(owner, friend, guest, lobby):
    other = host(friend)
    close_account(owner.user)
    moderation.suspend(friend.user)
    ownership.call_off_stranded_lobbies()
    for race in (lobby, other):
        assert "called off" in guest.get(race.get_absolute_url()).text


def test_old_races_give_up_their_ids_and_then_go_and_their_games_stay(owner, friend, running):
    game, unused = solve(friend, running), host(owner)
    act(owner, running, "end")
    pass_time(running, 2 * 86400)
    Race.objects.filter(pk=unused.pk).update(expires_at=timezone.now())
    ownership.clean_up_races()
    assert Race.objects.get().room == ""
    assert refusal(friend.get(f"/api/races/{unused.pk}/")) == "not_found"
    Race.objects.update(expires_at=timezone.now())
    ownership.clean_up_races()
    assert not Race.objects.exists()
    assert friend.get(game.get_absolute_url()).status_code == friend.get(f"/games/{game.pk}/review/").status_code == 200


def test_a_race_leaves_one_unfinished_game_at_most_and_its_games_are_in_the_history_and_the_export(
    owner, friend, running
):
    game = solve(friend, running)
    deal(friend, running)
    assert len(friend.get("/").context["unfinished"]) == 1
    act(owner, running, "end")
    assert friend.get("/").context["unfinished"] == []
    assert game.pk in friend.get("/players/friend/", {"mode": "race"}).text
    assert friend.get("/accounts/export/").json()["race_entries"][0]["points"] == 10
    assert owner.get("/accounts/export/").json()["races_hosted"][0]["name"] == "Friday race"


def test_a_moderator_clears_a_races_name_and_a_nickname_which_cannot_be_taken_again(outsider, lobby, guest):
    moderator, rude = staff.appoint(outsider, "Moderators"), enter(lobby, "Rude")
    entrant = Entrant.objects.get()
    assert staff.listed(moderator, Entrant, q=lobby.pk) == [entrant]
    assert entrant.guest not in moderator.get(staff.admin_url(Entrant, "change", entrant.pk)).text
    staff.act(moderator, "clear_name", lobby)
    staff.act(moderator, "clear_nickname", entrant)
    assert (seen(rude, lobby)["name"], table(rude, lobby)) == ("", [(1, "", 0, 0)])
    assert refusal(act(guest, lobby, "join", nickname="Rude")) == "nickname_taken"


def test_the_staff_log_keeps_no_name_of_an_erased_player_or_of_their_race(owner, friend, outsider, running):
    moderator = staff.appoint(outsider, "Moderators")
    enter(running, "Rude")
    assert ">friend<" in moderator.get(staff.admin_url(Entrant)).text
    staff.act(moderator, "disqualify", running.entrants.get(user=friend.user))
    staff.act(moderator, "clear_nickname", running.entrants.get(nickname="Rude"))
    staff.act(moderator, "clear_name", running)
    close_account(owner.user)
    close_account(friend.user)
    log = list(LogEntry.objects.values_list("object_repr", "change_message"))
    assert len(log) == 3
    assert [name for name in ("friend", "Rude", "Friday") if name in str(log)] == []
