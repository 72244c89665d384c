"""A room's six-digit ID, as people type and paste it."""

import re
import unicodedata

from django.utils.translation import gettext as _

from games import store
from games.engine import plain_digits
from hitblow_site.base.web.refusals import BadInput

LONGEST = 1000
"""Characters: enough for a chat message with the link in it."""

LINK = re.compile(r"/rooms/([0-9]{6})(?!\d)")
SIX_DIGITS = re.compile(r"(?<!\d)[0-9]{6}(?!\d)")


def draw() -> str:
    return f"{store.RANDOM.randrange(10**6):06}"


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
