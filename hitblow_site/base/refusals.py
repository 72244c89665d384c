from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

STATUSES = {
    "wrong_length": 400,
    "unknown_symbol": 400,
    "repeated_symbol": 400,
    "bad_request": 400,
    "sign_in_required": 401,
    "not_friends": 403,
    "not_allowed": 403,
    "queue_banned": 403,
    "not_found": 404,
    "stale_turn": 409,
    "not_your_turn": 409,
    "game_over": 409,
    "game_open": 409,
    "room_full": 409,
    "own_room": 409,
    "room_expired": 410,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}


class Refusal(Exception):
    """A request that is turned down and changes nothing. Pages, the API and sockets all show it as it is.

    `details` reach API clients beside the code and the message.
    """

    def __init__(self, code: str, message: "StrOrPromise", **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.status = STATUSES[code]
        self.message = message
        self.details = details

    def as_json(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": str(self.message), **self.details}}


def unavailable() -> Refusal:
    return Refusal("unavailable", _("The site is busy or restarting. Please try again in a moment."))


def too_large(limit: int) -> Refusal:
    return Refusal("too_large", _("That is too large: the limit is %(size)d KB.") % {"size": limit // 1024})
