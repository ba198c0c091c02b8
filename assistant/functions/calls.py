"""Starts, confirms and cancels calls. A call's row lock makes it run once, across processes."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import NoReverseMatch, reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from assistant.changes.plans import UNDO_PERIOD
from assistant.enums import CallStatus, Cause
from assistant.functions.arguments import freeze, parse
from assistant.functions.catalog import FunctionProgram, find_function
from assistant.functions.execution import execute, settle
from assistant.functions.lists import DescribedRow
from assistant.functions.specs import OptionSpec, StoredArgument
from assistant.idempotency import IdempotencyKey
from assistant.models import FunctionCall, Turn
from assistant.ownership import owned, owned_row
from assistant.transactions import atomic, unless_running
from intents.pipeline.slots import Argument
from realms.text.translations import localize
from security.caller import Caller
from security.conf import options
from security.errors import Code, UsherError
from security.token_scopes import TokenScope, has_scope, require_scope

CONFIRM, CANCEL = "confirm", "cancel"


def invoke(caller: Caller, name: str, arguments: object = None, *, idempotency_key: str | None = None) -> FunctionCall:
    """Run a function, or park it until it is confirmed. The same key gives the same call again."""
    caller.require_sign_in()
    arguments = {} if arguments is None else arguments
    key = IdempotencyKey.of(caller, idempotency_key, name, arguments)
    with atomic():
        # Before the arguments are read, as the first call may have deleted or renamed their rows.
        if earlier := key.claim(owned(caller, FunctionCall)):
            return earlier
        function = find_function(caller, name)
        call = prepare(function, parse(function, arguments))
        call.idempotency_key, call.fingerprint = key.text, key.fingerprint
        return start(caller, call)


def prepare(function: FunctionProgram, arguments: Sequence[Argument], *, is_doubtful: bool = False) -> FunctionCall:
    """A validated call that is not saved yet. A doubtful one is to be confirmed, whatever its function says."""
    spec = function.resolver
    is_described = any(isinstance(value, DescribedRow) for argument in arguments for value in argument.values)
    return new_call(
        function.caller,
        spec.object_name,
        localize(spec.title),
        function.context.language,
        freeze(function, arguments),
        asks=function.asks or is_doubtful or is_described,
        confirm_options=[option.model_dump() for option in spec.confirm_options],
    )


def new_call(
    caller: Caller,
    name: str,
    title: str,
    language: str,
    arguments: Iterable[StoredArgument],
    *,
    asks: bool = True,
    **columns: object,
) -> FunctionCall:
    """A call that an agent proposes always waits for the user."""
    require_scope(caller.request, TokenScope.PROPOSE)
    asks = asks or not has_scope(caller.request, TokenScope.ALL)
    return FunctionCall(
        name=name,
        title=title,
        user_id=caller.user.pk,
        username=caller.user.get_username(),
        tenant=caller.tenant,
        language=language,
        arguments=[argument.model_dump() for argument in arguments],
        expires_at=timezone.now() + timedelta(seconds=options().confirmation_timeout) if asks else None,
        **columns,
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
    require_scope(caller.request, TokenScope.ALL)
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


def find(caller: Caller, call_id: object) -> FunctionCall:
    return owned_row(owned(caller, FunctionCall).defer("change_rows"), call_id, _("There is no such call."))


def card_url(call: FunctionCall) -> str | None:
    """The page where she confirms it. A host that does not include our routes has none."""
    try:
        return reverse("usher:call", args=[call.pk])
    except NoReverseMatch:
        return None


def supersede(calls: QuerySet[FunctionCall]) -> list[FunctionCall]:
    """Cancel those of the calls that are parked, and return them."""
    with atomic():
        with unless_running():
            parked = list(calls.filter(status=CallStatus.AWAITING_CONFIRMATION).select_for_update(of=["self"]))
        for call in parked:
            _cancel(call, Cause.SUPERSEDED)
    return [call for call in parked if call.status == CallStatus.CANCELLED]


def expire_overdue() -> None:
    """Write down the expiry of the calls that nobody came back to, and forget what can no longer be undone."""
    overdue = FunctionCall.objects.filter(status=CallStatus.AWAITING_CONFIRMATION, expires_at__lte=timezone.now())
    with atomic():
        for call in overdue.select_for_update(skip_locked=True).iterator():
            settle(call, CallStatus.EXPIRED)
    old = FunctionCall.objects.filter(change_rows__isnull=False, settled_at__lte=timezone.now() - UNDO_PERIOD)
    old.update(change_rows=None)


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
