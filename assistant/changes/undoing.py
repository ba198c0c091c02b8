"""Takes an edit back, as a change of its own that needs no second confirmation."""

from dataclasses import asdict
from uuid import UUID

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from assistant.changes.plans import UNDO_PERIOD, Difference, Plan, PlannedRow, RefusalError, Sample
from assistant.conversations import history
from assistant.conversations.decisions import Decision
from assistant.conversations.drafts import Draft
from assistant.enums import CallStatus
from assistant.functions import calls
from assistant.models import FunctionCall, Turn
from assistant.ownership import owned, owned_row
from assistant.transactions import atomic
from security.caller import Caller


def can_undo(call: FunctionCall, plan: Plan) -> bool:
    is_recent = call.settled_at and timezone.now() < call.settled_at + UNDO_PERIOD
    is_standing = call.status == CallStatus.DONE and not plan.undone_by
    return bool(is_standing and plan.is_reversible and is_recent and call.turn_id)


def undo(caller: Caller, call_id: object) -> Turn:
    """The turn that says what came of it. Once an edit is undone, a repeat gives the same turn."""
    own = owned(caller, FunctionCall)
    call = owned_row(own.select_related("turn").defer("change_rows"), call_id, _("There is no such call."))
    with translation.override(call.language), atomic():
        if not (call.change and call.turn):
            raise RefusalError(_("This cannot be undone."))
        # Its lock lets only one of two requests undo the edit.
        conversation = history.find(caller, call.turn.conversation_id, lock=True)
        call = own.get(pk=call.pk)
        plan = Plan.model_validate(call.change)
        if plan.undone_by:
            turn = Turn.objects.using(own.db).get(calls=UUID(plan.undone_by))
        elif can_undo(call, plan) and call.change_rows:
            reverse = _reverse(caller, call, plan)
            decision = Decision(history.memory_of(conversation).asking(None), calls=[reverse])
            turn = Draft.begin(caller, conversation, "", decision).turn
            if reverse.status == CallStatus.DONE:
                plan.undone_by = str(reverse.pk)
                own.filter(pk=call.pk).update(change=plan.model_dump(mode="json"), change_rows=None)
        else:
            raise RefusalError(_("This cannot be undone."))
    history.load_calls(caller, [turn])
    return turn


def _reverse(caller: Caller, call: FunctionCall, plan: Plan) -> FunctionCall:
    rows = (PlannedRow(**row) for row in call.change_rows or ())
    samples = [
        Sample(
            name=s.name, differences=[Difference(label=d.label, before=d.after, after=d.before) for d in s.differences]
        )
        for s in plan.samples
    ]
    changed = {"undoes": str(call.pk), "samples": samples, "notes": [], "is_reversible": False}
    return calls.new_call(
        caller,
        "admin_undo",
        _("Undo: %(call)s") % {"call": call.title},
        call.language,
        call.stored_arguments[:1],
        asks=False,
        change=plan.model_copy(update=changed).model_dump(mode="json"),
        change_rows=[asdict(PlannedRow(row.key, row.fingerprint, row.after, row.before)) for row in rows],
    )
