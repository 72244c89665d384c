"""Rooms: a host waits behind a six-digit ID for one of their friends."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, presence
from accounts.models import User
from games import store
from games.formats import Format
from games.matches import challenges, room_ids
from games.matches.models import Room
from games.matches.modes import ROOM_MATCH
from games.matches.refusals import NotFriends, OwnRoom, RoomChanged, RoomExpired, RoomFull
from games.matches.seating import live_match_of, seat_players
from games.models import Game
from games.refusals import GameOpen
from hitblow_site.base.web import limits


@transaction.atomic
def open_room(
    host: User, turn_seconds: int | None = None, invited: User | None = None, played: Format | None = None
) -> Room:
    """A host has one open room. Opening it again changes only the terms given, and a link already sent still works.

    To challenge a friend whose own challenge is waiting is to accept theirs, unless the host has chosen another
    game. Their room is returned, with its match.
    """
    limits.spend("rooms", host.pk)
    User.objects.lock(host.pk, *([invited.pk] if invited else []))
    require_free(host)
    if invited and not friends.are_friends(host.pk, invited.pk):
        raise NotFriends(_("You can only challenge your friends."))
    own = host.rooms.open().select_for_update().first()
    played = played or (own.format if own else None)
    theirs = invited and invited.rooms.open().filter(invited=host).select_for_update().first()
    if theirs and played in (None, theirs.format):
        join(theirs, host)
        return theirs
    room = own or _new_room(host)
    presence.nudge(host.pk, room.invited_id, invited.pk if invited else None)
    terms = (turn_seconds or room.turn_seconds, invited.pk if invited else room.invited_id, played or room.format)
    room.version += terms != (room.turn_seconds, room.invited_id, room.format)
    room.turn_seconds, room.invited_id, room.format = terms
    room.declined_by, room.expires_at = None, timezone.now() + settings.ROOM_GRACE
    room.save()
    challenges.forget_news(host.pk)
    if room.invited_id and live_match_of(room.invited_id):
        challenges.tell_of_delay([room.invited_id])
    return room


def _new_room(host: User) -> Room:
    while True:
        fields = {"host": host, "expires_at": timezone.now()}
        room, created = Room.objects.get_or_create(code=room_ids.draw(), defaults=fields)
        if created:
            return room


def find(typed: str, user: User, address: str) -> Room:
    """Misses are limited, for everyone but the room's host."""
    room = Room.objects.select_related("host").filter(code=room_ids.parse(typed)).first()
    if not (room and room.host == user):
        room_ids.require_hit(room is not None, user.pk, address)
    assert room
    return room


def require_joinable(room: Room, user: User) -> None:
    if room.game and room.game.running:
        raise RoomFull(_("That room is full: its match has already started."))
    if room.game or room.expired:
        raise RoomExpired(_("That room has closed. Its host can open a new one."))
    if room.host == user:
        raise OwnRoom(_("This is your own room. Send its ID or link to a friend."))
    if not friends.are_friends(room.host_id, user.pk):
        raise NotFriends(_("Only the host’s friends can join this room."))
    require_free(user)


def require_free(user: User) -> None:
    if game_id := live_match_of(user.pk):
        raise GameOpen(_("Finish the match that you are playing first."), game=game_id)


def match_of(room: Room, user: User) -> Game | None:
    """The room's match, if `user` plays in it."""
    return store.load(room.game_id) if room.game_id and user.seats.filter(game=room.game_id).exists() else None


@transaction.atomic
def join(room: Room, user: User, version: int | None = None) -> Game:
    """Safe to repeat: a player of the room's match gets that match. `version` is the room's, as they were shown it."""
    User.objects.lock(room.host_id, user.pk)
    room.refresh_from_db(from_queryset=Room.objects.select_for_update())
    if game := match_of(room, user):
        return game
    require_joinable(room, user)
    if version not in (None, room.version):
        raise RoomChanged
    first, second = store.RANDOM.sample([room.host_id, user.pk], 2)
    room.game = seat_players(ROOM_MATCH, first, second, turn_seconds=room.turn_seconds, format=room.format)
    room.save(update_fields=["game"])
    challenges.forget_news(room.host_id)
    presence.nudge(room.invited_id)
    return room.game


@transaction.atomic
def dismiss(room: Room, user: User, version: int | None = None) -> None:
    """The host closes the room, or the invited friend declines. `version` is the room's, as their page showed it."""
    room.refresh_from_db(from_queryset=Room.objects.select_for_update())
    if user.pk not in (room.host_id, room.invited_id) or (room.expired and not room.game_id):
        return
    if version is not None and (room.game_id or version != room.version):
        raise RoomChanged
    if user.pk == room.invited_id:
        challenges.decline(room.host_id, user.pk)
    elif not room.game_id:
        Room.objects.filter(pk=room.pk).update(closed=True, expires_at=timezone.now(), invited=None)
        challenges.forget_news(room.host_id)
        presence.nudge(room.host_id, room.invited_id)


def keep_rooms_alive() -> None:
    Room.objects.open().filter(presence.is_online("host")).update(expires_at=timezone.now() + settings.ROOM_GRACE)


def forget_old_rooms() -> None:
    Room.objects.filter(expires_at__lt=timezone.now() - timedelta(days=1)).delete()
