import json
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db.models import Expression, Field

from hitblow_site.base.db import SQL
from hitblow_site.base.db.compiled import Param


class JsonIds(Expression):
    """Ids for an `__in` lookup, sent as one JSON parameter. Given a plain list, the ORM prepares each in turn."""

    def __init__(self, ids: Iterable[int] | Iterable[str]) -> None:
        super().__init__(Field())
        ids = list(ids)  # type: ignore[assignment]
        self.parameter: str | Param = json.dumps(ids)
        self.kind = next(map(type, ids), None)

    @classmethod
    def param(cls, name: str, kind: type[int | str]) -> "JsonIds":
        """In a Compiled query, a list that each call gives by name."""
        ids = cls(())
        ids.parameter, ids.kind = Param(name), kind
        return ids

    def as_sqlite(self, compiler: Any, connection: Any) -> SQL:
        return "(SELECT value FROM json_each(%s))", [self.parameter]

    def as_postgresql(self, compiler: Any, connection: Any) -> SQL:
        if self.kind is None:  # with no ids, there is no telling their type
            raise EmptyResultSet
        kind = "text" if self.kind is str else "bigint"
        return f"(SELECT value::{kind} FROM json_array_elements_text(%s))", [self.parameter]
