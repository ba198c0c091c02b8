"""Keeps a failed query in a host's code from ruining the transaction around the request."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import connections


def _open_transactions() -> list[Any]:
    """The connections that are inside a transaction which can go on."""
    opened = connections.all(initialized_only=True)
    return [c for c in opened if c.in_atomic_block and c.vendor == "postgresql" and not c.needs_rollback]


@contextmanager
def savepoint() -> Iterator[None]:
    """Undo the block's queries if it raises. Most hooks make none, so the savepoint is set only before the first."""
    if not (transactions := _open_transactions()):
        yield
        return
    with ExitStack() as stack:
        for connection in transactions:
            stack.enter_context(_lazy_savepoint(connection))
        yield


@contextmanager
def _lazy_savepoint(connection: Any) -> Iterator[None]:
    is_set = False

    def run(sql: str) -> None:
        # Through the driver: Django's cursor would call the wrappers of nested blocks, out of order.
        with connection.wrap_database_errors:
            connection.connection.execute(sql)

    def set_first(execute: Callable[..., Any], *arguments: Any) -> Any:
        nonlocal is_set
        if not is_set:
            run("SAVEPOINT usher_hook")
            is_set = True
        return execute(*arguments)

    try:
        with connection.execute_wrapper(set_first):
            yield
    except Exception:
        if is_set:
            run("ROLLBACK TO SAVEPOINT usher_hook; RELEASE SAVEPOINT usher_hook")
            connection.set_rollback(False)
        raise
    if is_set:
        run("RELEASE SAVEPOINT usher_hook")
