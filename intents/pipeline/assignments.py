"""Binds the values that a change gives to fields, among those that her change form offers."""

from dataclasses import replace

from django.utils.translation import gettext as _

from intents.enums import Operator, ParameterType
from intents.pipeline.conditions import ConditionBinder
from intents.pipeline.field_slots import slot_at
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.record_pages import sibling
from intents.pipeline.slots import Argument, Slot
from intents.query.errors import InvalidQueryError
from intents.query.tree import Assignment, SetFields
from security.specs import ActivityType


def bind_assignments(binder: ConditionBinder, entity: str, change: SetFields) -> tuple[SetFields, list[Argument]]:
    """The change with its keys, and an argument for each field. A removal's has the operator NOT_EQUALS."""
    assignments, arguments = [], []
    for assignment in change.assignments:
        slot = _slot(binder.inquiry, entity, assignment.field)
        values, argument = binder.values(slot, assignment.values, _operator(assignment))
        assignments.append(replace(assignment, values=values))
        arguments.append(argument)
    return SetFields(tuple(assignments)), arguments


def _operator(assignment: Assignment) -> Operator:
    if assignment.mode == "remove":
        return Operator.NOT_EQUALS
    return Operator.EQUALS if assignment.values else Operator.EMPTY


def _slot(inquiry: Inquiry, entity: str, field: str) -> Slot:
    """The form's own slot: it offers rows that no record refers to yet, and takes new text."""
    is_inline = inquiry.schema.entities[entity].parent
    form = None if is_inline else sibling(inquiry, entity, ActivityType.UPDATE)
    for slot in inquiry.program(form).slots.values() if form else ():
        parameter = slot.parameter
        is_default = parameter.parameter_type is ParameterType.ATTRIBUTE_DEFAULT
        if is_default and field == parameter.path:
            return replace(slot, parameter=parameter.model_copy(update={"required": True}))
    if not is_inline and field not in inquiry.schema.writable(entity):
        raise InvalidQueryError(_("This field cannot be changed here."))
    return slot_at(inquiry.schema, entity, field, is_required=True)
