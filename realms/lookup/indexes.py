"""Indexes of the words in a host's columns, which keep a lookup in a large table quick."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, lru_cache

from django.db import connections, models
from django.db.backends.utils import names_digest

from realms import text_functions
from realms.columns import field_at

# The text of a date or a float depends on the session's settings, so it cannot be indexed.
_INDEXABLE = models.CharField | models.TextField | models.IntegerField | models.DecimalField | models.UUIDField
_LOCK = 0x7465726D73  # "terms"
_VALIDITY = """
    SELECT name, (SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(name)) FROM unnest(%s::text[]) AS name
"""


class State(Enum):
    MISSING = None
    INVALID = False
    """Being built, or left behind by a build that was killed."""
    READY = True


@dataclass(frozen=True, order=True)
class WordIndex:
    table: str
    column: str

    @cached_property
    def name(self) -> str:
        readable = "".join(char if char.isascii() and char.isalnum() else "_" for char in str(self).lower())
        return f"usher_{readable[:48]}_{names_digest(self.table, self.column, length=8)}"

    def __str__(self) -> str:
        return f"{self.table}.{self.column}"

    def quoted(self, database: str) -> tuple[str, str]:
        quote = connections[database].ops.quote_name
        return quote(self.table), quote(self.column)

    def definition(self, database: str) -> str:
        table, column = self.quoted(database)
        # A list of pending entries would be read through again for each spelling of a word.
        method = f"gin (usher_terms({column}::text)) WITH (fastupdate = off)"
        return f"CREATE INDEX CONCURRENTLY {self.name} ON {table} USING {method}"


@lru_cache(maxsize=10_000)
def indexes_for(model: type[models.Model], paths: tuple[str, ...]) -> tuple[WordIndex, ...]:
    """The index for each of the columns that are searched together, or none if one of them cannot have any."""
    fields = [field_at(model, path) for path in paths]
    if not all(isinstance(field, _INDEXABLE) for field in fields):
        return ()
    return tuple(WordIndex(field.model._meta.db_table, str(field.column)) for field in fields)


def states(database: str, indexes: Iterable[WordIndex]) -> dict[WordIndex, State]:
    named = {index.name: index for index in indexes}
    if not named:
        return {}
    with connections[database].cursor() as cursor:
        cursor.execute(_VALIDITY, [list(named)])
        return {named[name]: State(is_valid) for name, is_valid in cursor.fetchall()}


def count_rows(database: str, table: str, most: int) -> int:
    """Counted, up to `most`, since the planner's estimate is missing after a restore or a bulk load."""
    connection = connections[database]
    with connection.cursor() as cursor:
        quoted = connection.ops.quote_name(table)
        cursor.execute(f"SELECT count(*) FROM (SELECT FROM {quoted} LIMIT %s) AS first", [most])  # noqa: S608
        return cursor.fetchone()[0]


def has_functions(database: str) -> bool:
    with connections[database].cursor() as cursor:
        cursor.execute("SELECT to_regprocedure('usher_terms(text)') IS NOT NULL")
        return cursor.fetchone()[0]


def create_functions(database: str) -> None:
    """For a database from which a router keeps Usher's migrations."""
    with connections[database].cursor() as cursor:
        for statement in ["CREATE EXTENSION IF NOT EXISTS unaccent", *text_functions.CREATE]:
            cursor.execute(statement)


def build(database: str, indexes: Collection[WordIndex]) -> bool:
    """Build those that are not ready, while the tables stay open to writes. False if another build is running."""
    with connections[database].cursor() as cursor:
        # Waiting for the lock would deadlock: a concurrent build waits for every older statement.
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_LOCK])
        if not cursor.fetchone()[0]:
            return False
        try:
            cursor.execute("SET statement_timeout = 0")
            for index, state in states(database, indexes).items():
                if state is State.INVALID:
                    cursor.execute(f"DROP INDEX CONCURRENTLY {index.name}")
                if state is not State.READY:
                    cursor.execute(index.definition(database))
            # The planner learns which words are common only from this.
            for table in {index.quoted(database)[0] for index in indexes}:
                cursor.execute(f"ANALYZE {table}")
        finally:
            cursor.execute("RESET statement_timeout")
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK])
    return True
