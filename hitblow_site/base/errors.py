"""Every failure leaves the site as a Refusal: JSON under /api/, and a page of our own elsewhere."""

import logging
import sys

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from hitblow_site.base.http import this_page
from hitblow_site.base.refusals import Refusal, too_large, unavailable

logger = logging.getLogger(__name__)

DATABASE_DOWN = (OperationalError, InterfaceError)


def refuse(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    status = status or refusal.status
    if request.path.startswith("/api/"):
        response: HttpResponse = JsonResponse(refusal.as_json(), status=status)
    elif refusal.code == "sign_in_required":
        response = redirect_to_login(request.get_full_path())
    else:
        # The full page asks the database who is signed in, so it is only for refusals that got that far.
        whole = status < 500 and hasattr(request, "user")
        context = {
            "status": status,
            "refusal": refusal,
            "heading": _heading(refusal),
            "retry": (status >= 429 or "csrf" in refusal.details) and this_page(request),
        }
        page = render_to_string("error.html", context, request if whole else None)
        response = HttpResponse(page, status=status)
    if wait := refusal.details.get("retry_after"):
        response["Retry-After"] = str(wait)
    return response


def _heading(refusal: Refusal) -> str:
    headings = {
        "unavailable": _("Sorry about that"),
        "not_found": _("Not found"),
        "rate_limited": _("Slow down a little"),
        "room_full": _("This room is full"),
        "room_expired": _("This room has closed"),
    }
    return headings.get(refusal.code, _("That did not work"))


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return refuse(request, exception)
        if isinstance(exception, DATABASE_DOWN):
            logger.warning("The database did not answer: %s", exception)
            return refuse(request, unavailable())
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return refuse(request, too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
    vars(request).pop("user", None)  # the host or the form may be what is bad, and the full page reads both
    return refuse(request, Refusal("bad_request", _("The site could not understand that request.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("not_allowed", _("Your account is not allowed to do that.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This page was out of date, or cookies are blocked. Reload it and try again.")
    return refuse(request, Refusal("not_allowed", message, csrf=reason))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, Refusal("not_found", _("There is nothing at this address. Check the link for typos.")))


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """allauth's limits end here."""
    return refuse(request, Refusal("rate_limited", _("Too many attempts. Wait a few minutes and try again.")))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), DATABASE_DOWN):  # in a middleware, out of RefusalMiddleware's sight
        return refuse(request, unavailable())
    message = _("Something went wrong on our side. Your games are saved. Please try again.")
    return refuse(request, Refusal("unavailable", message), status=500)
