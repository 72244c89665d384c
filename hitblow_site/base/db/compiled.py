"""Queries that are turned into SQL once, and then run many times with other values."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Expression, Field, QuerySet
from django.db.models.sql import UpdateQuery

from hitblow_site.base.db import SQL


class Param(Expression):
    """In a Compiled query, a value that each call gives by name: a string, number, boolean, datetime or None."""

    def __init__(self, name: str) -> None:
        super().__init__(Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> SQL:
        return "%s", [self]


class _Statement(NamedTuple):
    compiler: Any
    sql: str
    params: Sequence[Any]
    converters: Any
    """From what the database stores to what the fields hold."""


class Compiled:
    """A `values_list` queryset that is turned into SQL once.

    It is not prepared on the server, because a pooler may send each call down another connection.

    names = Compiled(User.objects.filter(pk=Param("id")).values_list("username"))
    names.rows(id=7)
    """

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._query = queryset.query
        self._by_vendor: dict[str, _Statement] = {}  # one run of the tests meets both kinds of database

    def rows(self, **values: object) -> list[Sequence[Any]]:
        with connection.cursor() as cursor:
            statement = self._execute(cursor, values)
            return list(statement.compiler.apply_converters(cursor.fetchall(), statement.converters))

    def _execute(self, cursor: Any, values: dict[str, object]) -> _Statement:
        if (statement := self._by_vendor.get(connection.vendor)) is None:
            statement = self._by_vendor[connection.vendor] = self._compile()
        params = [_adapt(values[each.name]) if isinstance(each, Param) else each for each in statement.params]
        cursor.execute(statement.sql, params)
        return statement

    def _compile(self) -> _Statement:
        compiler = self._query.clone().get_compiler(connection.alias)  # not chain(), which empties an update
        sql, params = compiler.as_sql()
        return _Statement(compiler, sql, params, compiler.get_converters([each[0] for each in compiler.select or ()]))


class CompiledUpdate(Compiled):
    """A `queryset.update(**changes)` that is turned into SQL once."""

    def __init__(self, queryset: QuerySet[Any], **changes: Param) -> None:
        super().__init__(queryset)
        self._query = update = queryset.query.chain(UpdateQuery)
        assert isinstance(update, UpdateQuery)
        update.add_update_values(changes)
        fields = queryset.model._meta
        self._fields = {value.name: fields.get_field(name) for name, value in changes.items()}

    def run(self, **values: object) -> int:
        """Saves each value as its field would, and returns how many rows matched."""
        values |= {name: field.get_db_prep_save(values[name], connection) for name, field in self._fields.items()}
        with connection.cursor() as cursor:
            self._execute(cursor, values)
            return int(cursor.rowcount)


def _adapt(value: object) -> object:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
