"""Six-digit IDs, as people type and paste them. They are rooms', and those of whatever else registers here."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from games import store
from games.engine import plain_digits
from games.matches.models import Room
from hitblow_site.base.web import limits
from hitblow_site.base.web.refusals import BadInput, Link, NotFound

LONGEST = 1000
"""Characters: enough for a chat message with the link in it."""

LINK = re.compile(r"/rooms/([0-9]{6})(?!\d)")
SIX_DIGITS = re.compile(r"(?<!\d)[0-9]{6}(?!\d)")


class Holder(NamedTuple):
    """Something other than a room that has six-digit IDs, and so shares the box that takes them."""

    page: Callable[[str], str | None]
    """The path to which an ID leads, if it is one of this holder's."""
    link: re.Pattern[str]
    """Matches the path in a pasted link of its own."""


HOLDERS: list[Holder] = []


def draw(for_room: bool = True) -> str:
    """An ID that nothing has. Rooms get even ones and holders odd, since no constraint can span their tables."""
    while True:
        number = store.RANDOM.randrange(10**6)
        code = f"{number:06}"
        if (number % 2 == 0) == for_room and not _page_of(code) and not Room.objects.filter(code=code).exists():
            return code


def path_for(typed: str) -> str:
    """Where the box leads. It looks nothing up, so it tells nobody which IDs are in use."""
    links = (holder.link.search(typed) for holder in HOLDERS)
    return next((link[0] for link in links if link), "") or reverse("room", args=[parse(typed)])


def other_page(typed: str, request: HttpRequest) -> str | None:
    """The page of an ID that is no room's. A guest is also told of an ID that is nobody's, and not sent to sign in."""
    code, address = parse(typed), limits.address_of(request)
    page, signed_in = _page_of(code), request.user.is_authenticated
    # Every browser that has seen the box has this cookie, so one pupil's guessing does not use up the class's.
    who = request.user.pk or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if page or not signed_in:
        require_hit(bool(page) or Room.objects.filter(code=code).exists(), who, address)
    return page


def require_hit(found: bool, who: object, address: str) -> None:
    """Refuses a miss. Misses are limited, and whoever has run out learns nothing more, not even from a hit."""
    allowances = {"room_misses_by_player": who} if who else {}
    allowances["room_misses_by_address"] = address
    for name, spender in allowances.items():
        limits.require_unspent(name, spender)
    if not found:
        for name, spender in allowances.items():
            limits.spend(name, spender)
        again = Link(_("Enter the ID again"), reverse("play") + "#room-id")
        raise NotFound(_("There is no room or race with that ID. Check the six digits."), way_on=again)


def _page_of(code: str) -> str | None:
    return next(filter(None, (holder.page(code) for holder in HOLDERS)), None)


def parse(typed: str) -> str:
    """Finds the ID in a link, in a message, or typed in groups. A link outranks other numbers beside it."""
    if len(typed) > LONGEST:
        raise BadInput(_("That is too long. Paste only the room’s ID or its link."))
    text = unicodedata.normalize("NFKC", typed)
    found = set(LINK.findall(text) or SIX_DIGITS.findall(text) or SIX_DIGITS.findall(plain_digits(text)))
    if len(found) > 1:
        raise BadInput(_("That holds more than one room ID. Paste only the one that you want."))
    if not found:
        raise BadInput(_("A room ID is six digits."))
    return str(found.pop())
