from datetime import datetime, timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.players import Player
from arena.models import Award
from arena.races import clock, entries, playing
from arena.races.models import Entrant, Race, Struck
from games import backlog
from games import clock as game_clock
from games.models import Analysis, Game
from hitblow_site.base.background import heartbeat
from hitblow_site.base.models import Heartbeat
from tests.arena.races.steps import act, ago, begin, deal, enter, host, pass_time, seen, solve, table
from tests.support import waiting
from tests.support.clients import miss, refusal


@pytest.mark.parametrize(
    ("terms", "rules"),
    [({}, ("123456", 4, False)), ({"repeats": True}, ("123456", 4, True)), ({"digits": 3}, ("0123456789", 3, False))],
)
def test_a_code_has_ten_tries_and_a_solve_scores_eleven_less_its_guess(owner, terms, rules):
    race = host(owner, **terms)
    act(owner, race, "join")
    begin(owner, race)
    first, _last = solve(owner, race, tries=1), solve(owner, race, tries=10)
    assert (first.symbols, first.length, first.repeats, first.limit) == (*rules, 10)
    assert owner.guess(first, first.answer, turn=0).json()["outcome"]["points"] == 10  # a retry
    assert table(owner, race) == [(1, "owner", 11, 2)]
    assert not Award.objects.exists()


def test_ties_go_to_more_codes_and_then_to_whoever_got_there_first(owner, running, friend):
    late, early, busy = (enter(running, name) for name in ("late", "early", "busy"))
    solve(early, running, 3), solve(late, running, 3), solve(busy, running, 7), solve(busy, running, 7)
    assert table(owner, running) == [(1, "busy", 8, 2), (2, "early", 8, 1), (3, "late", 8, 1), (4, "friend", 0, 0)]
    own = seen(early, running)["own"]
    assert (own["above"]["name"], own["rank"], own["below"]["name"]) == ("busy", 2, "late")
    assert seen(owner, running)["own"] is None


@pytest.mark.parametrize("how", ["resigned", "exhausted"])
def test_an_unsolved_code_scores_nothing_and_costs_ten_seconds(running, friend, how):
    game = deal(friend, running)
    for _ in range(10 if how == "exhausted" else 0):
        friend.guess(game, miss(game))
    friend.resign(game)
    assert friend.see(game).json()["outcome"]["reason"] == how
    error = act(friend, running, "next").json()["error"]
    assert error["code"] == "race_wait"
    assert 5 < error["retry_after"] <= 10
    pass_time(running, 10)
    assert deal(friend, running) != game
    assert table(friend, running) == [(1, "friend", 0, 0)]


def test_codes_are_dealt_to_entrants_only_and_not_before_the_start(owner, friend, outsider, lobby):
    act(friend, lobby, "join")
    started = act(owner, lobby, "start").json()
    lobby.refresh_from_db()
    assert lobby.starts_at <= timezone.now() + timedelta(seconds=5)
    assert lobby.ends_at - lobby.starts_at == timedelta(minutes=5)
    assert act(owner, lobby, "start").json()["starts_at"] == started["starts_at"]
    pass_time(lobby, -60)
    assert refusal(act(friend, lobby, "next")) == "race_not_started"
    pass_time(lobby, 65)
    assert refusal(act(outsider, lobby, "next")) == "not_entered"
    assert deal(friend, lobby) == deal(friend, lobby)


@pytest.mark.usefixtures("transactional_db")
def test_two_tabs_get_one_game_and_two_processes_end_a_race_once(running, friend):
    ask = lambda: playing.next_game(running.pk, Player(friend.user.pk)).pk  # noqa: E731
    assert set(waiting.race(ask, ask, ask)) == {Game.objects.get().pk}
    pass_time(running, 300)
    endings = []
    clock.race_ended.connect(hear := lambda race, **kwargs: endings.append(race.pk))
    assert waiting.race(*(partial(clock.end_if_due, Race.objects.get()) for _ in range(3))) == [None] * 3
    clock.race_ended.disconnect(hear)
    assert endings == [running.pk]


@pytest.mark.parametrize("how", ["the clock", "the clock and the ticker", "the host"])
def test_a_guess_after_the_end_is_refused_and_the_open_game_is_no_loss(owner, friend, running, how):
    game = deal(friend, running)
    if how == "the host":
        act(owner, running, "end")
    else:
        pass_time(running, 300)
    if "ticker" in how:
        game_clock.settle_all()
        clock.end_due_races()
    assert refusal(friend.guess(game, game.answer)) == refusal(act(friend, running, "next")) == "race_over"
    assert (seen(friend, running)["state"], table(friend, running)) == ("over", [(1, "friend", 0, 0)])
    assert friend.user.seats.get().result == "void"


def test_there_is_no_hint_and_no_review_ending_or_analysis_until_the_race_is_over(owner, friend, running):
    game = solve(friend, running, 2)
    paths = [f"/games/{game.pk}/review/", f"/api/games/{game.pk}/ending/"]
    assert refusal(friend.send(f"/api/games/{deal(friend, running).pk}/hint/")) == "not_allowed"
    assert [friend.get(path).status_code for path in paths] == [403, 403]
    backlog.analyse_all()
    assert not Analysis.objects.exists()
    act(owner, running, "end")
    assert [friend.get(path).status_code for path in paths] == [200, 200]


def test_an_outage_across_the_end_gives_its_time_back_once(friend, running, settings):
    settings.HEARTBEAT_LATE = timedelta(seconds=30)
    game = deal(friend, running)
    pass_time(running, 320)  # it was due some 20 s ago, and the site went away 100 s before that
    Heartbeat.objects.create(process="killed", at=(since := running.ends_at - timedelta(seconds=100)))
    clock.end_due_races()
    assert refusal(friend.guess(game, game.answer)) == "unavailable"
    heartbeat.beat()
    clock.make_up_for_outage(since)  # as a second process would
    running.refresh_from_db()
    assert timedelta(seconds=90) < running.ends_at - timezone.now() <= timedelta(seconds=100)
    assert friend.guess(game, game.answer).json()["outcome"]["points"] == 10


def test_a_wait_stops_for_each_outage_and_the_next_code_has_the_new_end(friend, running):
    friend.resign(game := deal(friend, running))
    pass_time(running, 1)
    for _ in range(2):
        pass_time(running, 60)
        clock.make_up_for_outage(since := ago(60))
        clock.make_up_for_outage(since)  # as a second process would
    assert refusal(act(friend, running, "next")) == "race_wait"
    left = datetime.fromisoformat(friend.see(game).json()["outcome"]["next_at"]) - timezone.now()
    assert timedelta() < left <= timedelta(seconds=9)
    pass_time(running, 9)
    assert running.ends_at - running.starts_at >= timedelta(seconds=420)
    assert deal(friend, running).deadline == running.ends_at


def test_a_race_needs_no_host_and_ranks_follow_a_disqualification(friend, outsider, guest):
    race = Race.objects.create(minutes=3, accounts_only=True)
    clock.start(race, ago(1))
    assert refusal(act(guest, race, "join", nickname="Mika")) == "sign_in_required"
    assert refusal(act(guest, race, "end")) == "not_allowed"
    for player, tries in ((friend, 1), (outsider, 2)):
        act(player, race, "join")
        solve(player, race, tries)
    pass_time(race, 180)
    clock.end_due_races()
    assert entries.strike_out(Entrant.objects.get(user=friend.user), Struck.DISQUALIFIED)
    assert table(guest, race) == [(1, "outsider", 9, 1)]
    assert seen(friend, race)["struck"] == "disqualified"
