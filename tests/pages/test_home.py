import re
from random import Random

from games import store, thinking
from games.models import Game
from hitblow_site.base.web.paging import PAGE_SIZE
from tests.support.clients import miss


def offered(visitor, path="/"):
    return re.findall(r'href="/games/(\w+)/">Continue', visitor.get(path).text)


def begin(visitor, **options):
    game = visitor.start(**options)
    visitor.guess(game, miss(game))
    return game.pk


def test_only_games_in_which_the_player_has_moved_are_offered(guest, monkeypatch):
    for module in (store, thinking):  # so that the CPU does not win with its opening
        monkeypatch.setattr(module, "RANDOM", Random(module.__name__))
    long_game = begin(guest, digits=10)
    duel, _other = (guest.start("cpu", first="cpu", level="easy") for _ in range(2))
    guest.start()
    assert offered(guest) == [long_game]
    Game.objects.filter(pk=duel.pk).update(codes="1234 2345 3456", answer="6543")
    assert offered(guest) == [duel.pk, long_game]


def test_every_unfinished_game_is_within_reach_a_page_at_a_time(guest, settings):
    settings.RATE_LIMITS_ON = False
    games = [begin(guest) for _ in range(PAGE_SIZE + 1)][::-1]
    assert (offered(guest), offered(guest, "/?page=2")) == (games[:-1], games[-1:])
    assert 'href="?page=2"' in guest.get("/").text
