"""A call's arguments on their way: from JSON to slots, from slots to storage, and from storage to the handler."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import connections, router
from django.db.models import IntegerField, Model
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from pydantic import ValidationError

from assistant.functions.catalog import FunctionProgram
from assistant.functions.lists import summary
from assistant.functions.signatures import Input
from assistant.functions.specs import StoredArgument
from intents.enums import DataType, Operator
from intents.pipeline.inquiry import check_length
from intents.pipeline.slots import Argument, Slot, Value, to_json
from intents.pipeline.values import scalar
from realms.columns import naming_fields
from realms.lookup.candidates import LookupTimeoutError
from realms.lookup.search import map_description
from realms.lookup.tables import Table
from realms.text.tokens import clean
from security.conf import options
from security.errors import Code, UsherError
from security.permissions.rows import Rows


def parse(function: FunctionProgram, given: object) -> list[Argument]:
    """The arguments that a client or a language model sent as a JSON object. Null means left out."""
    if not isinstance(given, Mapping):
        raise UsherError(Code.INVALID_ARGUMENT, _("The arguments must be an object, with one key for each parameter."))
    _check_names(function, given)
    return [
        _argument(function.inputs[name], slot, given[name])
        for name, slot in function.slots.items()
        if given.get(name) is not None
    ]


def freeze(function: FunctionProgram, arguments: Iterable[Argument]) -> list[StoredArgument]:
    """Validate arguments, wherever they came from, and put them in the form that is stored."""
    by_name = {argument.slot.name: argument for argument in arguments}
    _check_names(function, by_name)
    return [_freeze(function, by_name[name]) for name in function.slots if name in by_name]


def thaw(function: FunctionProgram, stored: Sequence[StoredArgument]) -> dict[str, Any]:
    """The handler's keyword arguments. Rows are authorized again, and locked until the transaction ends."""
    _check_names(function, {argument.name: argument for argument in stored})
    values = {name: one.default() for name, one in function.inputs.items() if one.field or not one.has_default}
    # In one order, so that two calls on the same rows cannot deadlock.
    for argument in sorted(stored, key=lambda argument: (argument.model, str(argument.raw))):
        declared, slot = function.inputs[argument.name], function.slots[argument.name]
        if argument.model != _label(declared) or isinstance(argument.raw, list) != declared.is_list:
            raise _gone(slot)
        if argument.model:
            rows = _lock(declared, slot, argument.raw if declared.is_list else [argument.raw])
            values[argument.name] = rows if declared.is_list else rows[0]
        else:
            values[argument.name] = _convert(declared, slot, argument.raw)
    return values


def _check_names(function: FunctionProgram, given: Mapping[str, object]) -> None:
    for name in given:
        if name not in function.slots:
            raise _invalid(Truncator(clean(str(name)[:100])).chars(64), _("the function has no such parameter"))
    for name, declared in function.inputs.items():
        slot = function.slots.get(name)
        if given.get(name) is None and (declared.required or (slot and slot.parameter.required)):
            raise _invalid(name, _("it is required"))


def _argument(declared: Input, slot: Slot, given: object) -> Argument:
    items = given if declared.is_list and isinstance(given, list) else [given]
    _check_count(slot, items)
    values = {str(value.value): value for value in (_read(declared, slot, item) for item in items)}.values()
    return Argument(slot, Operator.EQUALS, tuple(values), ", ".join(value.extracted for value in values))


def _check_count(slot: Slot, items: Sequence[object]) -> None:
    most = options().max_changed_rows
    if not 0 < len(items) <= most:
        raise _invalid(slot.name, _("expected from 1 to %(limit)d records") % {"limit": most})


def _read(declared: Input, slot: Slot, given: object) -> Value:
    if not (declared.model or slot.domain):
        value = _convert(declared, slot, given)
        shown = value if isinstance(value, str) else scalar(value).description
        return Value(shown, shown, value)
    is_boolean = slot.parameter.data_type is DataType.BOOLEAN
    if not isinstance(given, str | int | float) or isinstance(given, bool) != is_boolean:
        raise _invalid(slot.name, _("expected a description or a key") if declared.model else _expected(slot))
    check_length(text := str(given))
    if "\0" in text or text != text.encode(errors="replace").decode():
        raise _invalid(slot.name, _("it has characters that cannot be stored"))
    text = clean(text)
    if slot.domain and not declared.model:
        fits = [Value(text, match.description, match.value) for match in slot.domain.map_description(text)]
    else:
        table = _table(declared, slot)
        fits = [Value(text, table.name_of(row), row.pk, row) for row in _rows(table, given, text)]
    if len(fits) > 1:
        message = _("Argument “%(name)s”: more than one %(label)s fits. Give more detail.")
        raise UsherError(Code.AMBIGUOUS_ARGUMENT, message % {"name": slot.name, "label": slot.parameter.caption})
    if not fits:
        nothing = _("no %(label)s matches that") % {"label": slot.parameter.caption}
        raise _invalid(slot.name, nothing if declared.model else _expected(slot))
    return fits[0]


def _rows(table: Table, given: object, text: str) -> list[Model]:
    """A number is a key. Text is a description first where keys are numbers, and otherwise a key first."""
    key = table.model._meta.pk
    is_numbered = isinstance(getattr(key, "target_field", key), IntegerField)
    by_key = table.rows.among([text])
    if not isinstance(given, str) or (by_key and not is_numbered):
        return by_key
    try:
        return table.rows.among(match.value for match in map_description(table, text)) or by_key
    except LookupTimeoutError:
        raise UsherError(Code.LIMIT_EXCEEDED, _("The search took too long, and was cut off.")) from None


def _freeze(function: FunctionProgram, argument: Argument) -> StoredArgument:
    _check_count(argument.slot, argument.values)
    slot, declared, value = argument.slot, function.inputs[argument.slot.name], argument.raw[0]
    if isinstance(value, datetime) and timezone.is_naive(value) and settings.USE_TZ:
        value = timezone.make_aware(value, function.context.time_zone)
    raw = str(value) if declared.type in (Decimal, str) else to_json(value)
    if model := declared.model:
        raw = [to_json(key) for key in argument.raw] if declared.is_list else raw
        key_is_name = model._meta.pk.name in naming_fields(_table(declared, slot).model)
    else:
        _convert(declared, slot, raw)
    is_protected = bool(slot.realm and slot.realm.is_protected)
    return StoredArgument(
        name=slot.name,
        label=slot.parameter.caption,
        feedback=summary(argument),
        public_value=argument.public_value,
        raw=raw,
        model=_label(declared),
        is_revealing=is_protected and (not model or key_is_name),
    )


def _convert(declared: Input, slot: Slot, given: object) -> Any:
    try:
        return declared.convert(given)
    except ValueError as error:
        expected = _expected(slot)
        if isinstance(error, ValidationError) and declared.constraints:
            expected = f"{expected} ({_broken_constraint(error)})"
        raise _invalid(slot.name, expected) from None


def _broken_constraint(error: ValidationError) -> str:
    """Pydantic's own messages are in English only. One that a host's validator wrote is kept."""
    first = error.errors()[0]
    messages = {
        "gt": _("more than %(limit)s"),
        "ge": _("at least %(limit)s"),
        "lt": _("less than %(limit)s"),
        "le": _("at most %(limit)s"),
        "multiple_of": _("a multiple of %(limit)s"),
        "min_length": _("with a length of at least %(limit)s"),
        "max_length": _("with a length of at most %(limit)s"),
        "max_digits": _("with at most %(limit)s digits"),
        "decimal_places": _("with at most %(limit)s decimal places"),
        "pattern": _("in the pattern %(limit)s"),
    }
    details = first.get("ctx", {})
    broken = (messages[name] % {"limit": limit} for name, limit in details.items() if name in messages)
    return next(broken, None) or str(details.get("error") or _("this value is not allowed"))


def _lock(declared: Input, slot: Slot, keys: Sequence[object]) -> list[Model]:
    table = _table(declared, slot)
    database = router.db_for_write(table.model)  # A replica may lag behind a deletion.
    if table.model._meta.managed:  # An unmanaged model may be a view, which cannot be locked.
        no_key = connections[database].features.has_select_for_no_key_update
        with suppress(TypeError, ValueError):
            rows = table.model._base_manager.using(database).filter(pk__in=keys).order_by("pk")
            list(rows.select_for_update(no_key=no_key).values_list("pk"))
    found = Rows(table.rows.queryset.using(database), table.rows.allows).among(keys)
    if len(found) != len(keys):
        raise _gone(slot)
    places = {str(key): place for place, key in enumerate(keys)}
    return sorted(found, key=lambda row: places.get(str(to_json(row.pk)), 0))


def _table(declared: Input, slot: Slot) -> Table:
    """The realm may have been edited, and no longer hold the handler's model."""
    if not (declared.model and slot.table and slot.holds_keys and issubclass(slot.table.model, declared.model)):
        raise _gone(slot)
    return slot.table


def _label(declared: Input) -> str:
    return declared.model._meta.label_lower if declared.model else ""


def _expected(slot: Slot) -> str:
    if slot.domain and slot.domain.realm.is_protected:
        return _("expected one of its known values")
    if slot.domain:
        return _("expected one of %(values)s") % {"values": ", ".join(str(k.value) for k in slot.domain.values)}
    return {
        DataType.CHARACTER: _("expected text, with no NUL or broken character"),
        DataType.INTEGER: _("expected a whole number of up to 18 digits"),
        DataType.NUMERIC: _("expected a finite number of up to 18 digits"),
        DataType.BOOLEAN: _("expected true or false"),
        DataType.DATE: _("expected a date such as 2030-01-31"),
        DataType.DATETIME: _("expected a date and time such as 2030-01-31T09:30:00"),
    }[slot.parameter.data_type]


def _invalid(name: str, cause: str) -> UsherError:
    return UsherError(Code.INVALID_ARGUMENT, _("Argument “%(name)s”: %(cause)s.") % {"name": name, "cause": cause})


def _gone(slot: Slot) -> UsherError:
    message = _("That %(label)s is no longer available to you.") % {"label": slot.parameter.caption}
    return UsherError(Code.NOT_FOUND, message)
