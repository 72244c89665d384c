import math

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from hitblow_site.base.web.refusals import NotAllowed, Refusal


class NotFriends(Refusal):
    code, status = "not_friends", 403


class QueueBanned(Refusal):
    code, status = "queue_banned", 403

    def __init__(self, seconds: int) -> None:
        super().__init__(lazy(_ban_for, str)(math.ceil(seconds / 60)), retry_after=seconds)


def _ban_for(minutes: int) -> str:
    message = ngettext(
        "You missed the start of more than one match today. You can look for an opponent in %(count)d minute.",
        "You missed the start of more than one match today. You can look for an opponent in %(count)d minutes.",
        minutes,
    )
    return message % {"count": minutes}


class OwnRoom(Refusal):
    code, status = "own_room", 409


class RoomFull(Refusal):
    code, status = "room_full", 409
    heading = _("This room is full")


class RoomExpired(Refusal):
    code, status = "room_expired", 410
    heading = _("This room has closed")


class RoomChanged(NotAllowed):
    """The request names a version of the room that has since been replaced."""

    def __init__(self) -> None:
        super().__init__(_("That page was out of date, so nothing was changed. This is how things stand."))
