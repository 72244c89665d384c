import pytest

from accounts.models import Connection
from accounts.players import Player
from games.matches import table
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players
from games.models import Game, Seat
from tests.games.matches.online import go_online
from tests.support.waiting import until


def test_a_rematch_needs_both_swaps_the_first_mover_and_keeps_the_score(sit, owner, friend, match):
    mine, theirs = sit(owner), sit(friend)
    mine.send("rematch")
    assert mine.error() == "not_allowed"
    owner.guess(match, match.answer)
    mine.send("rematch")
    theirs.next("table", lambda table: table["offers"] == [True, False])
    assert Game.objects.count() == 1
    theirs.send("rematch")
    rematch = sit(owner, mine.next("table", lambda table: table["rematch"])["rematch"]).first
    assert [(player["name"], player["series_wins"]) for player in rematch["players"]] == [("friend", 0), ("owner", 1)]
    assert rematch["rated"]


def test_an_offer_lapses_when_its_maker_leaves_or_it_is_declined(sit, owner, friend, match):
    owner.resign(match)
    mine, theirs = sit(owner), sit(friend)
    mine.send("rematch")
    theirs.next("table", lambda table: table["offers"][0])
    mine.close()
    theirs.next("table", lambda table: not table["online"][0])
    theirs.send("rematch")
    assert theirs.next("table", lambda table: table["offers"][1])["rematch"] is None
    sit(owner).send("rematch", wanted=False)
    theirs.next("table", lambda table: table["offers"] == [False, False])


def test_an_offer_lasts_until_its_makers_last_tab_closes_and_never_returns(sit, owner, friend, match):
    owner.resign(match)
    first_tab, theirs = sit(owner), sit(friend)
    first_tab.send("rematch")
    theirs.next("table", lambda table: table["offers"][0])
    second_tab = sit(owner)
    first_tab.close()
    until(lambda: owner.user.connections.count() == 1)
    third_tab = sit(owner)
    assert third_tab.next("table")["offers"] == [True, False]
    second_tab.close()
    third_tab.close()
    until(lambda: not owner.user.connections.exists())
    assert sit(owner).next("table")["offers"] == [False, False]
    theirs.send("rematch")
    assert theirs.next("table", lambda table: table["offers"][1])["rematch"] is None


@pytest.mark.parametrize("left_by", ["a killed process", "release 1.0.0"])
def test_a_stored_offer_whose_maker_was_never_seen_to_leave_does_not_revive(sit, owner, friend, match, left_by):
    owner.resign(match)
    match.seats.filter(index=0).update(wants_rematch=True)
    if left_by == "a killed process":
        Connection.objects.create(id="orphan", user=owner.user, group=match.group, process="killed")
    theirs = sit(friend)
    theirs.send("rematch")
    theirs.next("table", lambda table: table["offers"][1])
    frame = sit(owner).next("table")
    assert (frame["offers"], frame["rematch"]) == ([False, True], None)


def test_starting_another_match_ends_an_offer(owner, outsider, match):
    owner.resign(match)
    table.answer_rematch(match.pk, Player(go_online(owner, match.group).user.pk), True)
    assert Seat.objects.filter(wants_rematch=True).exists()
    seat_players(RANDOM_MATCH, owner.user.pk, outsider.user.pk)
    assert not Seat.objects.filter(wants_rematch=True).exists()


@pytest.mark.parametrize("mode", [RANDOM_MATCH, ROOM_MATCH], ids=lambda mode: mode.name)
def test_a_watcher_hears_of_a_rematch_only_if_they_may_open_it(owner, friend, guest, mode):
    game = seat_players(mode, owner.user.pk, friend.user.pk)
    owner.resign(game)
    rematch = seat_players(mode, friend.user.pk, owner.user.pk, rematch_of=game)
    watcher, player = views = [(game.pk, Player()), (game.pk, Player(owner.user.pk))]
    frames = table.frames(views)
    assert frames[player]["rematch"] == rematch.pk
    assert bool(frames[watcher]["rematch"]) == (guest.see(rematch).status_code == 200) == mode.watchable
    owner.resign(rematch)
    assert table.frames(views)[watcher]["rematch"] == rematch.pk
