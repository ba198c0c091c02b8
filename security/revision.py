"""Lets each process keep the metadata in memory and still see every change at once.

A trigger on each metadata table replaces one token, in the writer's own transaction. It fires for
`update()` and raw SQL too, which signals do not.
"""

from collections.abc import Callable
from threading import Lock
from typing import Generic, TypeVar
from uuid import UUID

from django.db import connections, router

from security.models import Revision
from security.operations import RunPostgreSQL

T = TypeVar("T")


def watch(*tables: str) -> RunPostgreSQL:
    """A migration operation that makes writes to these tables count as a change of metadata."""
    return RunPostgreSQL(
        [
            f"CREATE TRIGGER usher_revise BEFORE INSERT OR UPDATE OR DELETE ON {table} "
            "FOR EACH STATEMENT EXECUTE FUNCTION usher_revise()"
            for table in tables
        ],
        [f"DROP TRIGGER usher_revise ON {table}" for table in tables],
    )


class Revised(Generic[T]):
    """A value that is built from the metadata, and built again after any change to it."""

    def __init__(self, build: Callable[[], T]) -> None:
        self._build = build
        self._lock = Lock()
        self._kept: dict[UUID | None, T] = {}

    def get(self) -> T:
        if connections[router.db_for_write(Revision)].vendor != "postgresql":
            return self._build()  # No trigger would tell of a change.
        token = _current_token()
        if (value := self._kept.get(token)) is not None:
            return value
        with self._lock:
            while (value := self._kept.get(token)) is None:
                value = self._build()
                # A change that landed between two of the build's queries would leave a mix of old and new.
                before, token = token, _current_token()
                if before == token:
                    self._kept = {token: value}
            return value


def _current_token() -> UUID | None:
    with connections[router.db_for_write(Revision)].cursor() as cursor:
        cursor.execute("SELECT token FROM usher_security_revision")
        row = cursor.fetchone()
    return row[0] if row else None
