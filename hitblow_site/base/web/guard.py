from urllib.parse import unquote

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError

from hitblow_site.base.web import View, limits
from hitblow_site.base.web.errors import bad_request, refuse
from hitblow_site.base.web.payload import require_storable
from hitblow_site.base.web.refusals import Refusal


def guard_requests(get_response: View) -> View:
    """Turns away what is too fast, too large or not text, before it costs a query."""

    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            limits.spend_request(request)
            request.body  # noqa: B018  (reading it checks its size, with or without a Content-Length)
            _check_text(request)
        except Refusal as refusal:
            return refuse(request, refusal)
        except (SuspiciousOperation, BadRequest, MultiPartParserError) as error:
            return bad_request(request, error)
        return get_response(request)

    return middleware


def _check_text(request: HttpRequest) -> None:
    require_storable(request.path + unquote(request.META.get("QUERY_STRING", "")))
    require_storable("".join(request.COOKIES.values()))
    if request.method == "POST" and not request.path.startswith("/api/"):
        require_storable("".join(value for _name, values in request.POST.lists() for value in values))
