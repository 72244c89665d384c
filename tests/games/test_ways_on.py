"""Each mode's templates lead on from a finished game, the same from its board and from its review."""

import re

import pytest

from games import store
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players

on_both_pages = pytest.mark.parametrize("page", ["", "review/"])


@on_both_pages
@pytest.mark.parametrize(
    ("mode", "options"),
    [("solo", {}), ("solo", {"digits": 3}), ("cpu", {"level": "easy", "first": "cpu"}), ("arena", {"level": 5})],
)
def test_play_again_deals_the_same_kind_of_game(owner, page, mode, options):
    game = owner.start(mode, **options)
    owner.resign(game)
    main = owner.get(game.get_absolute_url() + page).text.split("<main")[1]
    action, form = re.search(r'(?s)<form method="post" action="([^"]+)">(.*?)Play again', main).groups()
    following = store.load(owner.post(action, dict(re.findall(r'name="(\w+)" value="(\w+)"', form))).url.split("/")[2])
    assert following != game
    assert (following.mode, following.rules) == (game.mode, game.rules)
    assert [seat.cpu_level for seat in following.seated] == [seat.cpu_level for seat in game.seated]


@on_both_pages
def test_a_daily_leads_to_its_results_and_can_be_shared(owner, page):
    game = owner.start("daily")
    owner.resign(game)
    text = owner.get(game.get_absolute_url() + page).text
    assert f'href="/daily/{game.day}/">Results' in text
    assert re.search(r'data-share="Hit &amp; Blow #\d+ X/10', text)


@on_both_pages
@pytest.mark.parametrize(("mode", "path"), [(RANDOM_MATCH, "/play/?seek"), (ROOM_MATCH, "/play/")])
def test_only_a_random_match_leads_back_into_the_queue(owner, friend, page, mode, path):
    game = seat_players(mode, owner.user.pk, friend.user.pk)
    owner.resign(game)
    assert owner.get(game.get_absolute_url() + page).text.count(f'href="{path}">New opponent') == 1
