"""A running server clears out what is old by itself, and nothing else."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Connection
from games.matches.models import QueueEntry, Room
from games.models import Game
from hitblow_site.base.models import Heartbeat
from tests.support.clients import Visitor
from tests.support.server import Server
from tests.support.waiting import until


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def keys(model):
    return set(model.objects.values_list("pk", flat=True))


@pytest.mark.usefixtures("transactional_db")
def test_old_guest_games_rooms_queue_entries_and_logins_go_with_no_cron_job(owner, outsider):
    gone_guest, regular_guest = Visitor(), Visitor()
    old_games = [visitor.start() for visitor in (gone_guest, regular_guest, owner)]
    Game.objects.update(created_at=days_ago(91))
    new_game = regular_guest.start()
    Room.objects.create(code="000001", host=owner.user, expires_at=days_ago(2))
    Room.objects.create(code="000002", host=owner.user, expires_at=days_ago(0.5))
    QueueEntry.objects.create(user=owner.user, rating=1500, seen_at=days_ago(1))
    QueueEntry.objects.create(user=outsider.user, rating=1500)
    logins = keys(Session)
    Session.objects.create(session_key="expired", expire_date=days_ago(1))
    Heartbeat.objects.create(process="dead", at=days_ago(2))
    Connection.objects.create(id="ghost", user=owner.user, group="user.1", process="forgotten")

    with Server({"QUEUE_GRACE": 3600}):
        until(lambda: keys(Game) == {old_games[1].pk, old_games[2].pk, new_game.pk})
        until(lambda: keys(Room) == {"000002"})
        until(lambda: keys(QueueEntry) == {outsider.user.pk})
        until(lambda: keys(Session) == logins)
        until(lambda: "dead" not in keys(Heartbeat) and not keys(Connection))
