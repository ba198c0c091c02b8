"""Starts, confirms and cancels calls. A call's row lock makes it run once, across processes."""

import hashlib
import json
from collections.abc import Iterable
from datetime import timedelta

from django.db import connections
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from assistant.enums import CallStatus, Cause
from assistant.functions.arguments import freeze, parse
from assistant.functions.catalog import FunctionProgram, find_function
from assistant.functions.execution import execute, settle
from assistant.functions.specs import OptionSpec
from assistant.models import FunctionCall, Turn
from assistant.ownership import owned, owned_row
from assistant.transactions import atomic, own_database, unless_running
from intents.pipeline.slots import Argument
from realms.text.translations import localize
from security.caller import Caller
from security.conf import options
from security.errors import Code, UsherError

CONFIRM, CANCEL = "confirm", "cancel"
LONGEST_KEY = 255


def invoke(caller: Caller, name: str, arguments: object = None, *, idempotency_key: str | None = None) -> FunctionCall:
    """Run a function, or park it until it is confirmed. The same key gives the same call again."""
    caller.require_sign_in()
    arguments = {} if arguments is None else arguments
    fingerprint = _digest(name, arguments).hex() if idempotency_key else ""
    with atomic():
        # Before the arguments are read, as the first call may have deleted or renamed their rows.
        if idempotency_key and (earlier := _claim(caller, idempotency_key)):
            if earlier.fingerprint != fingerprint:
                raise UsherError(Code.IDEMPOTENCY_CONFLICT, _("That idempotency key was used for a different call."))
            return earlier
        function = find_function(caller, name)
        call = prepare(function, parse(function, arguments))
        call.idempotency_key, call.fingerprint = idempotency_key or "", fingerprint
        return start(caller, call)


def prepare(function: FunctionProgram, arguments: Iterable[Argument], *, is_doubtful: bool = False) -> FunctionCall:
    """A validated call that is not saved yet. A doubtful one is to be confirmed, whatever its function says."""
    caller, spec = function.caller, function.resolver
    timeout = timedelta(seconds=options().confirmation_timeout)
    return FunctionCall(
        name=spec.object_name,
        title=localize(spec.title),
        user_id=caller.user.pk,
        username=caller.user.get_username(),
        tenant=caller.tenant,
        language=function.context.language,
        arguments=[argument.model_dump() for argument in freeze(function, arguments)],
        confirm_options=[option.model_dump() for option in spec.confirm_options],
        expires_at=timezone.now() + timeout if function.asks or is_doubtful else None,
    )


def start(caller: Caller, call: FunctionCall, turn: Turn | None = None) -> FunctionCall:
    """Park a prepared call, or run it if it needs no confirmation."""
    with atomic():
        call.turn = turn
        call.save(force_insert=True)
        if call.expires_at is None:
            execute(caller, call)
    return call


def confirm(caller: Caller, call_id: object, option: str) -> FunctionCall:
    """Press a button. On a call that is settled, any of its buttons gives the stored result."""
    with atomic():
        call = _lock(caller, call_id)
        if option not in {button.code for button in buttons(call)}:
            raise UsherError(Code.INVALID_OPTION, _("This call has no such button."))
        if call.current_status is CallStatus.AWAITING_CONFIRMATION:
            call.option = option
            if call.confirm_options or option == CONFIRM:
                with translation.override(call.language):
                    execute(caller, call)
        _cancel(call, Cause.DECLINED)
    return call


def dismiss(caller: Caller, call_id: object) -> FunctionCall:
    with atomic():
        call = _lock(caller, call_id)
        _cancel(call, Cause.DISMISSED)
    return call


def supersede(calls: QuerySet[FunctionCall]) -> list[FunctionCall]:
    """Cancel those of the calls that are parked, and return them."""
    with atomic():
        with unless_running():
            parked = list(calls.filter(status=CallStatus.AWAITING_CONFIRMATION).select_for_update(of=["self"]))
        for call in parked:
            _cancel(call, Cause.SUPERSEDED)
    return [call for call in parked if call.status == CallStatus.CANCELLED]


def expire_overdue() -> None:
    """Write down the expiry of the calls that nobody came back to."""
    overdue = FunctionCall.objects.filter(status=CallStatus.AWAITING_CONFIRMATION, expires_at__lte=timezone.now())
    with atomic():
        for call in overdue.select_for_update(skip_locked=True).iterator():
            settle(call, CallStatus.EXPIRED)


def buttons(call: FunctionCall) -> list[OptionSpec]:
    """What the call was offered with."""
    own = [OptionSpec.model_validate(option) for option in call.confirm_options]
    return (own or default_buttons()) if call.expires_at else []


def default_buttons() -> list[OptionSpec]:
    return [
        OptionSpec(code=CONFIRM, caption=_("Confirm"), style_is_primary=True),
        OptionSpec(code=CANCEL, caption=_("Cancel")),
    ]


def _lock(caller: Caller, call_id: object) -> FunctionCall:
    with unless_running():
        return owned_row(owned(caller, FunctionCall).select_for_update(), call_id, _("There is no such call."))


def _cancel(call: FunctionCall, cause: Cause) -> None:
    """Unless it is settled already."""
    if call.is_parked and not call.option and call.current_status is CallStatus.EXPIRED:
        settle(call, CallStatus.EXPIRED)
    elif call.is_parked:
        settle(call, CallStatus.CANCELLED, cause)


def _claim(caller: Caller, key: str) -> FunctionCall | None:
    """The call that has this key. Other requests with the key get no further until this transaction ends."""
    if len(key) > LONGEST_KEY or not key.isprintable():
        message = _("An idempotency key has up to %(limit)d printable characters.") % {"limit": LONGEST_KEY}
        raise UsherError(Code.BAD_INPUT, message)
    lock = int.from_bytes(_digest(caller.user.pk, caller.tenant, key)[:8], signed=True)
    with unless_running(), connections[own_database()].cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [lock])
    return owned(caller, FunctionCall).filter(idempotency_key=key).first()


def _digest(*parts: object) -> bytes:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).digest()
