import json
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db.models import Expression, Field

from hitblow_site.base.db import SQL


class JsonIds(Expression):
    """Ids for an `__in` lookup, sent as one JSON parameter. Given a plain list, the ORM prepares each in turn."""

    def __init__(self, ids: Iterable[int] | Iterable[str]) -> None:
        super().__init__(Field())
        self.ids = list(ids)

    def as_sqlite(self, compiler: Any, connection: Any) -> SQL:
        return "(SELECT value FROM json_each(%s))", [json.dumps(self.ids)]

    def as_postgresql(self, compiler: Any, connection: Any) -> SQL:
        if not self.ids:  # there is no telling their type
            raise EmptyResultSet
        kind = "text" if isinstance(self.ids[0], str) else "bigint"
        return f"(SELECT value::{kind} FROM json_array_elements_text(%s))", [json.dumps(self.ids)]
