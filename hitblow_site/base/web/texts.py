"""The check that every text from a client passes before any other work is done on it."""

import re
from collections.abc import Iterator

from django.http import HttpRequest
from django.utils.translation import gettext as _

from hitblow_site.base.web.refusals import BadInput, Refusal

LONGEST = 4096
"""Characters: room for the longest message that a form takes, and for any cookie or Referer that a browser sends."""

# PostgreSQL cannot store NUL, and no database a lone surrogate.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class TooLong(Refusal):
    code, status = "too_large", 413


def require_text(name: str, text: str, longest: int = LONGEST) -> None:
    """A line break counts as one character, as it does in a form's `maxlength`, though it is sent as two."""
    if len(text) - text.count("\r\n") > longest:
        message = _("“%(name)s” is too long: the limit is %(most)d characters.")
        raise TooLong(message % {"name": name[:40], "most": longest})
    require_storable(text)


def require_storable(text: str) -> None:
    if UNSTORABLE.search(text):
        raise BadInput(_("The request holds a character that is not text, such as NUL."))


def texts_of(request: HttpRequest) -> Iterator[tuple[str, str]]:
    """Every text in a request but its path, by name. Those of a JSON body are checked as `Payload` gives them out."""
    yield from ((name, value) for name, value in request.headers.items() if name != "Cookie")
    yield from request.COOKIES.items()
    has_form = request.method == "POST" and not request.path.startswith("/api/")
    for fields in [request.GET, request.POST] if has_form else [request.GET]:
        for name, values in fields.lists():
            yield from ((name, text) for text in (name, *values))
