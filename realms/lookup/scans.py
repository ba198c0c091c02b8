"""Searches all the tables that share a queryset in one pass over its rows.

For small tables, compiling and planning a select for each costs more than reading them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from django.db import connections
from django.db.models import QuerySet
from django.db.models.sql import Query

from realms.columns import field_at
from realms.lookup.sources import PLAIN, Source, Sql, Wanted, as_texts
from realms.lookup.tables import Table
from security.permissions.rows import is_whole_table

MOST_ROWS = Source.net_size
"""A scan that comes to this many gives up, and leaves each of its tables to a select of its own."""

Row = tuple[str, tuple[str, ...]]
"""A key, and the columns that name it."""
Scanned = tuple[str, bool, list[str], list[int]]
"""A key, whether it is wanted, all of a scan's columns, and the positions of those that match."""


class Scan:
    def __init__(self, tables: Sequence[Table]) -> None:
        self.tables, self.queryset = tables, tables[0].rows.queryset
        self.columns = tuple(dict.fromkeys(column for table in tables for column in table.columns))
        self.rows = _compiled(self.queryset, self.columns)

    def rows_of(self, table: Table) -> Sql:
        return self.rows.narrowed(self._positions(table))

    def select(self, number: int, wanted: Wanted) -> Sql:
        """The rows that may match."""
        columns = [f"c{at}" for at in range(len(self.columns))]
        keyed = next(filter(None, (wanted.has_key(table) for table in self.tables)), Sql("false"))
        condition = Sql.join("OR", [wanted.may_match(columns), keyed])
        head = f"{number}, concat(k) {PLAIN}, {keyed.text}, {as_texts(columns)}"
        text = f"(SELECT {head} FROM {self.rows.text} WHERE {condition.text} LIMIT {MOST_ROWS})"  # noqa: S608
        return Sql(text, [*keyed.params, *self.rows.params, *condition.params])

    def share_out(self, scanned: Sequence[Scanned]) -> Iterator[tuple[Table, list[Row]]]:
        for table in self.tables:
            own, holds_keys = self._positions(table), table.realm.holds_keys
            rows = [
                (key if holds_keys else texts[own[0]], tuple(texts[at] for at in own))
                for key, is_wanted, texts, matching in scanned
                if (is_wanted and holds_keys) or any(at in matching for at in own)
            ]
            yield table, rows if holds_keys else sorted(set(rows))

    def _positions(self, table: Table) -> list[int]:
        return [self.columns.index(column) for column in table.columns]


def by_queryset(tables: Iterable[Table]) -> list[list[Table]]:
    """A join may repeat rows, so a table that needs one is scanned alone."""
    groups = defaultdict(list)
    for table in tables:
        has_joins = any("__" in column for column in table.columns)
        groups[id(table if has_joins else table.rows.queryset)].append(table)
    return list(groups.values())


def run_scans(database: str, scans: Sequence[Scan], wanted: Wanted) -> dict[Table, list[Row]]:
    """Every row that has one of the words, for the tables of the scans that did not give up."""
    if not scans:
        return {}
    rows = Sql.join("UNION ALL", (scan.select(number, wanted) for number, scan in enumerate(scans)))
    test = wanted.matches(["cell"]) or Sql("false")
    matching = f"SELECT at - 1 FROM unnest(texts) WITH ORDINALITY AS cells (cell, at) WHERE {test.text}"  # noqa: S608
    statement = f"SELECT *, ARRAY({matching}) FROM {rows.text} AS found (scan, key, is_wanted, texts)"  # noqa: S608
    scanned: list[list[Any]] = [[] for _scan in scans]
    with connections[database].cursor() as cursor:
        cursor.execute(statement, [*test.params, *rows.params])
        for number, *row in cursor.fetchall():
            scanned[number].append(row)
    whole = ((scan, some) for scan, some in zip(scans, scanned, strict=True) if len(some) < MOST_ROWS)
    return {table: found for scan, some in whole for table, found in scan.share_out(some)}


def _compiled(queryset: QuerySet[Any], columns: tuple[str, ...]) -> Sql:
    # A query of a class of its own may add conditions while it is compiled.
    is_everyones = type(queryset.query) is Query and is_whole_table(queryset) and not queryset.query.extra_tables
    if is_everyones and all("__" not in column and field_at(queryset.model, column) for column in columns):
        return _whole_table(queryset.model._meta, queryset.db, columns)
    return Sql.of(queryset, *columns)


@lru_cache(maxsize=4096)
def _whole_table(opts: Any, database: str, columns: tuple[str, ...]) -> Sql:
    return Sql.of(QuerySet(opts.model, using=database), *columns)
