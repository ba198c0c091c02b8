"""Reads stored values along a path, and aggregates them."""

from collections.abc import Callable, Collection
from decimal import Decimal
from typing import Any

from benchmarks.training.stored import Key, StoredSchema
from intents.query.schema import Field, Kind
from intents.query.tree import Function, Measure, Path


class InvalidError(Exception):
    """The query does not fit the schema."""


class WouldAskError(Exception):
    """The query has a value that the user must still choose."""


_FUNCTIONS: dict[Function, Callable[[list[Any]], Any]] = {
    Function.COUNT: len,
    Function.DISTINCT: lambda values: len(set(values)),
    Function.SUM: sum,
    Function.AVERAGE: lambda values: Decimal(sum(values)) / len(values) if values else None,
    Function.LEAST: lambda values: min(values, default=None),
    Function.GREATEST: lambda values: max(values, default=None),
}


def field_of(schema: StoredSchema, entity: str, name: str) -> Field:
    try:
        return schema.records[entity].fields[name]
    except KeyError:
        raise InvalidError(f"{entity} has no field {name!r}") from None


def last_step(schema: StoredSchema, entity: str, path: Path) -> tuple[str, Field]:
    """The field at the end of a path, after the entity that has it."""
    *relations, name = path.split("__")
    for step in relations:
        entity = field_of(schema, entity, step).target
    return entity, field_of(schema, entity, name)


def column(schema: StoredSchema, entity: str, path: Path) -> dict[Key, Any]:
    """Each row's value at a path that crosses only to-one relations. A row's value is its key.

    A path that ends in `__` gives the key only of a row that she may enter.
    """
    return schema.remember(("column", entity, path), lambda: _column(schema, entity, path))


def _column(schema: StoredSchema, entity: str, path: Path) -> dict[Key, Any]:
    if entity not in schema.records:
        raise InvalidError(entity)
    if not path:
        return {key: key for key in schema.records[entity].names}
    step, is_entered, rest = path.partition("__")
    field = field_of(schema, entity, step)
    if field.is_many or field.kind is Kind.FILTER:
        raise InvalidError(f"{step} has no single value")
    values = schema.records[entity].values[step]
    if not is_entered:
        return values
    further = column(schema, field.target, rest)
    return {key: further.get(value) for key, value in values.items()}


def aggregate(schema: StoredSchema, entity: str, measure: Measure) -> Callable[[Collection[Key]], Any]:
    """A function from some rows to their measure."""
    if not measure.path and measure.function in (Function.COUNT, Function.DISTINCT):
        return len
    values, function = column(schema, entity, measure.path), _FUNCTIONS[measure.function]
    if measure.times:
        times = column(schema, entity, measure.times)
        values = {key: None if None in (value, times[key]) else value * times[key] for key, value in values.items()}
    return lambda keys: function([value for key in keys if (value := values[key]) is not None])
