"""Cuts off a read of a host's table that takes longer than `USHER["LOOKUP_TIMEOUT"]`."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connections, transaction
from psycopg.errors import QueryCanceled

from security.caller import Caller
from security.conf import options

# Compiling a statement or starting its workers takes longer than a lookup should.
_SETTINGS = """
    SELECT set_config('statement_timeout', %s, true), set_config('jit', 'off', true),
        set_config('max_parallel_workers_per_gather', '0', true)
"""


class LookupTimeoutError(OperationalError):
    """The search was cut off. As a fault of the database, it is never contained."""


class TimeLimit:
    """A request waits out the limit once. After that, its reads are refused without being tried."""

    def __init__(self) -> None:
        self.is_spent = False

    @classmethod
    def of(cls, caller: Caller) -> "TimeLimit":
        return caller.remember("time limit", cls)

    @contextmanager
    def reading(self, database: str) -> Iterator[None]:
        """Limit each statement of the block. Whatever it writes is undone."""
        if self.is_spent:
            raise LookupTimeoutError
        try:
            with transaction.atomic(database):
                if connections[database].vendor == "postgresql":
                    with connections[database].cursor() as cursor:
                        cursor.execute(_SETTINGS, [str(max(round(options().lookup_timeout * 1000), 1))])
                yield
                # This ends the settings, even inside a host's transaction.
                transaction.set_rollback(True, database)
        except OperationalError as error:
            if isinstance(error.__cause__, QueryCanceled):
                self.is_spent = True
                raise LookupTimeoutError from error
            raise
