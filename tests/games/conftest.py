from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game
from hitblow_site.base.background import heartbeat


@pytest.fixture
def run_out(db):
    """Lets a game's deadline pass on a site that has been up all along."""

    def run_out(game):
        heartbeat.beat()
        Game.objects.filter(pk=game.pk).update(deadline=timezone.now() - timedelta(seconds=1))

    return run_out
