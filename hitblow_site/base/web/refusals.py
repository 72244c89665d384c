"""The refusals that any site needs. A package declares its own beside the code that raises them."""

from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Link(NamedTuple):
    label: "StrOrPromise"
    url: "StrOrPromise"


class Refusal(Exception):
    """A request that is turned down and changes nothing. Pages, the API and sockets all show it as it is.

    A subclass gives the code and the HTTP status. `details` reach API clients beside the code and the message.
    An error page shows `heading` above the message, and `way_on` as a button below it.
    """

    code: str
    status: int
    heading: "StrOrPromise" = gettext_lazy("That did not work")

    def __init__(self, message: "StrOrPromise", *, way_on: Link | None = None, **details: object) -> None:
        super().__init__(self.code)
        self.message = message
        self.way_on = way_on
        self.details = details

    def as_json(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": str(self.message), **self.details}}


class BadInput(Refusal):
    code, status = "bad_request", 400


class SignInRequired(Refusal):
    code, status = "sign_in_required", 401


class NotAllowed(Refusal):
    code, status = "not_allowed", 403


class NotFound(Refusal):
    code, status = "not_found", 404
    heading = gettext_lazy("Not found")


class TooLarge(Refusal):
    code, status = "too_large", 413

    def __init__(self, limit: int) -> None:
        super().__init__(_("That is too large: the limit is %(size)d KB.") % {"size": limit // 1024})


class RateLimited(Refusal):
    code, status = "rate_limited", 429
    heading = gettext_lazy("Slow down a little")


class Unavailable(Refusal):
    code, status = "unavailable", 503
    heading = gettext_lazy("Sorry about that")

    def __init__(self, message: str = "") -> None:
        super().__init__(message or _("The site is busy or restarting. Please try again in a moment."))
