"""Where the second step is asked for: at every sign-in, before changing it, and at the admin if that requires it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.account.utils import get_next_redirect_url
from allauth.mfa.models import Authenticator
from allauth.mfa.stages import AuthenticateStage
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.mail import with_next
from accounts.players import SignedInRequest, require_user
from accounts.proof import proof_required
from accounts.two_step import codes
from hitblow_site.base.web import View


class SecondStep(AuthenticateStage):
    """The stage of allauth's login that waits for a code."""

    def handle(self) -> tuple[HttpResponse | None, bool]:
        """Puts `next` in the address, where it outlasts the login. After a password reset, allauth would lose it."""
        if not self._should_handle(self.request):
            return None, True
        onward = self.login.redirect_url or get_next_redirect_url(self.request)
        return redirect(reverse("mfa_authenticate", query={"next": onward} if onward else None)), True

    def is_resumable(self, request: HttpRequest) -> bool:
        """The sign-in page stays open, or the next person at a shared browser would be asked for this one's code."""
        return False


def has_passed(request: HttpRequest, app: Authenticator) -> bool:
    """Whether this login has given a code since the app was set up."""
    records = get_authentication_records(request, require_user(request))
    return any(record["method"] == "mfa" and record["at"] >= app.created_at.timestamp() for record in records)


def code_and_proof_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For the pages that show or undo two-step sign-in. The view also gets the player's app.

    A login from before it was turned on must give a code. With the password alone, it could swap in its own app.
    """

    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: SignedInRequest) -> Any:
        if not (app := codes.app_of(request.user)):
            return HttpResponseRedirect(with_next(request, reverse("mfa_index")))
        if not has_passed(request, app):
            return _by_way_of("mfa_reauthenticate", request)
        return proof_required(view)(request, app)

    return guarded


def guard_admin(get_response: View) -> View:
    """With ADMIN_TWO_STEP, sends staff to set it up or to give a code, and then back. They can always sign out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if settings.ADMIN_TWO_STEP and user.is_authenticated and user.is_staff and _is_guarded(request.path):
            if not (app := codes.app_of(user)):
                return _by_way_of("mfa_index", request)
            if not has_passed(request, app):
                return _by_way_of("mfa_reauthenticate", request)
        return get_response(request)

    return middleware


def _is_guarded(path: str) -> bool:
    return path.startswith(reverse("admin:index")) and path != reverse("admin:logout")


def _by_way_of(page: str, request: HttpRequest) -> HttpResponse:
    return redirect(reverse(page, query={"next": request.get_full_path()}))
