"""Two ways to spare the ORM work, for the few queries that every guess or every tick makes.

Building a query costs Python several times what running it does, and holds the GIL that the sockets need.
"""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Expression, Field, QuerySet
from django.db.models.sql import UpdateQuery

SQL = tuple[str, list[Any]]


class Slot(Expression):
    """In a Compiled query, a value that each call gives by name: a string, number, boolean, datetime or None."""

    def __init__(self, name: str) -> None:
        super().__init__(Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> SQL:
        return "%s", [self]


class Compiled:
    """A `values_list` queryset that is turned into SQL once, on first use.

    names = Compiled(User.objects.filter(pk=Slot("id")).values_list("username"))
    names.rows(id=7)
    """

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._query = queryset.query

    def rows(self, **values: object) -> list[Sequence[Any]]:
        with connection.cursor() as cursor:
            self._execute(cursor, values)
            return list(self._compiled[0].results_iter([cursor.fetchall()]))

    @cached_property
    def _by_vendor(self) -> dict[str, tuple[Any, str, Sequence[Any]]]:
        return {}

    @property
    def _compiled(self) -> tuple[Any, str, Sequence[Any]]:
        """For each kind of database, as one run of the tests meets both."""
        if connection.vendor not in self._by_vendor:
            compiler = self._query.clone().get_compiler(connection.alias)
            self._by_vendor[connection.vendor] = compiler, *compiler.as_sql()
        return self._by_vendor[connection.vendor]

    def _execute(self, cursor: Any, values: dict[str, object]) -> None:
        _, sql, params = self._compiled
        cursor.execute(sql, [_adapt(values[each.name]) if isinstance(each, Slot) else each for each in params])


class CompiledUpdate(Compiled):
    """`queryset.update(**changes)`, likewise."""

    def __init__(self, queryset: QuerySet[Any], **changes: object) -> None:
        self._query = update = queryset.query.chain(UpdateQuery)
        assert isinstance(update, UpdateQuery)
        update.add_update_values(changes)

    def run(self, **values: object) -> int:
        """How many rows matched."""
        with connection.cursor() as cursor:
            self._execute(cursor, values)
            return int(cursor.rowcount)


def _adapt(value: object) -> object:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value


class Many(Expression):
    """Ids for an `__in` lookup, sent as one parameter. Given a plain list, the ORM prepares each in turn."""

    def __init__(self, ids: Iterable[int] | Iterable[str]) -> None:
        super().__init__(Field())
        self.ids = list(ids)

    def as_sqlite(self, compiler: Any, connection: Any) -> SQL:
        return "(SELECT value FROM json_each(%s))", [json.dumps(self.ids)]

    def as_postgresql(self, compiler: Any, connection: Any) -> SQL:
        if not self.ids:  # there is no telling their type
            raise EmptyResultSet
        return f"(SELECT unnest(%s::{'text' if isinstance(self.ids[0], str) else 'bigint'}[]))", [self.ids]
