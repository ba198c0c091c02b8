"""A query as a client gets it and sends it back. What a realm's feedback hides travels sealed."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.query.checking import MOST_LEVELS, MOST_PARTS
from intents.query.errors import InvalidQueryError, no_such_list, too_large
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.serialization import Document, dump, load
from intents.query.tree import (
    And,
    Bound,
    Compare,
    CompareQuery,
    Condition,
    Function,
    Not,
    Or,
    Query,
    Related,
    SetFields,
    Value,
    values_in,
)
from intents.query.values import choice_labels, is_storable, to_json, typed
from security.sealing import seal, unseal

SEALED = "sealed:"
MOST_VALUES = 200
MOST_LOOKUPS = 20
"""Of values that are given only in words, each of which may search a table."""

Place = tuple[str, ...]
"""A field and its use. A sealed value opens nowhere else, where a chip or a link might spell it out."""


def publish(schema: LiveSchema, query: Query) -> dict[str, Any]:
    """A checked query as JSON."""
    return dump(_HiddenValues(schema, partial(_sealed, schema)).query(query), with_words=True)


def receive(schema: LiveSchema, data: object) -> Query:
    """A client's query, within the limits and with only her own paths. Its values are yet to be bound and checked."""
    query = load(data)
    values = list(values_in(query))
    if len(values) > MOST_VALUES:
        raise InvalidQueryError(_("A query may have up to %(most)d values.") % {"most": MOST_VALUES})
    if any(value.options or (value.value is None and not value.said.strip()) for value in values):
        raise InvalidQueryError(_("Give each value as `value`, or in words as `said`."))
    if not all(is_storable(text) for value in values for text in (value.said, str(value.value))):
        raise InvalidQueryError(_("A value is too long, or has a character that cannot be stored."))
    query = _SentValues(schema, partial(_unsealed, schema)).query(query)
    if sum(value.value is None for value in values_in(query)) > MOST_LOOKUPS:
        raise InvalidQueryError(_("Up to %(most)d values may be given only in words.") % {"most": MOST_LOOKUPS})
    return query


@cache
def json_schema() -> dict[str, Any]:
    schema = Document.model_json_schema()
    condition = {"oneOf": schema["$defs"]["Not"]["properties"]["part"]["oneOf"]}
    schema = _with_named_condition(schema)
    schema["$defs"]["Condition"] = condition
    del schema["$defs"]["Value"]["properties"]["options"]
    schema["$defs"]["Value"]["description"] = (
        "Give `value` where you know it: a number, a boolean, an ISO date, exact text, a choice's stored value, or a "
        "sealed value from an earlier query. Otherwise give only `said`: a record's name, a label or a period in words."
    )
    for definition in schema["$defs"].values():
        if "kind" in definition.get("properties", ()):
            definition["required"] = ["kind", *definition.get("required", ())]
    return schema


def _with_named_condition(node: Any) -> Any:
    """Pydantic spells out the kinds of condition wherever one may stand, which is a quarter of the schema."""
    if isinstance(node, list):
        return [_with_named_condition(part) for part in node]
    if not isinstance(node, dict):
        return node
    is_condition = "discriminator" in node
    return {"$ref": "#/$defs/Condition"} if is_condition else {k: _with_named_condition(v) for k, v in node.items()}


def _sealed(schema: LiveSchema, place: Place, value: Value) -> Value:
    return Value(SEALED + seal(schema.caller, place, to_json(value.value)), value.said)


def _unsealed(schema: LiveSchema, place: Place, value: Value) -> Value:
    if not (isinstance(value.value, str) and value.value.startswith(SEALED)):
        return value
    try:
        return Value(unseal(schema.caller, place, value.value.removeprefix(SEALED)), value.said)
    except ValueError:
        raise InvalidQueryError(_("A sealed value works only for the user and field that it came with.")) from None


class _HiddenValues:
    """Changes each value that a client is not shown. It follows every path, so it refuses those that are not hers."""

    def __init__(self, schema: LiveSchema, change: Callable[[Place, Value], Value]) -> None:
        self.schema, self.change = schema, change
        self.parts = 0

    def query(self, query: Query, level: int = 0) -> Query:
        entity, purpose = query.subject, query.purpose
        if entity not in self.schema.entities:
            raise no_such_list(entity)
        if isinstance(purpose, SetFields):
            self.spend(len(purpose.assignments), level)
            assigned = (replace(a, values=self.assigned(entity, a.field, a.values)) for a in purpose.assignments)
            purpose = SetFields(tuple(assigned))
        where = query.where and self.condition(entity, query.where, level)
        self.spend(len(query.having), level)
        return replace(query, where=where, having=tuple(self.bound(entity, b) for b in query.having), purpose=purpose)

    def spend(self, parts: int, level: int) -> None:
        self.parts += parts
        if self.parts > MOST_PARTS or level > MOST_LEVELS:
            raise too_large()

    def condition(self, entity: str, condition: Condition, level: int) -> Condition:
        self.spend(1, level)
        match condition:
            case And(parts) | Or(parts):
                return replace(condition, parts=tuple(self.condition(entity, part, level + 1) for part in parts))
            case Not(part):
                return Not(self.condition(entity, part, level + 1))
            case Compare(path, operator, values) if operator is not Operator.CONTAINS:  # That text is her own.
                return replace(condition, values=self.values(Route(self.schema, entity, path), "compare", values))
            case Related(path, where, bound) if (to := Route(self.schema, entity, path).target) in self.schema.entities:
                return Related(path, where and self.condition(to, where, level + 1), bound and self.bound(to, bound))
            case CompareQuery(query=query):
                return replace(condition, query=self.query(query, level + 1))
        return condition

    def bound(self, entity: str, bound: Bound) -> Bound:
        if bound.measure.function not in (Function.LEAST, Function.GREATEST) or bound.operator is Operator.CONTAINS:
            return bound
        return replace(bound, values=self.values(Route(self.schema, entity, bound.measure.path), "bound", bound.values))

    def assigned(self, entity: str, field: str, values: tuple[Value, ...]) -> tuple[Value, ...]:
        if field in self.schema.fields(entity):
            return self.values(Route(self.schema, entity, field), "assign", values)
        return tuple(self.change((entity, field, "assign"), value) for value in values)  # A field of the form alone.

    def values(self, route: Route, use: str, values: tuple[Value, ...]) -> tuple[Value, ...]:
        return tuple(self.change((*route.source, use), value) for value in values) if route.hides_values else values


class _SentValues(_HiddenValues):
    """Text that is no choice and cannot be a key is taken for words. As a value it would match nothing, unnoticed."""

    def values(self, route: Route, use: str, values: tuple[Value, ...]) -> tuple[Value, ...]:
        return super().values(route, use, tuple(Value(said=str(v.value)) if _is_words(route, v) else v for v in values))


def _is_words(route: Route, value: Value) -> bool:
    if not isinstance(text := value.value, str) or not text.strip() or text.startswith(SEALED):
        return False
    if route.kind is Kind.RELATION:
        try:
            typed(text, route.kind, route.column)
        except ValueError:
            return True
    return route.kind in (Kind.CHOICE, Kind.FILTER) and text not in choice_labels(route.field)
