from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError

from hitblow_site.base.web import View, limits
from hitblow_site.base.web.errors import bad_request, refuse
from hitblow_site.base.web.refusals import Refusal
from hitblow_site.base.web.texts import require_text, texts_of


def guard_requests(get_response: View) -> View:
    """Turns away what is too fast, too large or not text, before it costs a query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            limits.spend_request(request)
            request.body  # noqa: B018  (reading it checks its size, with or without a Content-Length)
            request.encoding = "utf-8"  # the client could name any of Python's codecs, and some take quadratic time
            require_text("URL", request.path)
            for name, text in texts_of(request):
                require_text(name, text)
        except Refusal as refusal:
            return refuse(request, refusal)
        except (SuspiciousOperation, BadRequest, MultiPartParserError) as error:
            return bad_request(request, error)
        return get_response(request)

    return middleware
