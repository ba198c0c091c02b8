"""Bounds what a result may cost the database: it is read-only, and cut off after a time."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from psycopg.errors import QueryCanceled

from intents.query.errors import OverBudgetError
from security.conf import options

# Compiling a statement with many subqueries takes longer than running it.
_SETTINGS = """
    SELECT set_config('transaction_read_only', 'on', true), set_config('statement_timeout', %s, true),
        set_config('jit', 'off', true)
"""


def database_for(rows: QuerySet[Any]) -> str:
    """The replica stands in only for the default database."""
    return (rows.db == DEFAULT_DB_ALIAS and options().result_database) or rows.db


@contextmanager
def reading(database: str, seconds: float) -> Iterator[None]:
    """No statement of the block may write, run for longer than this, or start once this time has passed."""
    connection, deadline = connections[database], time.monotonic() + seconds

    def in_time(execute: Callable[..., Any], *arguments: Any) -> Any:
        if time.monotonic() > deadline:
            raise _too_slow()
        return execute(*arguments)

    try:
        with transaction.atomic(database):
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute(_SETTINGS, [str(max(round(seconds * 1000), 1))])
            with connection.execute_wrapper(in_time):
                yield
            # This ends the settings, even inside a host's transaction.
            transaction.set_rollback(True, database)
    except OperationalError as error:
        if isinstance(error.__cause__, QueryCanceled):
            raise _too_slow() from error
        raise


def _too_slow() -> OverBudgetError:
    return OverBudgetError(_("That takes too long to compute. Ask about fewer records, such as those of one month."))
