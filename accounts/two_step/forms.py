from typing import Any

from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import SECRET_SESSION_KEY, generate_totp_secret, validate_totp_code
from allauth.mfa.utils import decrypt, encrypt
from django import forms
from django.contrib.sessions.backends.base import SessionBase
from django.utils.translation import gettext_lazy as _

from accounts import spelling
from accounts.fields import PlainField
from accounts.two_step import codes
from hitblow_site.base.web.refusals import RateLimited


class CodeField(PlainField):
    """Digits, however they are grouped or typed."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(autocomplete="one-time-code", **kwargs)
        self.widget.attrs["inputmode"] = "numeric"

    def to_python(self, value: Any) -> str:
        return "".join(spelling.DASHES.sub(" ", super().to_python(value)).replace("-", " ").split())


class SecondStepForm(forms.Form):
    code = CodeField(label=_("Code from your app"), help_text=_("No phone at hand? Type one of your recovery codes."))
    code.widget.attrs["autofocus"] = True

    def __init__(self, app: Authenticator, *args: Any) -> None:
        super().__init__(*args)
        self.app = app

    def clean_code(self) -> None:
        try:
            self.source = codes.take(self.app, self.cleaned_data["code"])
        except RateLimited as refusal:
            raise forms.ValidationError(refusal.message) from None


class TurnOnForm(forms.Form):
    """The key stays the same when the page is loaded again, as a phone may do on coming back from the app.

    It waits in the session where allauth would keep it, and clears it from, but encrypted: sessions are in backups.
    """

    code = CodeField(label=_("Code from your app"))

    def __init__(self, session: SessionBase, *args: Any) -> None:
        super().__init__(*args)
        self.secret = decrypt(session.setdefault(SECRET_SESSION_KEY, encrypt(generate_totp_secret())))
        self.fields["code"].widget.attrs["autofocus"] = self.is_bound  # or a phone would not show the error

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if not validate_totp_code(self.secret, code):
            raise forms.ValidationError(
                _("That code is not right. Check that your app has the key above, and your phone the right time.")
            )
        return code
