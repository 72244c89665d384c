import csv
import io

import pytest

from accounts import friends
from accounts.models import User
from arena.races import spreadsheet
from arena.races.models import Race
from games import store
from games.matches import room_ids
from games.matches.models import Room
from tests.arena.races.steps import act, begin, crowd, deal, enter, host, seen, solve, table
from tests.support.clients import Visitor, refusal


@pytest.mark.parametrize(
    "terms", [{"minutes": 4}, {"minutes": "5"}, {"digits": 5}, {"digits": 4, "repeats": True}, {"name": "x" * 41}]
)
def test_terms_that_are_not_offered_are_refused(owner, terms):
    assert refusal(owner.send("/api/races/", **{"minutes": 5} | terms)) == "bad_request"


def test_the_form_opens_one_race_when_sent_twice_and_keeps_what_it_refuses(owner):
    form = {"name": " 3年B組\u202e  ！ ", "kind": "digits-3", "minutes": "10"}
    assert owner.post("/races/", form).url == owner.post("/races/", form).url
    assert list(Race.objects.values_list("name", "kind", "minutes")) == [("3年B組 ！", "digits-3", 10)]
    assert 'value="Kept"' in owner.post("/races/", form | {"name": "Kept", "minutes": "7"}).text


def test_each_refusal_to_join_has_its_own_code_and_message(owner, lobby, guest):
    def join(nickname, visitor=guest):
        return act(visitor, lobby, "join", nickname=nickname)

    mika = enter(lobby, "Mika")
    replies = [join(""), join("<b>"), join("MIKA"), guest.send("/api/races/nowhere/join/", nickname="Ren")]
    act(owner, lobby, "remove", player=seen(mika, lobby)["own"]["id"])
    replies.append(join("Other", mika))
    crowd(lobby, 300)
    replies.append(join("Ren"))
    act(owner, lobby, "lock")
    replies.append(join("Ren"))
    act(owner, lobby, "end")
    replies.append(join("Ren"))
    assert list(map(refusal, replies)) == [
        *("nickname_required", "invalid_nickname", "nickname_taken", "not_found"),
        *("removed", "race_full", "race_locked", "race_over"),
    ]
    assert len({reply.json()["error"]["message"] for reply in replies}) == len(replies)


def test_the_page_keeps_a_refused_nickname_as_text_and_offers_the_last_one_next_time(owner, lobby, guest):
    page = guest.post(lobby.get_absolute_url(), {"nickname": '"><b>'})
    assert (page.status_code, 'value="&quot;&gt;&lt;b&gt;"' in page.text) == (400, True)
    assert "An account has that name" in guest.post(lobby.get_absolute_url(), {"nickname": "0wner"}).text
    guest.post(lobby.get_absolute_url(), {"nickname": "ひなた"})
    assert 'value="ひなた"' in guest.get(host(owner).get_absolute_url()).text


@pytest.mark.parametrize(("terms", "lesson"), [({}, "a right color in"), ({"digits": 3}, "a right digit in")])
def test_the_lobby_teaches_a_newcomer_the_game_and_the_results_explain_a_tie(owner, terms, lesson):
    mika = enter(race := host(owner, **terms), "Mika")
    assert lesson in mika.get(race.get_absolute_url()).text
    begin(owner, race)
    act(owner, race, "end")
    assert "Ties go to" in mika.get(race.get_absolute_url()).text


def test_joining_twice_is_one_place_even_behind_a_lock_and_one_may_leave_until_the_start(owner, lobby):
    mika, ren = enter(lobby, "Mika"), enter(lobby, "Ren")
    act(owner, lobby, "lock")
    assert act(mika, lobby, "join", nickname="Again").json()["own"]["name"] == "Mika"
    assert act(ren, lobby, "leave").json()["players"] == 1
    begin(owner, lobby)
    assert refusal(act(mika, lobby, "leave")) == "not_allowed"
    act(owner, lobby, "lock", locked=False)
    assert act(ren, lobby, "join", nickname="Ren").json()["players"] == 2


def test_a_body_is_read_whatever_type_it_is_sent_as_and_may_be_left_out(owner, friend, guest, lobby):
    path, form = f"/api/races/{lobby.pk}/", "application/x-www-form-urlencoded"  # the type that curl gives
    assert refusal(guest.post(f"{path}join/")) == "nickname_required"
    assert guest.post(f"{path}join/", '{"nickname": "Mika"}', content_type=form).json()["own"]["name"] == "Mika"
    assert friend.post(f"{path}join/").json()["own"]["name"] == "friend"
    assert owner.post(f"{path}lock/").json()["locked"]


def test_leaving_a_race_that_was_called_off_says_so(owner, lobby):
    mika = enter(lobby, "Mika")
    act(owner, lobby, "end")
    assert act(mika, lobby, "leave").json()["error"]["message"] == "This race was called off."


def test_a_player_whom_the_host_has_blocked_meets_a_locked_race(owner, outsider, lobby):
    friends.block(owner.user, outsider.user)
    assert refusal(act(outsider, lobby, "join")) == "race_locked"


def test_a_removed_player_loses_their_place_and_their_open_game(owner, friend, running):
    solve(friend, running)
    game, mika = deal(friend, running), enter(running, "Mika")
    act(owner, running, "remove", player=seen(friend, running)["own"]["id"])
    assert refusal(friend.guess(game, game.answer)) == refusal(act(friend, running, "next")) == "removed"
    assert table(mika, running) == [(1, "Mika", 0, 0)]
    assert "You were removed" in friend.get(running.get_absolute_url()).text


def test_running_it_again_carries_over_the_id_and_everyone_but_the_removed(owner, friend, running):
    mika, rude = enter(running, "Mika"), enter(running, "Rude")
    solve(mika, running)
    act(owner, running, "remove", player=seen(rude, running)["own"]["id"])
    assert refusal(act(owner, running, "again")) == "race_not_over"
    act(owner, running, "end")
    again = act(owner, running, "again").json()
    assert act(owner, running, "again").json()["id"] == seen(mika, running)["again"] == again["id"]
    assert (again["room"], again["name"], again["state"]) == (running.room, "Friday race", "lobby")
    second = Race.objects.get(pk=again["id"])
    assert table(mika, second) == [(1, "friend", 0, 0), (2, "Mika", 0, 0)]
    assert refusal(act(rude, second, "join", nickname="Polite")) == "removed"
    assert table(mika, running)[0] == (1, "Mika", 10, 1)


def test_a_crowd_is_sent_fifty_rows_and_their_own_until_the_end_and_the_host_all(owner, running):
    crowd(running, 60)
    last = enter(running, "Last")
    assert [len(seen(each, running)["rows"]) for each in (last, owner)] == [50, 62]
    assert seen(last, running)["own"]["rank"] == 62
    act(owner, running, "end")
    assert len(seen(last, running)["rows"]) == 62


def test_the_results_open_in_excel(owner, friend, running):
    solve(enter(running, "ひなた"), running, 4)
    User.objects.filter(pk=friend.user.pk).update(username="=1+1")  # createsuperuser allows any name
    act(owner, running, "end")
    content = owner.get(f"/races/{running.pk}/results.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert rows[1:] == [["1", "ひなた", "7", "1", "Guest"], ["2", "'=1+1", "0", "0", ""]]


def test_no_name_becomes_a_formula_a_date_or_another_number():
    risky = ["=A1", "+1", "-1", "@x", "＝A1", "＋1", "－1", "＠x", "\t=A1", "007", "3-12", "1e5"]
    risky += ["Jun12", "may-5", "April 1", "5-Mar", "3月1日", "2026年4月", "true"]
    assert [spreadsheet.as_text(name) for name in risky] == [f"'{name}" for name in risky]
    safe = ["Mary-Jane", "25", "小明", "Jun", "Mark12", "3年B組"]
    assert [spreadsheet.as_text(name) for name in safe] == safe


def test_the_box_for_room_ids_takes_a_guest_to_a_race_by_its_id_or_its_link(lobby, guest, friend):
    page = lobby.get_absolute_url()
    for typed in (f"{lobby.room[:3]} {lobby.room[3:]}", f"来て！ https://games.test{page}?from=123456"):
        for visitor in (guest, friend):
            assert visitor.get("/play/", {"room": typed}, follow=True).redirect_chain[-1][0] == page


def test_an_id_is_never_both_a_rooms_and_a_races_even_when_neither_sees_the_other(owner, friend, monkeypatch):
    numbers = iter([1, 2, 4, 3, 3, 5, 7, 6])
    monkeypatch.setattr(store.RANDOM, "randrange", lambda _limit: next(numbers))
    monkeypatch.setattr(room_ids, "HOLDERS", [])  # as if no race had been committed yet
    drawn = [owner.send("/api/rooms/").json()["room"], host(owner).room, host(owner).room, room_ids.draw()]
    assert drawn == [f"00000{number}" for number in (2, 3, 5, 6)]


def test_a_room_that_holds_an_odd_id_still_opens_and_no_race_takes_that_id(owner, friend, monkeypatch):
    owner.send("/api/rooms/")
    Room.objects.update(code="000003")  # as release 1.0.0 may have drawn it
    numbers = iter([3, 5])
    with monkeypatch.context() as patched:
        patched.setattr(store.RANDOM, "randrange", lambda _limit: next(numbers))
        assert host(owner).room == "000005"
    assert friend.get("/rooms/000003/").context["room"].host == owner.user
    assert friend.send("/api/rooms/000003/join/").json()["mode"] == "room"


def test_a_guest_who_guesses_at_ids_is_limited_without_locking_out_the_class(lobby, guest, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"room_misses_by_player": (2, 60), "room_misses_by_address": (3, 60)}
    wrong, right = f"/rooms/{(int(lobby.room) + 1) % 10**6:06}/", f"/rooms/{lobby.room}/"
    guest.get("/races/")
    assert [guest.get(path).status_code for path in (wrong, wrong, wrong, right)] == [404, 404, 429, 429]
    assert [Visitor().get(path).status_code for path in (right, wrong, right)] == [302, 404, 429]


def test_signing_in_to_host_leads_back_to_the_form(guest, owner):
    assert 'href="/accounts/login/?next=/races/%23host">Sign in to host' in guest.get("/races/").text
    assert owner.get("/accounts/login/?next=/races/%23host").url == "/races/#host"
    page = owner.get("/races/").text
    assert page.index('id="host"') < page.index("Open the race") < page.index("Start a sprint")
