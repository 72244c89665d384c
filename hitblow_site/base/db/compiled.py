"""Queries that are turned into SQL once, and then run many times with other values."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Generic, NamedTuple, Self, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Func, IntegerField, Model, QuerySet, Subquery
from django.db.models.sql import Query

from hitblow_site.base.db import SQL

M = TypeVar("M", bound=Model)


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
    names: set[str]
    """Of its Params."""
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

    @classmethod
    def side_by_side(cls, columns: Iterable[QuerySet[Any, Any]]) -> Self:
        """Joins queries of one column into a statement of one row, which holds the first value of each, or None."""
        query = Query(None)  # a SELECT from no table
        for number, column in enumerate(columns):
            query.add_annotation(Subquery(column[:1]), f"column{number}")
        return cls(QuerySet(query=query))

    def rows(self, **values: object) -> list[Sequence[Any]]:
        database = connections[DEFAULT_DB_ALIAS]
        with database.cursor() as cursor:
            if (statement := self._by_vendor.get(database.vendor)) is None:
                statement = self._by_vendor[database.vendor] = self._compile()
            cursor.execute(statement.sql, {name: _adapt(values[name]) for name in statement.names})
            return list(statement.compiler.apply_converters(cursor.fetchall(), statement.converters))

    def _compile(self) -> _Statement:
        """Writes the query's constants into its SQL, or the driver would quote them again at each call."""
        compiler = self._query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        quote = connection.schema_editor().quote_value
        places = [f"%({each.name})s" if isinstance(each, Param) else quote(each).replace("%", "%%") for each in params]
        return _Statement(
            compiler,
            sql.replace("%%", "%%%%") % tuple(places),
            {each.name for each in params if isinstance(each, Param)},
            compiler.get_converters([each[0] for each in compiler.select or ()]),
        )


class CompiledObjects(Generic[M]):
    """Like Compiled, for a queryset of whole rows. It gives model instances."""

    def __init__(self, queryset: QuerySet[M]) -> None:
        self._model = queryset.model
        self._fields = [field.attname for field in self._model._meta.concrete_fields]
        self._rows = Compiled(queryset.values_list(*self._fields)).rows

    def all(self, **values: object) -> list[M]:
        return [self._model.from_db(DEFAULT_DB_ALIAS, self._fields, row) for row in self._rows(**values)]


def count_of(rows: QuerySet[Any, Any]) -> QuerySet[Any, Any]:
    """Makes a query of how many `rows` there are, for use inside another. `count()` would run at once."""
    return rows.order_by().values_list(Func(template="COUNT(*)", output_field=IntegerField()))


def _adapt(value: object) -> Any:
    if isinstance(value, list):
        return json.dumps(value)
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
