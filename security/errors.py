"""Failures that are meant to be seen, and the containment of those that are not."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from django.db import InterfaceError, OperationalError
from django.utils.functional import Promise

from security.blame import is_own_crash
from security.savepoints import savepoint

logger = logging.getLogger("usher")


class Code(StrEnum):
    """What a client reads from `extensions.code`."""

    UNAUTHENTICATED = "UNAUTHENTICATED"
    FORBIDDEN = "FORBIDDEN"
    CSRF_FAILED = "CSRF_FAILED"
    BAD_INPUT = "BAD_INPUT"
    LIMIT_EXCEEDED = "LIMIT_EXCEEDED"
    RATE_LIMITED = "RATE_LIMITED"
    NOT_FOUND = "NOT_FOUND"
    INVALID_ARGUMENT = "INVALID_ARGUMENT"
    AMBIGUOUS_ARGUMENT = "AMBIGUOUS_ARGUMENT"
    INVALID_OPTION = "INVALID_OPTION"
    IDEMPOTENCY_CONFLICT = "IDEMPOTENCY_CONFLICT"
    STILL_RUNNING = "STILL_RUNNING"
    INVALID_ANSWER = "INVALID_ANSWER"
    INVALID_METADATA = "INVALID_METADATA"
    NOT_READY = "NOT_READY"
    INTERNAL_ERROR = "INTERNAL_ERROR"


class UsherError(Exception):
    """An expected failure. Its message is safe to show, and names the repair where there is one."""

    def __init__(self, code: Code, message: str | Promise) -> None:
        super().__init__(str(message))
        self.code = code

    @property
    def extensions(self) -> dict[str, str | int]:
        """What a GraphQL error carries beside the message."""
        return {"code": self.code.value}


@contextmanager
def contained(what: str) -> Iterator[None]:
    """Log a failure in a host's code and carry on, so that one broken hook costs only what depends on it.

    A crash in Usher's own code is raised: carrying on would pass off what is left as the whole answer.
    """
    try:
        with savepoint():
            yield
    except (UsherError, OperationalError, InterfaceError):
        raise
    except Exception as error:
        if is_own_crash(error):
            raise
        logger.exception("Skipped %r, which raised.", what)
