from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, Login
from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import forms as social
from django import forms
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names, spelling
from accounts.fields import AddressField, PlainField
from accounts.mail import require_server
from accounts.models import Report, Theme, User
from accounts.players import require_user
from accounts.waiting import WaitingSignUp
from hitblow_site.base.web.refusals import BadInput

NAME_HELP = _("Other players see it. Any language, 2 to 20 characters.")
PASSWORD_HELP = _("At least 8 characters, and not a common password.")


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = PlainField(label=_("E-mail or name"), autocomplete="username")
        self.fields["password"].label = _("Password")
        self.fields["password"].help_text = ""

    def clean_login(self) -> str:
        """As it is stored, so that every spelling signs in, and all of them share one count of failures."""
        login: str = self.cleaned_data["login"]
        if "@" in login:
            return spelling.address(login)
        return User.objects.named(login).values_list("username", flat=True).first() or login


class NamedSignup(allauth.BaseSignupForm):
    """What signing up by password and by Google have in common."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = PlainField(label=_("Name"), help_text=NAME_HELP, autocomplete="nickname")
        self.fields["email"] = AddressField(help_text=_("Never shown to anyone."))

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
            raise BadInput(_("That name or address was taken just now. Please sign up again.")) from None


class SignupForm(NamedSignup, allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].label = _("Password")
        self.fields["password1"].help_text = PASSWORD_HELP

    def try_save(self, request: HttpRequest) -> Any:
        # Hashed here, because allauth would do it inside the transaction, which on SQLite holds up every game.
        self.password_hash = make_password(self.cleaned_data.pop("password1"))
        if not self.account_already_exists:
            return super().try_save(request)
        draft = User(username=self.cleaned_data["username"], password=self.password_hash)
        login = Login(signup=True, redirect_url=get_next_redirect_url(request))
        return None, WaitingSignUp(request, login, draft).send_to(self.cleaned_data["email"])

    def signup(self, request: HttpRequest, user: User) -> None:
        user.password = self.password_hash
        user.save(update_fields=["password"])


class CorrectAddressForm(forms.Form):
    email = AddressField()


class SocialSignupForm(NamedSignup, social.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Whoever typed someone else's address here would keep a way in after its owner had reset the password.
        self.fields["email"].disabled = bool(self.initial.get("email"))


class ChangeAddressForm(allauth.AddEmailForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = AddressField(label=_("New e-mail address"))

    def clean_email(self) -> str:
        """allauth's own refuses the address that is already waiting, which a second tap sends."""
        address: str = self.cleaned_data["email"]
        if isinstance(self.user, User) and address == self.user.email:
            raise get_adapter().validation_error("duplicate_email")
        return address

    def save(self, request: HttpRequest) -> Any:
        """allauth's own drops the present address at once if it was never verified, as on a site without mail."""
        user, address = require_user(request), self.cleaned_data["email"]
        EmailAddress.objects.filter(user=user).exclude(email__in=[user.email, address]).delete()
        waiting = EmailAddress.objects.add_email(request, user, address)
        waiting.send_confirmation(request)
        return waiting


class ResetPasswordForm(allauth.ResetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = AddressField()

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        # Not an address that awaits confirmation: a typo there would hand the account to a stranger.
        self.users = [user for user in self.users if user.email == self.cleaned_data["email"]]
        require_server()  # for every address, or "we could not send the e-mail" would give the known ones away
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


class CodeForm(allauth.ConfirmReauthenticationCodeForm):
    code = PlainField(label=_("Code from the e-mail"), autocomplete="one-time-code")


class NameForm(forms.ModelForm[User]):
    username = PlainField(label=_("Name"), help_text=NAME_HELP, autocomplete="nickname")

    class Meta:
        model = User
        fields = ["username"]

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
    """Asks for the password. A player who has none has given other proof, and types their name."""

    proof = PlainField(label=_("Type your name to confirm"))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.has_usable_password():
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            self.fields["proof"] = forms.CharField(label=_("Type your password to confirm"), widget=widget, strip=False)

    def clean_proof(self) -> None:
        proof = self.cleaned_data["proof"]
        if self.user.has_usable_password():
            if not self.user.check_password(proof):
                raise forms.ValidationError(_("That is not your password."))
        elif names.key_of(proof) != self.user.name_key:
            raise forms.ValidationError(_("That is not your name."))


class ReportForm(forms.ModelForm[Report]):
    reason = forms.ChoiceField(label=_("Reason"), choices=Report.Reason.choices, widget=forms.RadioSelect)

    class Meta:
        model = Report
        fields = ["reason", "details"]
        widgets = {"details": forms.Textarea({"rows": 4})}
