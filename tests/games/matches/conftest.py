from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches.models import Room


@pytest.fixture
def room(owner):
    return Room.objects.create(code="012345", host=owner.user, expires_at=timezone.now() + timedelta(minutes=1))


@pytest.fixture
def sit(connect, match):
    def sit(visitor, game_id=match.pk):
        socket = connect(f"/ws/games/{game_id}/", visitor)
        socket.first = socket.state()
        return socket

    return sit
