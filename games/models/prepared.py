"""For the queries of every move and poll, where the ORM takes longer to write SQL than the database to run it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

Row = TypeVar("Row")

# Stand-ins for the arguments. Any integer column can hold them, and no query has them as constants.
_FIRST_BLANK = 32_701


class Prepared(Generic[Row]):
    """Decorates a function from integers to a queryset. Calling it gives that queryset's rows as a list.

    The function runs once, so the queryset must depend on its arguments alone: not on the time, nor on a setting.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self.build = build

    def __call__(self, *numbers: int) -> list[Row]:
        blanks, template, written, (sql, parameters) = self._written
        values = dict(zip(blanks, numbers, strict=True))
        compiler = copy(written)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        compiler.as_sql = lambda: (sql, [values.get(each, each) for each in parameters])
        queryset = template.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    def first(self, *numbers: int) -> Row | None:
        """For a query that gives one row at most."""
        return next(iter(self(*numbers)), None)

    @cached_property
    def _written(self) -> tuple[range, Any, Any, tuple[str, Any]]:
        blanks = range(_FIRST_BLANK, _FIRST_BLANK + len(signature(self.build).parameters))
        template = self.build(*blanks)
        compiler = template.all().query.get_compiler(DEFAULT_DB_ALIAS)
        return blanks, template, compiler, compiler.as_sql()


@contextmanager
def saving_changes(row: Model) -> Iterator[None]:
    """Write the columns that the block has set to another value. Unlike `save`, it sends no signal."""
    before = vars(row).copy()
    yield
    fields, now = row._meta.concrete_fields, vars(row)
    if changed := [field for field in fields if now[field.attname] != before[field.attname]]:
        connection = connections[DEFAULT_DB_ALIAS]
        quoted = connection.ops.quote_name
        columns = ", ".join(f"{quoted(field.column)} = %s" for field in changed)
        values = [field.get_db_prep_save(now[field.attname], connection) for field in changed]
        with connection.cursor() as cursor:
            cursor.execute(f"UPDATE {quoted(row._meta.db_table)} SET {columns} WHERE id = %s", [*values, row.pk])
