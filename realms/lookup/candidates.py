"""Fetches the rows that share words with a sentence, from any number of tables in a few statements."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from django.core.exceptions import EmptyResultSet
from django.db import DataError, NotSupportedError, ProgrammingError, connections

from realms.lookup import indexes
from realms.lookup.indexed_sources import IndexedSource, find_spellings
from realms.lookup.scans import Row, Scan, by_queryset, run_scans
from realms.lookup.sources import Source, Sql, Wanted
from realms.lookup.tables import Table
from realms.lookup.timeouts import LookupTimeoutError
from security.errors import contained

__all__ = ["LookupTimeoutError", "Wanted", "fetch"]


def fetch(tables: Sequence[Table], wanted: Wanted) -> dict[Table, list[Row]]:
    by_database: dict[str, list[Scan]] = defaultdict(list)
    for scan in _scans(tables) if wanted.words or wanted.phrases or wanted.keys else ():
        by_database[scan.queryset.db].append(scan)
    found: dict[Table, list[Row]] = {}
    for database, scans in by_database.items():
        if connections[database].vendor != "postgresql":
            continue  # Only a mapper can search it, as `index_host_tables` says.
        try:
            found |= _fetch(database, scans, wanted)
        except (DataError, NotSupportedError, ProgrammingError):
            # One of the host's querysets is broken, which must not cost the others their rows.
            for table in (table for scan in scans for table in scan.tables):
                with contained(table.realm.name):
                    found |= _fetch(database, [Scan([table])], wanted)
    return found


def _scans(tables: Sequence[Table]) -> Iterator[Scan]:
    for group in by_queryset(tables):
        with contained(group[0].realm.name), suppress(EmptyResultSet):
            yield Scan(group)


def _fetch(database: str, scans: Sequence[Scan], wanted: Wanted) -> dict[Table, list[Row]]:
    with scans[0].tables[0].time_limit.reading(database):
        sources = _sources(database, {table: scan.rows_of(table) for scan in scans for table in scan.tables}, wanted)
        indexed = {source.table for source in sources if isinstance(source, IndexedSource)}
        rows = run_scans(database, [scan for scan in scans if indexed.isdisjoint(scan.tables)], wanted)
        rows |= _run(database, {source.table: source.net() for source in sources if source.table not in rows})
        crowded = [source for source in sources if len(rows[source.table]) >= source.net_size]
        rows |= _run(database, {source.table: source.best() for source in crowded})
    return {source.table: list(dict.fromkeys(rows[source.table])) for source in sources}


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
