"""Gives an expectation to a case in the format of `evaluate_intents`, which names a resolver and its parameters."""

from datetime import date
from decimal import Decimal
from typing import Any

from benchmarks.training import cases
from benchmarks.training.evaluation import matching
from benchmarks.training.paths import column
from benchmarks.training.stored import Key, StoredSchema
from intents.enums import Operator
from intents.query.schema import Kind
from intents.query.tree import Compare, Condition, Search, Value, all_of

_PAGES = {"display": "view", "update": "change", "delete": "delete"}
_PARSERS = {Kind.DATE: date.fromisoformat, Kind.DATETIME: date.fromisoformat, Kind.NUMBER: lambda n: Decimal(str(n))}


def expectation(schema: StoredSchema, line: dict[str, Any]) -> cases.Expectation | None:
    """None for a page that is no model's."""
    if not line["resolver"]:
        return cases.Nothing()
    if line.get("asks"):
        return cases.Ask()
    model, _, page = _first(line["resolver"]).rpartition(".")
    entity, given = f"{model}.list", {name: _first(value) for name, value in line.get("parameters", {}).items()}
    if entity not in schema.entities:
        return None
    if page == "insert":
        return cases.AddPage(model, {name: _typed(schema, entity, name, value) for name, value in given.items()})
    if page in _PAGES:
        return cases.RecordPage(model, _key(schema.records[entity].names, given["_record"]), _PAGES[page])
    order, _rows = given.pop("_order", ""), given.pop("_rows", None)
    keys = matching(schema, entity, all_of(*(_condition(schema, entity, *pair) for pair in given.items())))
    values = {key: value for key, value in column(schema, entity, order.lstrip("-")).items() if value is not None}
    places = {value: at for at, value in enumerate(sorted(set(values.values()), reverse=order.startswith("-")))}
    return cases.ListPage(model, keys, order, {key: places[values[key]] for key in keys & values.keys() if order})


def _first(accepted: Any) -> Any:
    return accepted[0] if isinstance(accepted, list) else accepted


def _condition(schema: StoredSchema, entity: str, name: str, said: Any) -> Condition | None:
    conditions = []
    for operator, values in (said if isinstance(said, dict) else {Operator.EQUALS: said}).items():
        if name == "_search":
            return Search(values)
        listed = values if isinstance(values, list) else [] if operator.endswith("empty") else [values]
        typed = tuple(Value(_typed(schema, entity, name, value)) for value in listed)
        conditions.append(Compare(name, Operator(operator), typed))
    return all_of(*conditions)


def _typed(schema: StoredSchema, entity: str, name: str, value: Any) -> Any:
    field = schema.fields(entity)[name]
    if field.kind is Kind.RELATION:
        listed = schema.records[field.target].names if field.target in schema.records else {}
        return _key(listed | schema.records[entity].related_names[name], value)
    return _PARSERS[field.kind](value) if field.kind in _PARSERS else value


def _key(names: dict[Key, str], said: str | int) -> Key:
    return said if isinstance(said, int) else {name: key for key, name in names.items()}[said]
