"""Every failure leaves the site as a Refusal: JSON under /api/, and a page of our own elsewhere."""

import logging
import sys

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from hitblow_site.base.db import DATABASE_DOWN, disk
from hitblow_site.base.web.navigation import this_page
from hitblow_site.base.web.refusals import (
    BadInput,
    NotAllowed,
    NotFound,
    RateLimited,
    Refusal,
    SignInRequired,
    TooLarge,
    Unavailable,
)

logger = logging.getLogger(__name__)


def refuse(request: HttpRequest, refusal: Refusal, status: int | None = None) -> HttpResponse:
    status = status or refusal.status
    if request.path.startswith("/api/"):
        response: HttpResponse = JsonResponse(refusal.as_json(), status=status)
    elif isinstance(refusal, SignInRequired):
        response = redirect_to_login(request.get_full_path())
    else:
        # The full page asks the database who is signed in, so it is only for refusals that got that far.
        whole = status < 500 and hasattr(request, "user")
        context = {
            "status": status,
            "refusal": refusal,
            "retry": (status >= 429 or "csrf" in refusal.details) and this_page(request),
        }
        page = render_to_string("error.html", context, request if whole else None)
        response = HttpResponse(page, status=status)
    if wait := refusal.details.get("retry_after"):
        response["Retry-After"] = str(wait)
    return response


class RefusalMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Gives a page to Django's empty 405, which a bookmark or a restored tab can lead a player to."""
        if isinstance(response, HttpResponseNotAllowed):
            refusal = BadInput(_("This address cannot be opened that way. Go back, or start from the home page."))
            allowed, response = response["Allow"], refuse(request, refusal, status=405)
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return refuse(request, exception)
        if isinstance(exception, DATABASE_DOWN):
            logger.warning("The database did not answer: %s", exception)
            disk.note(exception)
            return refuse(request, Unavailable())
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return refuse(request, TooLarge(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
    # Django reports any failure to save a session as a bad request, two exceptions on from its cause.
    if isinstance(cause := exception.__context__ and exception.__context__.__context__, DATABASE_DOWN):
        disk.note(cause)
        return refuse(request, Unavailable())
    vars(request).pop("user", None)  # the host or the form may be what is bad, and the full page reads both
    return refuse(request, BadInput(_("The site could not understand that request.")))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, NotAllowed(_("Your account is not allowed to do that.")))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This page was out of date, or cookies are blocked. Reload it and try again.")
    return refuse(request, NotAllowed(message, csrf=reason))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, NotFound(_("There is nothing at this address. Check the link for typos.")))


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """allauth's limits end here."""
    return refuse(request, RateLimited(_("Too many attempts. Wait a few minutes and try again."), retry_after=60))


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), DATABASE_DOWN):  # in a middleware, out of RefusalMiddleware's sight
        disk.note(error)
        return refuse(request, Unavailable())
    message = _("Something went wrong on our side. Your games are saved. Please try again.")
    return refuse(request, Unavailable(message), status=500)
