import unicodedata
from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from allauth.socialaccount import forms as social
from django import forms
from django.conf import settings
from django.core.mail import get_connection
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.mail import sending_mail
from accounts.models import Report, Theme, User
from accounts.players import require_user
from hitblow_site.base.web.refusals import BadInput

NAME_HELP = _("Other players see it. Any language, 2 to 20 characters.")
PASSWORD_HELP = _("At least 8 characters, and not a common password.")


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("E-mail or name")
        self.fields["login"].widget.attrs = {"autocomplete": "username", "autocapitalize": "none"}
        self.fields["password"].label = _("Password")
        self.fields["password"].help_text = ""

    def clean_login(self) -> str:
        """Japanese and Chinese keyboards may type Latin letters full-width."""
        return unicodedata.normalize("NFKC", super().clean_login())


class NamedSignup(allauth.BaseSignupForm):
    """What signing up by password and by Google have in common."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = NAME_HELP
        self.fields["username"].widget.attrs = {"autocomplete": "nickname", "autocapitalize": "none"}
        self.fields["email"].label = _("E-mail address")
        self.fields["email"].help_text = _("Never shown to anyone.")

    def validate_unique_email(self, value: str) -> str:
        """allauth would also count an address that someone has only asked to change to, and lock its owner out."""
        return super().validate_unique_email(value) if User.objects.filter(email=value).exists() else value

    def try_save(self, request: HttpRequest) -> Any:
        if self.account_already_exists:  # this only sends mail, which must not keep a transaction waiting
            return super().try_save(request)
        try:
            with transaction.atomic():
                EmailAddress.objects.filter(email=self.cleaned_data["email"]).delete()
                return super().try_save(request)
        except IntegrityError:
            message = _("That name or address was taken just now. If you pressed the button twice, sign in.")
            raise BadInput(message) from None


class SignupForm(NamedSignup, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("Password")
        self.fields["password1"].help_text = PASSWORD_HELP


class SocialSignupForm(NamedSignup, social.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Whoever typed someone else's address here would keep a way in after its owner had reset the password.
        self.fields["email"].disabled = bool(self.initial.get("email"))


class ChangeAddressForm(allauth.AddEmailForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("New e-mail address")

    def save(self, request: HttpRequest) -> Any:
        """allauth's own drops the present address at once if it was never verified, as on a site without mail."""
        user = require_user(request)
        EmailAddress.objects.filter(user=user).exclude(email=user.email).delete()
        return EmailAddress.objects.add_email(request, user, self.cleaned_data["email"], confirm=True)


class ResetPasswordForm(allauth.ResetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("E-mail address")

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        # Not an address that awaits confirmation: a typo there would hand the account to a stranger.
        self.users = [user for user in self.users if user.email == self.cleaned_data["email"].lower()]
        if not self.users:
            # Or "we could not send the e-mail" would be said of known addresses only, and give them away.
            with sending_mail(request), get_connection():
                pass
        return super().save(request, **kwargs)


class NewPassword(forms.Form):
    """The site's own words for changing, setting and resetting a password."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("New password")
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = _("New password again")


class ChangePasswordForm(NewPassword, allauth.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["oldpassword"].label = _("Current password")


class SetPasswordForm(NewPassword, allauth.SetPasswordForm):
    pass


class ResetPasswordKeyForm(NewPassword, allauth.ResetPasswordKeyForm):
    pass


class NameForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": NAME_HELP}

    def clean_username(self) -> str:
        name = names.clean(self.cleaned_data["username"])
        self.instance.require_name_free(name)
        return name


class PreferencesForm(forms.Form):
    """A field that is not sent stays as it is."""

    language = forms.ChoiceField(choices=settings.LANGUAGES, required=False)
    theme = forms.ChoiceField(choices=Theme.choices, required=False)

    def choices(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if name in self.data}


class CloseAccountForm(forms.Form):
    """Asks for the password or, of a player who only signs in by Google, the name."""

    proof = forms.CharField(label=_("Type your name to confirm"), strip=False)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.has_usable_password():
            self.fields["proof"].label = _("Type your password to confirm")
            self.fields["proof"].widget = forms.PasswordInput({"autocomplete": "current-password"})

    def clean_proof(self) -> None:
        proof = self.cleaned_data["proof"]
        if self.user.has_usable_password():
            if not self.user.check_password(proof):
                raise forms.ValidationError(_("That is not your password."))
        elif names.key_of(proof.strip()) != self.user.name_key:
            raise forms.ValidationError(_("That is not your name."))


class ReportForm(forms.ModelForm[Report]):
    reason = forms.ChoiceField(label=_("Reason"), choices=Report.Reason.choices, widget=forms.RadioSelect)

    class Meta:
        model = Report
        fields = ["reason", "details"]
        widgets = {"details": forms.Textarea({"rows": 4})}
