"""A transaction around a host's code, and the locks that it holds meanwhile."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.apps import apps
from django.db import OperationalError, connections, router, transaction
from django.utils.translation import gettext as _
from psycopg.errors import LockNotAvailable

from assistant.models import FunctionCall
from security.errors import Code, UsherError, logger

PATIENCE = "500ms"
"""Long enough for a double click to get the result of a quick handler."""


def own_database() -> str:
    """Where calls and conversations are written. They are read there too, since a replica may lag."""
    return router.db_for_write(FunctionCall)


@contextmanager
def atomic(database: str | None = None) -> Iterator[None]:
    """Like Django's, but a handler's `on_commit` hook that raises is only logged: its call has happened."""
    database = database or own_database()
    commits: list[bool] = []
    try:
        with transaction.atomic(database):
            transaction.on_commit(lambda: commits.append(True), database)
            yield
    except (Exception, SystemExit):
        if not commits:
            raise
        logger.exception("A function's on_commit hook raised.")


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """A savepoint in the call's own transaction, and a transaction on every other database that routers write to."""
    own = own_database()
    others = sorted({router.db_for_write(model) for model in apps.get_models()} - {own})
    with transaction.atomic(own), ExitStack() as stack:
        for database in others:
            stack.enter_context(atomic(database))
        yield
        if any(transaction.get_rollback(database) for database in (own, *others)):
            raise transaction.TransactionManagementError("The handler carried on after its transaction broke.")
        # A deferred constraint would otherwise fail at the commit, and take the audit entry with it.
        connections[own].check_constraints()


@contextmanager
def unless_running() -> Iterator[None]:
    """For taking a lock that a running handler holds. Retries that each waited for it would use up every worker."""
    database = own_database()
    try:
        with transaction.atomic(database), connections[database].cursor() as cursor:
            cursor.execute("SELECT current_setting('lock_timeout'), set_config('lock_timeout', %s, true)", [PATIENCE])
            usual, _brief = cursor.fetchone()
            yield
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [usual])
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            message = _("An earlier request is still running. Try again in a moment.")
            raise UsherError(Code.STILL_RUNNING, message) from None
        raise
