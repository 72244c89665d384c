"""Working on many rows in one statement, without letting one bad item fail the others."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from hitblow_site.base.db import DATABASE_DOWN

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_IN_A_BATCH = 250
"""Bounds how long a batch holds its locks, and keeps its parameters well within SQLite's limit."""


def results_of(
    work: Callable[[list[Item]], Sequence[Result | Exception]], items: list[Item]
) -> Sequence[Result | Exception]:
    """Calls `work` on all the items. If that raises, it calls it on each alone, so `work` must be safe to repeat."""
    try:
        return work(items)
    except DATABASE_DOWN:
        raise
    except Exception as error:
        if len(items) == 1:
            return [error]
    return [result for item in items for result in results_of(work, [item])]


def only(results: Sequence[Result | Exception]) -> Result:
    """The result of a batch of one. It raises if that is an exception."""
    [result] = results
    if isinstance(result, Exception):
        raise result
    return result


def update_each(model: type[Model], changes: Mapping[Any, Mapping[str, Any]], counter: str = "") -> set[Any]:
    """Gives each row its own new values in one commit, and returns the keys of the rows that it changed.

    `changes` maps primary keys to the values of the same fields. If `counter` names one of them, a row changes only
    where the new value is one more than the stored one. bulk_update cannot check that, and builds a slow CASE.
    """
    if not changes:
        return set()
    database, meta = connections[DEFAULT_DB_ALIAS], model._meta
    names = list(next(iter(changes.values())))
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    rows = {
        pk: list(zip(fields, [*(values[name] for name in names), pk], strict=True)) for pk, values in changes.items()
    }
    table, *columns, key = map(database.ops.quote_name, [meta.db_table, *(field.column for field in fields)])
    with database.cursor() as cursor:
        if database.vendor == "postgresql" and len(rows) > 1:
            sql = f"""
                WITH given AS (SELECT * FROM json_populate_recordset(NULL::{table}, %s))
                UPDATE {table} SET {", ".join(f"{column} = given.{column}" for column in columns)} FROM given
                WHERE {table}.{key} = given.{key} {f"AND {table}.{counter} + 1 = given.{counter}" if counter else ""}
                AND {table}.{key} = ANY(ARRAY(  -- locks the rows in order, against deadlock
                    SELECT {key} FROM {table} WHERE {key} = ANY(ARRAY(SELECT {key} FROM given))
                    ORDER BY 1 FOR NO KEY UPDATE
                ))
                RETURNING {table}.{key}
            """
            given = [{field.column: field.get_prep_value(value) for field, value in row} for row in rows.values()]
            cursor.execute(sql, [json.dumps(given, default=str)])
            return {pk for [pk] in cursor.fetchall()}
        # A lone row needs no more, and SQLite has no round trips to save.
        sql = f"UPDATE {table} SET {', '.join(f'{column} = %s' for column in columns)} WHERE {key} = %s"
        sql += f" AND {counter} + 1 = %s" if counter else ""
        written = set()
        with transaction.atomic(savepoint=False) if len(rows) > 1 else nullcontext():
            for pk, row in rows.items():
                values = [field.get_db_prep_save(value, database) for field, value in row]
                cursor.execute(sql, [*values, changes[pk][counter]] if counter else values)
                written |= {pk} if cursor.rowcount else set()
        return written


def save_each(rows: Sequence[Model], *fields: str) -> None:
    """Saves these fields of rows of one model."""
    if rows:
        update_each(type(rows[0]), {row.pk: {name: getattr(row, name) for name in fields} for row in rows})
