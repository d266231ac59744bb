"""Queries whose SQL is built once, for the few that every roll makes.

The ORM takes several times longer to build a query with joins than the database takes to answer it.
"""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import ModelIterable

Row = TypeVar("Row", bound=Model)

# This stands in for the first argument while the SQL is built. No query uses it as a constant.
FIRST_MARKER = 2_000_000_001


def prepared(build: Callable[..., QuerySet[Row]]) -> Callable[..., list[Row]]:
    """`build` runs only once, so all it may do with its arguments, integers, is filter by them."""

    @cache
    def compiled(arguments: int) -> tuple[QuerySet[Row], Any, str, tuple[Any, ...]]:
        queryset = build(*range(FIRST_MARKER, FIRST_MARKER + arguments))
        _require_plain_rows(queryset)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return queryset, compiler, sql, tuple(params)

    @wraps(build)
    def fetch(*arguments: int) -> list[Row]:
        template, first_compiler, sql, params = compiled(len(arguments))
        given = dict(enumerate(arguments, FIRST_MARKER))
        compiler = copy(first_compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [given.get(param, param) for param in params])
        query: Any = copy(template.query)
        query.get_compiler = lambda using: compiler
        return list(QuerySet(template.model, query))

    return fetch


def _require_plain_rows(queryset: Any) -> None:
    """Only the SQL is kept, so whatever a queryset does after running it would be lost."""
    if queryset._prefetch_related_lookups or queryset._iterable_class is not ModelIterable:
        raise TypeError("A prepared query cannot use prefetch_related, values or values_list.")
