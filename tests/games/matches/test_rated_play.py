from datetime import timedelta

from django.db.models import F

from games.matches.models import Rating
from games.matches.modes import RANDOM_MATCH, ROOM_MATCH
from games.matches.seating import seat_players
from games.models import Game
from tests.support.clients import miss, refusal


def beat(winner, loser, mode=RANDOM_MATCH):
    game = seat_players(mode, winner.user.pk, loser.user.pk)
    return winner.guess(game, game.answer).json()


def test_players_take_turns_on_one_history(owner, friend, match):
    assert refusal(friend.guess(match, miss(match))) == "not_your_turn"
    owner.guess(match, miss(match))
    assert refusal(owner.guess(match, miss(match, 2))) == "not_your_turn"
    assert friend.guess(match, match.answer).json() == owner.see(match).json()


def test_twenty_misses_are_a_draw(owner, friend, match):
    for player in [owner, friend] * 10:
        reply = player.guess(match, miss(match)).json()
    assert (reply["outcome"]["reason"], reply["outcome"]["winner"]) == ("exhausted", None)
    assert [player["rating_change"] for player in reply["players"]] == [0, 0]


def test_the_change_is_shown_and_stored(owner, friend):
    winner, loser = beat(owner, friend)["players"]
    assert (winner["rating"], winner["provisional"]) == (1500, True)
    assert winner["rating_change"] == -loser["rating_change"] > 0
    assert beat(owner, friend)["players"][0]["rating"] == 1500 + winner["rating_change"]


def test_a_room_match_is_unrated(owner, friend):
    assert not beat(owner, friend, ROOM_MATCH)["rated"]
    assert not Rating.objects.exists()


def test_ten_a_day_count_between_one_pair_and_the_next_says_so_beforehand(owner, friend, outsider):
    assert all(beat(owner, friend)["rated"] for _ in range(10))
    eleventh = seat_players(RANDOM_MATCH, friend.user.pk, owner.user.pk)
    assert "Unrated" in owner.get(eleventh.get_absolute_url()).text
    owner.resign(eleventh)
    assert Rating.objects.get(user=owner.user).matches == 10
    assert beat(owner, outsider)["rated"]
    Game.objects.update(created_at=F("created_at") - timedelta(days=1))
    assert beat(owner, friend)["rated"]


def test_established_takes_ten_matches_and_five_opponents(owner, friend, sign_up):
    others = [sign_up(f"rival{number}") for number in range(5)]

    def established_after(player, opponents):
        for opponent in opponents:
            beat(player, opponent)
        return Rating.objects.get(user=player.user).established

    assert not established_after(owner, others + others[:4])
    assert established_after(owner, others[:1])
    assert not established_after(friend, others[:4] * 3)
    assert established_after(friend, others[4:])
