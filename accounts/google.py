"""How allauth signs in with Google here."""

import logging
from functools import partial
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base.constants import AuthError
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.proof import needs_proof
from hitblow_site.base.web.slow_work import SlowPool

logger = logging.getLogger(__name__)

GOOGLE = SlowPool("google", threads=16, backlog=64)


class GoogleAdapter(DefaultSocialAccountAdapter):
    def get_requests_session(self) -> Any:
        session: Any = super().get_requests_session()  # type: ignore[no-untyped-call]
        session.request = partial(GOOGLE.run, session.request)
        return session

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> Any:
        """Only the address: a real name is nothing that we need, and players choose their public one."""
        return super().populate_user(request, sociallogin, {"email": (data.get("email") or "").lower()})

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        if sociallogin.state.get("process") == "connect":
            if needs_proof(request):  # allauth would keep the link waiting, and make it after anyone's next proof
                raise _go_to("socialaccount_connections", {})
            return
        # Google never opens an account that merely has the same address: someone else may have registered it.
        email = getattr(sociallogin.user, "email", "")
        if not sociallogin.is_existing and email and User.objects.filter(email=email).exists():
            message = _(
                "An account with this address already exists. Sign in with its password, or reset it. "
                "You can then link Google in Settings."
            )
            messages.info(request, message)
            raise _go_to("account_login", sociallogin.state)

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, exception: Any = None, extra_context: Any = None
    ) -> None:
        """Logs Google's own words, and shows the error page with the player's destination kept."""
        state = (extra_context or {}).get("state") or {}
        if error == AuthError.CANCELLED:
            raise _go_to("socialaccount_login_cancelled", state)
        if state:  # without it, this is a stale or a made-up link, and not Google's answer
            cause = str(exception or f"{request.GET.get('error')} {request.GET.get('error_description', '')}")
            logger.error("Google did not sign a player in: %.500r", cause.replace(provider.app.secret, "***"))
        raise _go_to("socialaccount_login_error", state)

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("settings")


def _go_to(page: str, state: dict[str, Any]) -> ImmediateHttpResponse:
    return ImmediateHttpResponse(redirect(reverse(page, query={"next": state["next"]} if "next" in state else None)))
