"""Real threads on real connections, as from two tabs and a double tap."""

from functools import partial

import pytest

from accounts.players import Player
from games import play, store
from games.engine import CLASSIC
from games.training.puzzles import modes, steps
from games.training.puzzles.models import PuzzleRating
from tests.games.test_races import codes_of
from tests.support.clients import miss
from tests.support.waiting import race

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("signed_in", [True, False])
def test_requests_at_once_deal_one_puzzle_and_rate_it_once(owner, signed_in):
    me = Player(owner.user.pk) if signed_in else Player(guest="token")
    [game] = set(race(*[partial(modes.start, me, CLASSIC)] * 4))
    results = race(
        partial(play.guess, game.pk, me, game.answer, 0),
        partial(play.guess, game.pk, me, miss(game), 0),
        partial(steps.take, game.pk, me, 0),
        partial(steps.take, game.pk, me, 0),
        partial(play.resign, game.pk, me),
    )
    assert set(codes_of(results)) <= {"ok", "game_over", "stale_turn"}
    game, rating = store.load(game.pk), PuzzleRating.objects.get()
    assert (rating.played, rating.value) == (1, 1500 + game.seated[0].rating_change)
    assert rating.solved == (game.codes == game.answer and not game.hinted)
