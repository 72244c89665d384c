"""Where allauth's pages for mailed links need to behave differently."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.mail import with_next


class ResetPassword(allauth.PasswordResetView):
    def get_success_url(self) -> str:
        """`next` travels in the mailed link. allauth would go there now, and never say to look for the mail."""
        return with_next(self.request, reverse("account_reset_password_done"))


class ConfirmAddress(allauth.ConfirmEmailView):
    def get_redirect_url(self) -> str:
        """The link signs in only the browser that asked for it. Any other is asked for the password."""
        if self.request.user.is_authenticated:
            return get_next_redirect_url(self.request) or reverse("settings")
        return with_next(self.request, reverse("account_login"))


class ChangeAddress(allauth.EmailView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "action_primary" in request.POST:  # it would switch to the new address without the link
            raise BadRequest
        return super().post(request, *args, **kwargs)
