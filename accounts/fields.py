"""The form fields for a name and for an address. Every form that takes either uses them."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from accounts import spelling
from hitblow_site.base.web.mail import mailable


class PlainField(forms.CharField):
    """Text that identifies something, in its one spelling."""

    def __init__(self, *, autocomplete: str = "off", **kwargs: Any) -> None:
        as_typed = {"autocomplete": autocomplete, "autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
        super().__init__(widget=forms.TextInput(as_typed), **kwargs)

    def to_python(self, value: Any) -> str:
        typed = value or ""
        MaxLengthValidator(spelling.LONGEST)(typed)
        return spelling.plain(typed)


class AddressField(PlainField):
    """Not an <input type="email">, in which the browser refuses a full-width address before the site can read it."""

    default_validators = forms.EmailField.default_validators

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(autocomplete="email", max_length=254, **{"label": _("E-mail address"), **kwargs})
        self.widget.attrs["inputmode"] = "email"

    def to_python(self, value: Any) -> str:
        return spelling.address(super().to_python(value))

    def clean(self, value: Any) -> str:
        return mailable(super().clean(value))
