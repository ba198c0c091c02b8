"""Runs a call's handler, and writes down what came of it in the same transaction."""

from inspect import isawaitable
from typing import Any

from asgiref.sync import async_to_sync
from django.utils import timezone
from django.utils.translation import gettext as _
from strawberry.utils.await_maybe import await_maybe

from assistant.changes.running import make_change
from assistant.enums import CallStatus, Cause, ResponseType
from assistant.functions import Call, Response
from assistant.functions.arguments import thaw
from assistant.functions.catalog import FunctionProgram, find_function
from assistant.functions.protection import concealer
from assistant.models import FunctionCall
from assistant.transactions import all_or_nothing
from security.caller import Caller
from security.errors import UsherError, logger


class _RollbackError(Exception):
    """Leaves the handler's transactions without committing them."""

    def __init__(self, cause: Cause, message: str) -> None:
        self.cause, self.response = cause, Response.error(message)


def execute(caller: Caller, call: FunctionCall) -> None:
    """The call must be locked, or new, in a transaction that is open."""
    try:
        with all_or_nothing():
            response = _change(caller, call) if call.change else _run(caller, call)
    except _RollbackError as failure:
        settle(call, CallStatus.FAILED, failure.cause, failure.response)
    except (Exception, SystemExit):  # A handler may call a script or a command that exits.
        logger.exception("The function %s failed in the call %s.", call.name, call.pk)
        response = Response.error(_("Something went wrong, and nothing was changed."))
        settle(call, CallStatus.FAILED, Cause.EXCEPTION, response)
    else:
        settle(call, CallStatus.DONE, response=response)


def settle(call: FunctionCall, status: CallStatus, cause: str = "", response: Response | None = None) -> None:
    call.status, call.cause, call.settled_at = status, cause, timezone.now()
    if response:
        call.response_type, call.url = response.type, response.url
        call.message, call.link_text = _storable(response.message), _storable(response.link_text)
    call.arguments = [
        argument.model_dump(exclude={"raw"} if argument.is_revealing else None) for argument in call.stored_arguments
    ]
    if status is not CallStatus.DONE:
        call.change_rows = None
    call.save()


def _storable(text: str) -> str:
    return text.replace("\0", "").encode(errors="replace").decode()


def _change(caller: Caller, call: FunctionCall) -> Response:
    try:
        return Response.to_user(make_change(caller, call))
    except UsherError as error:
        raise _RollbackError(Cause.REFUSED, _("Nothing was changed. %(reason)s") % {"reason": error}) from None


def _run(caller: Caller, call: FunctionCall) -> Response:
    stored = call.stored_arguments
    try:
        function = find_function(caller, call.name)
        values = thaw(function, stored)
    except UsherError as error:
        raise _RollbackError(Cause.REFUSED, _("Nothing was done. %(reason)s") % {"reason": error}) from None
    if _has_other_buttons(function, call):
        raise _RollbackError(Cause.REFUSED, _("Nothing was done, because the function has changed. Ask again."))
    conceal = concealer(function, stored, values)
    response: Any = function.declaration.handler(
        Call(call.pk, caller.user, caller.request, call.option or None), **values
    )
    if isawaitable(response):
        # Its ORM calls come back to this thread, and so into this transaction.
        response = async_to_sync(await_maybe)(response)
    if not isinstance(response, Response):
        raise TypeError(f"The handler returned {type(response).__name__}, not a Response.")
    if response.type is ResponseType.ERROR:
        raise _RollbackError(Cause.ERROR, conceal(response.message))
    return Response(response.type, conceal(response.message), response.url, conceal(response.link_text))


def _has_other_buttons(function: FunctionProgram, call: FunctionCall) -> bool:
    return {option["code"] for option in call.confirm_options} != {o.code for o in function.resolver.confirm_options}
