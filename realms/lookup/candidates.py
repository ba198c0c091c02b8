"""Fetches the rows that share words with a sentence, from any number of tables in a few statements."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from django.core.exceptions import EmptyResultSet
from django.db import DataError, NotSupportedError, ProgrammingError, connections

from realms.lookup import indexes
from realms.lookup.indexed_sources import IndexedSource, find_spellings
from realms.lookup.sources import Source, Sql, Wanted
from realms.lookup.tables import Table
from realms.lookup.timeouts import LookupTimeoutError
from security.errors import contained

__all__ = ["LookupTimeoutError", "Wanted", "fetch"]

Row = tuple[str, tuple[str, ...]]
"""A key, and the columns that name it."""


def fetch(tables: Sequence[Table], wanted: Wanted) -> dict[Table, list[Row]]:
    by_database: dict[str, dict[Table, Sql]] = defaultdict(dict)
    for table, rows in _compiled(tables) if wanted.words or wanted.phrases or wanted.keys else ():
        by_database[table.rows.queryset.db][table] = rows
    found: dict[Table, list[Row]] = {}
    for database, here in by_database.items():
        if connections[database].vendor != "postgresql":
            continue  # Only a mapper can search it, as `index_host_tables` says.
        try:
            found |= _fetch(database, here, wanted)
        except (DataError, NotSupportedError, ProgrammingError):
            # One of the host's querysets is broken, which must not cost the others their rows.
            for table, rows in here.items():
                with contained(table.realm.name):
                    found |= _fetch(database, {table: rows}, wanted)
    return found


def _compiled(tables: Sequence[Table]) -> Iterator[tuple[Table, Sql]]:
    """Compiling costs more than searching a small table, so the tables that share a queryset share that."""
    groups = defaultdict(list)
    for table in tables:
        has_joins = any("__" in column for column in table.columns)
        groups[id(table if has_joins else table.rows.queryset)].append(table)
    for first, *others in groups.values():
        columns = list(dict.fromkeys(column for table in (first, *others) for column in table.columns))
        with contained(first.realm.name), suppress(EmptyResultSet):
            rows = Sql.of(first.rows.queryset, *columns)
            for table in (first, *others):
                yield table, rows.narrowed([columns.index(column) for column in table.columns])


def _fetch(database: str, tables: Mapping[Table, Sql], wanted: Wanted) -> dict[Table, list[Row]]:
    with next(iter(tables)).time_limit.reading(database):
        sources = _sources(database, tables, wanted)
        rows = _run(database, {source.table: source.net() for source in sources})
        crowded = [source for source in sources if len(rows[source.table]) >= source.net_size]
        rows |= _run(database, {source.table: source.best() for source in crowded})
    return {table: list(dict.fromkeys(found)) for table, found in rows.items()}


def _sources(database: str, tables: Mapping[Table, Sql], wanted: Wanted) -> list[Source]:
    """A table is searched through its indexes if each of its columns has one."""
    needed = {table: indexes.indexes_for(table.model, table.columns) for table in tables}
    states = indexes.states(database, (index for some in needed.values() for index in some))
    ready = {table: some for table, some in needed.items() if {states[one] for one in some} == {indexes.State.READY}}
    spellings = find_spellings(database, {index for some in ready.values() for index in some}, wanted.misspelt)
    return [
        IndexedSource(table, rows, wanted, ready[table], spellings) if table in ready else Source(table, rows, wanted)
        for table, rows in tables.items()
    ]


def _run(database: str, selects: Mapping[Table, list[Sql]]) -> dict[Table, list[Row]]:
    tables = list(selects)
    rows: dict[Table, list[Row]] = {table: [] for table in tables}
    numbered = (
        Sql(f"SELECT {number}, * FROM ({select.text}) AS found", select.params)  # noqa: S608
        for number, table in enumerate(tables)
        for select in selects[table]
        if select.text
    )
    if (statement := Sql.join("UNION ALL", numbered)).text:
        with connections[database].cursor() as cursor:
            cursor.execute(*statement)
            for number, key, texts in cursor.fetchall():
                rows[tables[number]].append((key, tuple(text or "" for text in texts)))
    return rows
