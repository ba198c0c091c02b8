"""Reads how a model names a column: `city`, `owner.city`, `month(due)`, `count()` or `sum(parts.size*number)`."""

import re

from intents.query.schema import Field, Schema
from intents.query.tree import Column, DateUnit, Function, Measure, Path, join, steps

_CALL = re.compile(r"(\w+)\s*\(\s*([\w.]*)\s*(?:\*\s*([\w.]*))?\s*\)")
_FUNCTIONS = {
    **{function.value: function for function in Function},
    "avg": Function.AVERAGE,
    "min": Function.LEAST,
    "max": Function.GREATEST,
}
FIELD = "field"
"""Marks a value as the name of another field."""


class UnreadableError(Exception):
    """It names nothing in her schema. What is hidden from her is not in it."""


def read(schema: Schema, entity: str, text: str) -> Column | Measure:
    """A measure's paths may still cross relations to many."""
    if not (call := _CALL.fullmatch(text)):
        return Column(path_of(schema, entity, text))
    name, path = call[1].lower(), path_of(schema, entity, call[2])
    if name == FIELD:
        return Column(path)
    if name in map(str, DateUnit):
        return Column(path, DateUnit(name))
    if name not in _FUNCTIONS:
        raise UnreadableError
    return Measure(_FUNCTIONS[name], path, _factor(schema, entity, call[2], call[3]) if call[3] else "")


def is_expression(text: str) -> bool:
    call = _CALL.fullmatch(text)
    return call is not None and call[1].lower() in (FIELD, *_FUNCTIONS)


def path_of(schema: Schema, entity: str, text: str) -> Path:
    """A field's own name may have dots, where a list shows a field of rows that she cannot otherwise reach."""
    if text in ("", "_record"):
        return ""
    fields = schema.fields(entity) if entity in schema.entities else {}
    if (text := text.replace("__", ".")) in fields:
        return text
    step, _dot, rest = text.partition(".")
    if step not in fields or not rest:
        raise UnreadableError
    return join(step, path_of(schema, fields[step].target, rest))


def split_at_many(schema: Schema, entity: str, path: Path) -> tuple[Path, str, Path]:
    """The path to the last relation to many on the way, the entity there, and the rest. Without one, it is all rest."""
    names, found = steps(path), ("", entity, path)
    for at, name in enumerate(names, 1):
        field = schema.fields(entity)[name]
        entity = field.target
        if field.is_many:
            found = (join(*names[:at]), entity, join(*names[at:]))
    return found


def last_field(schema: Schema, entity: str, path: Path) -> tuple[str, Field | None]:
    """The field at the end of a path, after the entity that has it. The record itself has no field."""
    field = None
    for name in steps(path):
        entity = field.target if field else entity
        field = schema.fields(entity)[name]
    return entity, field


def _factor(schema: Schema, entity: str, first: str, second: str) -> Path:
    """The second factor may leave out the relations of the first."""
    try:
        return path_of(schema, entity, second)
    except UnreadableError:
        return path_of(schema, entity, f"{first.rpartition('.')[0]}.{second}")
