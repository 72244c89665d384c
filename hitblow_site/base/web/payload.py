"""The JSON objects that clients send, by HTTP or by socket."""

import json
from collections.abc import Mapping
from typing import Any, Self, TypeVar

from django.utils.translation import gettext as _

from hitblow_site.base.web.refusals import BadInput
from hitblow_site.base.web.texts import require_text

T = TypeVar("T", str, int, bool)


class Payload:
    """Gives out fields by type, or refuses by name. Fields that nobody asks for are ignored."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields

    @classmethod
    def parse(cls, raw: str | bytes) -> Self:
        try:
            fields = json.loads(raw)
        except (ValueError, RecursionError):
            raise BadInput(_("That is not valid JSON.")) from None
        if not isinstance(fields, dict):
            raise BadInput(_("Send a JSON object."))
        return cls(fields)

    def __contains__(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        """A field with no default is required."""
        value = self._fields[name] if name in self else default
        if type(value) is not kind:  # not isinstance: true is no number
            complaints = {
                str: _("“%(name)s” must be a string."),
                int: _("“%(name)s” must be a whole number."),
                bool: _("“%(name)s” must be true or false."),
            }
            raise BadInput(complaints[kind] % {"name": name})
        if isinstance(value, str):
            require_text(name, value)
        return value


def one_of(name: str, value: T, choices: list[T]) -> T:
    if value not in choices:
        message = _("“%(name)s” must be one of: %(choices)s.")
        raise BadInput(message % {"name": name, "choices": ", ".join(map(str, choices))})
    return value
