"""What every page of a signed-in player needs to know, read whole, for one player or for thousands at once."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import avatars, friends, presence
from accounts.models import Friendship
from games.matches import notices, queue
from games.matches.models import QueueEntry, Room
from games.matches.modes import RANDOM_MATCH, seats_in_play
from games.models import Game
from hitblow_site.base.db.json_ids import JsonIds
from hitblow_site.base.realtime.sockets import Frame


def frames(user_ids: Collection[int]) -> dict[int, Frame]:
    lobbies: dict[int, Frame] = {
        user_id: {
            "type": "lobby",
            "queue": None,
            "match": None,
            "invitations": [],
            "requests": 0,
            "friends": 0,
            "notices": [],
        }
        for user_id in user_ids
    }
    # The queue is read before the matches, so that a player who is paired meanwhile is never in neither.
    _add_queue(lobbies)
    _add_matches(lobbies)
    _add_invitations(lobbies)
    _add_friendships(lobbies)
    _add_notices(lobbies)
    return lobbies


def in_words(frame: Frame) -> Frame:
    """The frame with its notices in the active language. `frames` reads for many players, so it knows none."""
    return frame | {"notices": list(map(notices.in_words, frame["notices"]))}


def counts() -> dict[str, int]:
    return {"online": presence.count_online(), "waiting": queue.present().count()}


def watchable() -> QuerySet[Game]:
    """The random matches that are running."""
    return Game.objects.filter(mode=RANDOM_MATCH.name, deadline__isnull=False)


def _add_queue(lobbies: dict[int, Frame]) -> None:
    if entries := QueueEntry.objects.filter(user__in=JsonIds(lobbies)).values_list("user", "since"):
        crowd = counts()
        for user_id, since in entries:
            lobbies[user_id]["queue"] = {"since": since.timestamp(), **crowd}


def _add_matches(lobbies: dict[int, Frame]) -> None:
    seats = seats_in_play().filter(user__in=JsonIds(lobbies))
    for user_id, game_id, arrived in seats.values_list("user", "game", "arrived"):
        lobbies[user_id] |= {"queue": None, "match": {"game": game_id, "arrived": arrived}}


def _add_invitations(lobbies: dict[int, Frame]) -> None:
    host, guest = OuterRef("host"), OuterRef("invited")
    still_friends = Friendship.objects.filter(
        Q(sender=host, receiver=guest) | Q(sender=guest, receiver=host), accepted=True
    )
    rooms = (
        Room.objects.open()
        .filter(Exists(still_friends), invited__in=JsonIds(lobbies), host__is_active=True)
        .order_by("code")
    )
    fields = ("invited", "code", "host", "host__username", "turn_seconds", "version", "variant", "digits")
    for user_id, code, host_id, name, seconds, version, variant, digits in rooms.values_list(*fields):
        if not lobbies[user_id]["match"]:  # it would crowd the board, and could not be accepted
            invitation = {"room": code, "from": name, "turn_seconds": seconds, "version": version}
            invitation |= {"variant": variant, "digits": digits, "avatar": avatars.of_user(host_id)}
            lobbies[user_id]["invitations"].append(invitation)


def _add_friendships(lobbies: dict[int, Frame]) -> None:
    rows = Friendship.objects.filter(
        Q(sender__in=JsonIds(lobbies), accepted=True) | Q(receiver__in=JsonIds(lobbies), sender__is_active=True),
        friends.unblocked(),
    )
    for sender, receiver, accepted in rows.values_list("sender", "receiver", "accepted"):
        if receiver in lobbies:
            lobbies[receiver]["friends" if accepted else "requests"] += 1
        if sender in lobbies and accepted:
            lobbies[sender]["friends"] += 1


def _add_notices(lobbies: dict[int, Frame]) -> None:
    for user_id, notice in notices.unread(lobbies):
        if not lobbies[user_id]["match"]:  # it can wait, and the board would jump under a running clock
            lobbies[user_id]["notices"].append(notice)
