"""A little of everything. owner and friend are left in mid-match, and owner in an Arena game too."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Block, Friendship, Report, User
from arena.models import Event
from games.matches.modes import RANDOM_MATCH
from games.matches.seating import seat_players
from hitblow_site.pages.models import Message
from tests.support.clients import PASSWORD, Visitor, miss


def populate():
    owner, friend, outsider = (
        Visitor(User.objects.create_user(name, f"player{number}@example.com", PASSWORD))
        for number, name in enumerate(["owner", "friend", "ひなた"])
    )
    staff = User.objects.create_superuser("staff", "staff@example.com", PASSWORD)
    staff.groups.add(*staff.groups.model.objects.all())
    Friendship.objects.create(sender=owner.user, receiver=friend.user, accepted=True)
    Block.objects.create(sender=friend.user, receiver=outsider.user)
    Report.objects.create(sender=friend.user, receiver=outsider.user, reason="other", details="It's\n“多行”.")
    Message.objects.create(email="visitor@example.com", text="Hello")
    now = timezone.now()
    Event.objects.create(name="Past", multiplier=2, starts_at=now - timedelta(days=2), ends_at=now - timedelta(days=1))

    for player in (owner, Visitor()):
        for mode in ("solo", "daily"):
            play(player.start(mode), [player], to_the_end=True)
        play(player.start("cpu", level="easy"), [player], to_the_end=False)
    outsider.send("/api/rooms/")
    for to_the_end in (True, False):
        play(owner.start("arena", level=3), [owner], to_the_end)
        play(seat_players(RANDOM_MATCH, owner.user.pk, friend.user.pk), [owner, friend], to_the_end)


def play(game, players, to_the_end):
    assert players[0].guess(game, miss(game)).status_code == 200
    if to_the_end:
        assert players[-1].guess(game, game.answer).status_code == 200
