"""Makes the change of a confirmed call. The caller holds the call's lock, and undoes everything if this raises."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from assistant.changes.actions import Action
from assistant.changes.deletions import Deletion
from assistant.changes.edits import Edit
from assistant.changes.operations import Operation
from assistant.changes.plans import ChangeKind, Plan, PlannedRow, RefusalError
from assistant.changes.subjects import Subject
from assistant.models import FunctionCall
from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from security.caller import Caller

_OPERATIONS: dict[ChangeKind, type[Operation]] = {
    ChangeKind.EDIT: Edit,
    ChangeKind.ACTION: Action,
    ChangeKind.DELETE: Deletion,
}


def make_change(caller: Caller, call: FunctionCall) -> str:
    """Gives the reply."""
    plan = Plan.model_validate(call.change)
    rows = [PlannedRow(**row) for row in call.change_rows or ()]
    subject = Subject(LiveSchema.of(caller, current_catalog()), plan.entity)
    if subject.model._meta.label_lower != plan.model:  # An operator may have pointed the resolver elsewhere.
        raise RefusalError(_("Those records are no longer available to you."))
    operation = _OPERATIONS[plan.kind](subject, plan)
    operation.verify(rows)
    outcome = operation.run(rows)
    call.change = plan.model_dump(mode="json")
    call.change_rows = [asdict(row) for row in outcome.rows] if outcome.rows else None
    return outcome.message
