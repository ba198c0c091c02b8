"""Turns any failure into what a client may see: a safe message and a stable code."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.core.exceptions import PermissionDenied
from django.http import JsonResponse
from django.utils.translation import gettext as _
from graphql import FieldNode, GraphQLError

from security.errors import Code, UsherError, logger

_is_gated = ContextVar("usher_is_gated", default=False)


class Refusal(GraphQLError):
    """An error that is fit to be sent."""


def refusal_for(error: Exception) -> Refusal:
    """An expected failure keeps its message. Any other is logged and masked."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, PermissionDenied):
        error = forbidden()
    if not isinstance(error, UsherError):
        logger.error("An operation of the API failed.", exc_info=error)
        error = UsherError(Code.INTERNAL_ERROR, _("Something went wrong."))
    return Refusal(str(error), extensions=dict(error.extensions))


def sendable(error: GraphQLError) -> Refusal:
    """An error from graphql-core, in the same place of the query and of the answer."""
    cause = error.original_error or error
    # A failure while a field runs is blamed on that field. A bad argument is blamed on the argument.
    has_run = error.path and all(isinstance(node, FieldNode) for node in error.nodes or ())
    refusal = refusal_for(cause if has_run or isinstance(cause, Refusal) else UsherError(Code.BAD_INPUT, error.message))
    return Refusal(refusal.message, error.nodes, error.source, error.positions, error.path, None, refusal.extensions)


def forbidden() -> UsherError:
    return UsherError(Code.FORBIDDEN, _("You do not have permission to do this."))


def refusal_response(error: Exception, status: int) -> JsonResponse:
    """For a request that is turned away before GraphQL sees it."""
    response = JsonResponse({"errors": [refusal_for(error).formatted]}, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


@contextmanager
def logging_only_faults() -> Iterator[None]:
    """Strawberry logs every client's mistake as an error, with the query. We log the real faults ourselves."""
    token = _is_gated.set(True)
    try:
        yield
    finally:
        _is_gated.reset(token)


def _is_not_ours(record: logging.LogRecord) -> bool:
    cause = getattr(record.msg, "original_error", None) or record.msg
    return not (_is_gated.get() or isinstance(cause, Refusal))


logging.getLogger("strawberry.execution").addFilter(_is_not_ours)
