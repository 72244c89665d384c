from accounts.closing import close_account
from arena.models import Flag
from arena.races import clock, entries, fair_play, news
from arena.races.models import Entrant, Race, Repeat, Struck
from games.matches import notices
from games.matches.models import Notice
from tests.arena.races.steps import act, deal, pass_time, played, run_out, seen, solve, start_in, table, tournament
from tests.support import staff
from tests.support.clients import refusal
from tests.support.server import Server
from tests.support.waiting import until


def trophies(visitor):
    found = visitor.get(visitor.user.get_absolute_url()).context["trophies"]
    return found and found["counts"]


def calls(visitor):
    return [notice["link"] for notice in visitor.get("/api/lobby/").json()["notices"] if notice["calls"]]


def test_accounts_enter_and_withdraw_and_anyone_sees_the_listing(owner, friend, guest):
    race = tournament(friend, name="<i>Open")
    assert refusal(act(guest, race, "join", nickname="Mika")) == "sign_in_required"
    assert act(owner, race, "join").json()["players"] == 2
    for path in ("/", "/races/"):
        assert all(words in guest.get(path).text for words in ("&lt;i&gt;Open", "starts in <time", "2 entered"))
    assert "You have entered a tournament" in owner.get("/").text
    assert refusal(act(owner, race, "start")) == refusal(act(owner, race, "end")) == "not_allowed"
    act(owner, race, "leave")
    close_account(friend.user)
    assert (seen(guest, race)["players"], seen(guest, race)["name"]) == (0, "<i>Open")


def test_entrants_are_called_once_but_not_out_of_a_match_nor_after_the_end(owner, friend, outsider, match):
    race = tournament(owner, outsider)
    news.call_entrants()
    assert calls(outsider) == []
    start_in(race, 5)
    news.call_entrants()
    assert (calls(outsider), calls(owner)) == ([race.get_absolute_url()], [])
    notices.mark_read(outsider.user.pk, outsider.user.notices.get().pk)
    news.call_entrants()
    owner.resign(match)
    assert (calls(outsider), calls(owner), calls(friend)) == ([], [race.get_absolute_url()], [])
    pass_time(race, 10)
    clock.end(race)
    assert calls(owner) == []


def test_a_server_runs_a_series_with_nobody_connected(transactional_db, owner):
    race = tournament(owner, repeat=Repeat.DAILY)
    with Server({"HEARTBEAT_STALE": 60}):  # one that has had no request
        start_in(race, -1)
        until(Notice.objects.filter(kind=news.CALL.name).exists)
        solve(owner, race)
        run_out(race)
        until(Entrant.objects.filter(trophy=1).exists)
        until(lambda: Race.objects.count() == 2)


def test_trophies_take_a_point_and_follow_a_disqualification_and_its_undoing(owner, friend, outsider, sign_up):
    moderator, idle = staff.appoint(outsider, "Moderators"), sign_up("idle")
    race = played(tournament(idle), owner, friend)
    assert [trophies(each) for each in (owner, friend, idle)] == [[(1, 1)], [(2, 1)], None]
    cheat = race.entrants.get(user=owner.user)
    staff.act(moderator, "disqualify", cheat)
    assert [trophies(each) for each in (owner, friend, idle)] == [None, [(1, 1)], None]
    assert (seen(owner, race)["struck"], owner.user.notices.get().kind) == ("disqualified", "disqualified")
    staff.act(moderator, "reinstate", cheat)
    assert [trophies(each) for each in (owner, friend)] == [[(1, 1)], [(2, 1)]]
    assert owner.get("/accounts/export/").json()["race_entries"][0]["race_name"] == "Open"
    close_account(owner.user)
    assert (table(friend, race)[1], trophies(friend)) == ((2, "friend", 9, 1), [(2, 1)])


def test_staff_cannot_disqualify_or_reinstate_themselves_and_a_reinstated_player_races_on(outsider, request, settings):
    root, moderator = request.getfixturevalue("staff"), staff.appoint(outsider, "Moderators")
    start_in(race := tournament(moderator), -1)
    first, own = deal(moderator, race), race.entrants.get()
    states = []
    for actor, action in [
        (moderator, "disqualify"),
        (root, "disqualify"),
        (moderator, "reinstate"),
        (root, "reinstate"),
    ]:
        staff.act(actor, action, own)
        states.append(seen(moderator, race)["struck"])
    assert states == [None, "disqualified", "disqualified", None]
    assert "data-blank" in moderator.get(race.get_absolute_url()).text
    pass_time(race, 10)
    assert deal(moderator, race) != first


def test_staff_cannot_strike_out_or_reinstate_their_rivals_in_a_tournament(owner, friend, outsider):
    moderator = staff.appoint(outsider, "Moderators")
    race = played(tournament(), owner, friend, moderator)
    winner, struck = (race.entrants.get(user=each.user) for each in (owner, friend))
    entries.strike_out(struck, Struck.DISQUALIFIED)
    for action, rival in [("disqualify", winner), ("remove_entrant", winner), ("reinstate", struck)]:
        assert "you have entered this tournament" in staff.act(moderator, action, rival).text
    assert trophies(moderator) == [(2, 1)]


def test_whoever_withdraws_after_the_call_is_not_taken_to_the_start(owner):
    start_in(race := tournament(owner), 7)
    news.call_entrants()
    pass_time(race, -60)
    act(owner, race, "leave")
    assert calls(owner) == []


def test_a_pace_beyond_a_persons_raises_a_flag_that_names_the_tournament(owner, friend, monkeypatch):
    monkeypatch.setattr(fair_play, "CODES_WEIGHED", 2)
    monkeypatch.setattr(fair_play, "SECONDS_A_CODE", 60)
    start_in(race := tournament(owner, friend), -1)
    solve(owner, race), solve(owner, race), solve(friend, race)
    clock.end(race)
    flag = Flag.objects.get()
    assert (flag.user, race.get_absolute_url() in flag.evidence) == (owner.user, True)


def test_results_stay_up_and_a_tournament_that_nobody_entered_is_not_among_them(owner, guest):
    held, empty = played(tournament(name="Held"), owner), played(tournament(name="Empty"))
    assert guest.get("/tournaments/").context["page"].rows == [held]
    assert guest.get("/tournaments/", {"page": 2}).status_code == 404
    assert guest.get(empty.get_absolute_url()).status_code == 200
    assert list(Race.objects.filter(expires_at=None)) == [held]
