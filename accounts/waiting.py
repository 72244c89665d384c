"""A sign-up that waits for its address to be confirmed, as the browser that gave its password knows it.

A sign-up with another account's address makes no account, but must look the same. Its name and password hash wait
in the session as a draft, from which correcting the address makes the account.
"""

from dataclasses import dataclass
from typing import Any, Self

from allauth.account.internal.flows.login import resume_login
from allauth.account.models import EmailAddress, Login
from allauth.account.signals import user_signed_up
from allauth.account.stages import EmailVerificationStage, LoginStageController
from allauth.account.utils import has_verified_email
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from hitblow_site.base.web.refusals import BadInput


@dataclass
class WaitingSignUp:
    request: HttpRequest
    login: Login
    """allauth's unfinished login. It has no user while its address is another account's."""
    user: User

    @classmethod
    def of(cls, request: HttpRequest) -> Self | None:
        """None once allauth has let the login expire, so a browser left open cannot redirect the account."""
        if not (stage := LoginStageController.enter(request, EmailVerificationStage.key)):
            return None
        user: Any = stage.login.user
        if not user and (draft := stage.login.state.get("draft")):
            user = User.objects.filter(**draft).first() if draft["pk"] else User(**draft)
        return cls(request, stage.login, user) if user else None

    @property
    def address(self) -> str:
        return self.login.email or self.user.email

    @property
    def is_confirmed(self) -> bool:
        return bool(self.login.user and has_verified_email(self.user, self.login.email))

    @property
    def can_be_corrected(self) -> bool:
        """Not that of a Google sign-up, whose maker would keep a way in after the address's owner had reset it."""
        return self.user.has_usable_password() and not has_verified_email(self.user)

    def send(self) -> HttpResponse:
        """Mails the address, and leads to the waiting page."""
        return resume_login(self.request, self.login)

    def send_to(self, address: str) -> HttpResponse:
        if User.objects.filter(email=address).exclude(pk=self.user.pk).exists():
            self.login.user = None
            self.login.state["draft"] = {name: getattr(self.user, name) for name in ("pk", "username", "password")}
        else:
            self._save(address)
            self.login.user = self.user
        self.login.email = address
        return self.send()

    def _save(self, address: str) -> None:
        is_new, self.user.email = not self.user.pk, address
        try:
            with transaction.atomic():
                self.user.save(update_fields=None if is_new else ["email"])
                EmailAddress.objects.filter(user=self.user).exclude(email=address).delete()  # and so the old link
                EmailAddress.objects.get_or_create(user=self.user, email=address, defaults={"primary": True})
        except IntegrityError:
            raise BadInput(_("That name or address was taken just now. Please sign up again.")) from None
        if is_new:
            user_signed_up.send(User, request=self.request, user=self.user)
