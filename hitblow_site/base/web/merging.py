"""Lets two people edit one row in the admin without the later save undoing the earlier."""

import hashlib
import json
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Model, QuerySet
from django.utils import timezone

DIGEST_LENGTH = 24


class MergingForm(forms.ModelForm[Any]):
    """Saves only the fields that its user edited, and asks again where someone else has edited one of those too.

    templates/admin/change_form.html sends `shown` back with the form.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kept: list[str] = []
        """The labels of the fields in which someone else's change stays."""

    @cached_property
    def shown(self) -> dict[str, str]:
        """Each field's value when the page was opened. A request that does not say is taken to be up to date."""
        if self.instance._state.adding:
            return {}
        stored = {field.name: _spelled(field.initial) for field in self if not field.field.disabled}
        try:
            sent = dict(json.loads(self.data["_shown"]))
        except (KeyError, TypeError, ValueError):
            return stored
        return {name: sent.get(name, value) for name, value in stored.items()}

    def shown_as_json(self) -> str:
        return json.dumps(self.shown)

    def clean(self) -> dict[str, Any]:
        super().clean()
        for name, shown in self.shown.items():
            stored, typed = _spelled(self[name].initial), _spelled(self.cleaned_data.get(name, self[name].data))
            if typed == shown:
                self._leave_as_stored(name)
                if stored != shown:
                    self.errors.pop(name, None)  # about a value that is not being saved
                    self.kept.append(str(self[name].label))
            elif stored not in (shown, typed):
                self.shown[name] = stored
                theirs = _readable(self[name].initial)
                self.add_error(name, f"Changed to “{theirs}” since you opened the page. Save again to replace that.")
        return self.cleaned_data

    def _leave_as_stored(self, name: str) -> None:
        """A ModelForm writes only the fields in `cleaned_data`, and the log names those in `changed_data`."""
        self.cleaned_data.pop(name, None)
        if name in self.changed_data:
            self.changed_data.remove(name)


def _spelled(value: object) -> str:
    """Spells a value the same way whether it comes from the database or back from a browser.

    A long text is spelled as its digest, since all of a form's values must fit into one field of a request.
    """
    match value:
        case None:
            return ""
        case datetime():
            return value.astimezone(UTC).isoformat(timespec="seconds")
        case Model():
            return str(value.pk)
        case list() | QuerySet():
            return " ".join(sorted(map(_spelled, value)))
    text = "\n".join(str(value).strip().splitlines())
    return text if len(text) <= DIGEST_LENGTH else _digest(text)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:DIGEST_LENGTH]


def _readable(value: object) -> str:
    if isinstance(value, datetime):
        return f"{timezone.localtime(value):%Y-%m-%d %H:%M:%S}"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
