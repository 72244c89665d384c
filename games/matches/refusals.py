from django.utils.translation import gettext_lazy as _

from hitblow_site.base.web.refusals import Refusal


class NotFriends(Refusal):
    code, status = "not_friends", 403


class QueueBanned(Refusal):
    code, status = "queue_banned", 403


class OwnRoom(Refusal):
    code, status = "own_room", 409


class RoomFull(Refusal):
    code, status = "room_full", 409
    heading = _("This room is full")


class RoomExpired(Refusal):
    code, status = "room_expired", 410
    heading = _("This room has closed")
