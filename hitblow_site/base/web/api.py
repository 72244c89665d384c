from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _

from hitblow_site.base.web.payload import Payload
from hitblow_site.base.web.refusals import BadInput

Endpoint = Callable[..., dict[str, Any]]


def endpoint(*methods: str, status: int = 200) -> Callable[[Endpoint], Callable[..., HttpResponse]]:
    """Makes a view of a function that returns a JSON object or raises a Refusal."""

    def decorate(function: Endpoint) -> Callable[..., HttpResponse]:
        @wraps(function)
        def view(request: HttpRequest, **kwargs: str) -> HttpResponse:
            if request.method not in methods:
                allowed = ", ".join(methods)
                refusal = BadInput(_("This address takes %(method)s only.") % {"method": allowed})
                return JsonResponse(refusal.as_json(), status=405, headers={"Allow": allowed})
            return JsonResponse(function(request, **kwargs), status=status, headers={"Cache-Control": "no-store"})

        return view

    return decorate


def payload_of(request: HttpRequest) -> Payload:
    return Payload.parse(request.body or "{}")
