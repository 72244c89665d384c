"""Where allauth's pages for mailed links and codes need to behave differently."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from accounts.mail import with_next
from hitblow_site.base.web.navigation import refusals_as_messages


class MailingForm:
    """If the mail cannot be sent, the form stays as it was filled in, under the reason."""

    def form_valid(self: Any, form: Any) -> Any:
        with refusals_as_messages(self.request):
            return super().form_valid(form)  # type: ignore[misc]
        return self.form_invalid(form)


class AskForCode(MailingForm, allauth.RequestReauthenticationCodeView):
    pass


class ResetPassword(MailingForm, allauth.PasswordResetView):
    def get_success_url(self) -> str:
        """`next` travels in the mailed link. allauth would go there now, and never say to look for the mail."""
        return with_next(self.request, reverse("account_reset_password_done"))


class ConfirmAddress(allauth.ConfirmEmailView):
    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        """A second tap finds the link used. It gets the page that says so, and not a 404."""
        try:
            return super().post(*args, **kwargs)
        except Http404:
            return self.get(*args, **kwargs)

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
