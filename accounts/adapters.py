from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from django.contrib import messages
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.mail import sending_mail, with_next
from accounts.models import User
from hitblow_site.base.web.mail import mailable


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": gettext_lazy("Another account already uses that e-mail address."),
        "email_password_mismatch": gettext_lazy("That address or password is not right."),
        "username_password_mismatch": gettext_lazy("That name or password is not right."),
        "too_many_login_attempts": gettext_lazy("Too many attempts. Wait a few minutes and try again."),
    }

    def clean_email(self, email: str) -> str:
        return mailable(email)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.clean(username)
        if not shallow:
            User().require_name_free(name)
        return name

    def add_message(
        self, request: HttpRequest, level: int, message_template: Any = None, *args: Any, **kwargs: Any
    ) -> None:
        # The header already shows who is signed in, and a banner would push the board off a small screen.
        if message_template != "account/messages/logged_in.txt":
            super().add_message(request, level, message_template, *args, **kwargs)

    def render_mail(self, *args: Any, **kwargs: Any) -> EmailMessage:
        """Adds the site's look. Our mails quote nothing that a player typed, so only our own links get linked."""
        mail = super().render_mail(*args, **kwargs)
        assert isinstance(mail, EmailMultiAlternatives)
        mail.attach_alternative(render_to_string("account/email/frame.html", {"text": mail.body}), "text/html")
        return mail

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            with sending_mail(self.request):
                super().send_mail(template_prefix, email, context)
        except ImmediateHttpResponse:
            # Over this limit allauth says "sent" and sends nothing, so mail that never left must not count.
            ratelimit.clear(self.request, action="confirm_email", key=email)
            raise

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """Only a change can be cancelled. An account with no address could never be recovered."""
        return not User.objects.filter(pk=email_address.user_id, email=email_address.email).exists()

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        """Mail apps open links in a browser of their own, whose session does not know where we were going."""
        return with_next(request, super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return with_next(self.request, super().get_reset_password_from_key_url(key))

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if User.objects.filter(email=email_address.email).exclude(pk=email_address.user_id).exists():
            messages.error(request, self.error_messages["email_taken"])
            return False
        return super().confirm_email(request, email_address)


class SocialAccountAdapter(DefaultSocialAccountAdapter):
    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> Any:
        """Only the address: a real name is nothing that we need, and players choose their public one."""
        return super().populate_user(request, sociallogin, {"email": (data.get("email") or "").lower()})

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Google never opens an account that merely has the same address: someone else may have registered it."""
        if sociallogin.is_existing or sociallogin.state.get("process") == "connect":
            return
        email = getattr(sociallogin.user, "email", "")
        if email and User.objects.filter(email=email).exists():
            message = _(
                "An account with this address already exists. Sign in with its password, or reset it. "
                "You can then link Google in Settings."
            )
            messages.info(request, message)
            query = urlencode({"next": sociallogin.state.get("next", "/")})
            raise ImmediateHttpResponse(redirect(f"{reverse('account_login')}?{query}"))

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("settings")
