import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage, EmailMultiAlternatives
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names, notices
from accounts.mail import MailNotSent, deliver, with_next
from accounts.models import User
from hitblow_site.base.web.forms import do_once
from hitblow_site.base.web.navigation import refusals_as_messages
from hitblow_site.base.web.refusals import Unavailable

UNSAID = {
    # The header already shows who is signed in, and a banner would push the board off a small screen.
    "account/messages/logged_in.txt",
    # allauth says this whether or not the mail has left. `_send_confirmation` says what happened.
    "account/messages/email_confirmation_sent.txt",
    # allauth also says this of the first codes, beside the news that two-step sign-in is on.
    "mfa/messages/recovery_codes_generated.txt",
}
WAYS_TO_PROVE = {
    "reauthenticate": gettext_lazy("Use my password"),
    "reauthenticate_by_code": gettext_lazy("Mail me a code"),
    "mfa_reauthenticate": gettext_lazy("Use my authenticator app"),
}


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_taken": gettext_lazy("Another account already uses that e-mail address."),
        "email_password_mismatch": gettext_lazy("That address or password is not right."),
        "username_password_mismatch": gettext_lazy(
            "That name or password is not right. If your name has been changed, sign in with your e-mail address."
        ),
        "enter_current_password": gettext_lazy("That is not your password."),
        "incorrect_password": gettext_lazy("That is not your password."),
        "incorrect_code": gettext_lazy("That is not the code that we sent."),
        "too_many_login_attempts": gettext_lazy("Too many attempts. Wait a few minutes and try again."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.clean(username)
        if not shallow:
            User().require_name_free(name)
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """A password that the site was too busy to check is not counted as a wrong one."""
        try:
            return super().authenticate(request, **credentials)
        except Unavailable:
            self._rollback_login_failed_rl_usage()
            raise

    def set_password(self, user: Any, password: str) -> None:
        """Saves the password alone. allauth saves the whole row, which would undo a suspension made meanwhile."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def add_message(
        self, request: HttpRequest, level: int, message_template: Any = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in UNSAID:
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
        """Raises MailNotSent. A form that is sent twice mails once, unless each time has made its own key."""
        mail = self.render_mail(template_prefix, email, context)
        own_key = context.get("code") or context.get("activate_url")
        do_once(self.request, f"{template_prefix} {email} {own_key}", partial(deliver, mail))

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        send = partial(super().send_confirmation_mail, request, emailconfirmation, signup)
        self._send_confirmation(emailconfirmation.email_address, send)

    def send_account_already_exists_mail(self, email: str) -> None:
        """It stands in for a confirmation, so it is limited and reported alike."""
        self._send_confirmation(EmailAddress(email=email), partial(super().send_account_already_exists_mail, email))

    def _send_confirmation(self, address: EmailAddress, send: Callable[[], None]) -> None:
        """Tells the player whether the mail has left. Only one that has counts toward the limit."""
        limit = partial(ratelimit.consume, self.request, action="confirmation_mail", key=address.email)

        def send_within_limit() -> bool:
            if not limit(dry_run=True):
                raise MailNotSent(
                    _(
                        "We sent no new e-mail, as several have just gone to that address. "
                        "Use one of those, or try again in a few minutes."
                    )
                )
            send()
            return limit()

        with refusals_as_messages(self.request):
            do_once(self.request, f"confirm {address.pk} {address.email}", send_within_limit)
            if settings.SMTP:
                messages.success(self.request, _("We have sent the e-mail."))

    def send_password_reset_mail(self, user: Any, email: str, context: dict[str, Any]) -> None:
        """Only a known address can be refused, so saying that it was would give its account away."""
        with suppress(MailNotSent):
            super().send_password_reset_mail(user, email, context)

    def send_notification_mail(
        self, template_prefix: str, user: Any, context: dict[str, Any] | None = None, email: str | None = None
    ) -> None:
        notices.tell(self.request, user, template_prefix.rpartition("/")[2], email or "")

    def respond_email_verification_sent(self, request: HttpRequest, user: Any) -> HttpResponse:
        return HttpResponseRedirect(with_next(request, reverse("account_email_verification_sent")))

    def get_reauthentication_methods(self, user: Any) -> list[dict[str, Any]]:
        """Without mail no code can arrive, and a player who has no password goes through Google again."""
        methods = [
            method | {"description": WAYS_TO_PROVE[method["id"]]}
            for method in super().get_reauthentication_methods(user)
            if settings.SMTP or method["id"] != "reauthenticate_by_code"
        ]
        if settings.GOOGLE_ON and not settings.SMTP and not user.has_usable_password():
            methods.append({"id": "google", "description": "Google", "url": reverse("google_login")})
        return methods

    def get_login_stages(self) -> list[str]:
        ours = {"allauth.mfa.stages.AuthenticateStage": "accounts.two_step.guards.SecondStep"}
        return [ours.get(stage, stage) for stage in super().get_login_stages()]

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Not of a player whose only proof is Google, and who has just come from there."""
        user = self.request.user
        if settings.SMTP or user.has_usable_password():
            return True
        since = time.time() - app_settings.REAUTHENTICATION_TIMEOUT
        return not any(record["at"] > since for record in get_authentication_records(self.request, user))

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
