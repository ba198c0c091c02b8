"""Finds the rows that pass a condition, in plain Python. Days are those of UTC."""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import reduce
from typing import Any

from django.utils.text import smart_split, unescape_string_literal

from benchmarks.training.paths import InvalidError, WouldAskError, aggregate, column, field_of, last_step
from benchmarks.training.stored import Key, Keys, StoredSchema
from intents.enums import Operator
from intents.query import tree
from intents.query.schema import Kind

_ORDERS = {
    Operator.EQUALS: operator.eq,
    Operator.LESS: operator.lt,
    Operator.LESS_OR_EQUAL: operator.le,
    Operator.GREATER: operator.gt,
    Operator.GREATER_OR_EQUAL: operator.ge,
}
_SEARCHES = {"": str.__contains__, "@": str.__contains__, "^": str.startswith, "=": str.__eq__}
_ANCHORS = {None: str.__contains__, "start": str.startswith, "end": str.endswith}

Test = Callable[[Any], bool]


def matching(schema: StoredSchema, entity: str, condition: tree.Condition | None) -> Keys:
    """The keys of her rows that pass."""
    return schema.remember((entity, condition), lambda: _matching(schema, entity, condition))


def bound_values(values: Sequence[tree.Value]) -> list[Any]:
    if any(value.value is None for value in values):
        raise WouldAskError
    return [value.value for value in values]


def comparison(comparing: Operator, wanted: Sequence[Any]) -> Test:
    """A test of one stored value. A missing one passes only NOT_EQUALS."""
    if comparing is Operator.NOT_EQUALS:
        equals = comparison(Operator.EQUALS, wanted)
        return lambda value: not equals(value)
    if comparing is Operator.BETWEEN and len(wanted) == 2:
        low, high = comparison(Operator.GREATER_OR_EQUAL, wanted[:1]), comparison(Operator.LESS_OR_EQUAL, wanted[1:])
        return lambda value: low(value) and high(value)
    if comparing not in _ORDERS:
        raise InvalidError(f"{comparing} with {len(wanted)} values")
    holds = _ORDERS[comparing]
    if comparing is Operator.EQUALS and not any(isinstance(one, date) for one in wanted):
        return frozenset(wanted).__contains__
    return lambda value: value is not None and any(holds(*_alike(value, one)) for one in wanted)


def _alike(value: Any, wanted: Any) -> tuple[Any, Any]:
    """A day covers all its hours, and a time the minute that it starts."""
    if isinstance(value, datetime) and isinstance(wanted, datetime):
        return (value - wanted.replace(tzinfo=wanted.tzinfo or UTC)) // timedelta(minutes=1), 0
    return _by_day(value, wanted)


def _by_day(value: Any, other: Any) -> tuple[Any, Any]:
    if isinstance(value, datetime) is isinstance(other, datetime):
        return value, other
    return tuple(one.date() if isinstance(one, datetime) else one for one in (value, other))


def _matching(schema: StoredSchema, entity: str, condition: tree.Condition | None) -> Keys:
    if entity not in schema.records:
        raise InvalidError(entity)
    match condition:
        case None | tree.PageFilter():
            return frozenset(schema.records[entity].names)
        case tree.And(parts):
            return reduce(operator.and_, (matching(schema, entity, part) for part in parts))
        case tree.Or(parts):
            return reduce(operator.or_, (matching(schema, entity, part) for part in parts))
        case tree.Not(part):
            return matching(schema, entity, None) - matching(schema, entity, part)
        case tree.Search(text):
            return _search(schema, entity, text)
        case tree.Related():
            return _related(schema, entity, condition)
        case _ if condition.operator is Operator.NOT_EQUALS:
            return matching(schema, entity, tree.Not(replace(condition, operator=Operator.EQUALS)))
        case tree.CompareFields(path, comparing, other):
            left, right = column(schema, entity, path), column(schema, entity, other)
            present = (key for key in left if left[key] is not None and right[key] is not None)
            return frozenset(key for key in present if _ORDERS[comparing](*_by_day(left[key], right[key])))
        case tree.CompareQuery(path, comparing, query):
            return _passing(schema, entity, path, _against(schema, comparing, query))
        case tree.Compare(path, Operator.EMPTY):
            return _empty(schema, entity, path)
    wanted = bound_values(condition.values)
    if condition.path and last_step(schema, entity, condition.path)[1].kind is Kind.FILTER:
        return _passing(schema, entity, condition.path, set(map(str, wanted)).__contains__)
    if condition.operator is Operator.CONTAINS:
        has, texts = _ANCHORS[condition.anchor], [str(text).upper() for text in wanted]
        return _passing(schema, entity, condition.path, lambda value: any(has(value.upper(), one) for one in texts))
    passes = (
        (lambda _value: True) if condition.operator is Operator.NOT_EMPTY else comparison(condition.operator, wanted)
    )
    return _passing(schema, entity, condition.path, passes)


def _against(schema: StoredSchema, comparing: Operator, query: tree.Query) -> Test:
    """Equal to any of a query's values, and otherwise in that order to all of them."""
    from benchmarks.training.evaluation import answer

    table = answer(schema, query)
    index = table.columns.index((*query.columns, *query.groups, tree.Column())[0])
    found, holds = {row[index] for row in table.rows} - {None}, _ORDERS[comparing]
    if comparing is not Operator.EQUALS and found:
        found = {(max if comparing in (Operator.GREATER, Operator.GREATER_OR_EQUAL) else min)(found)}
    if comparing is Operator.EQUALS and not any(isinstance(one, date) for one in found):
        return found.__contains__
    return lambda value: any(holds(*_by_day(value, one)) for one in found)


def _passing(schema: StoredSchema, entity: str, path: str, passes: Test) -> Keys:
    """The rows that have, at the end of the path, some value that passes."""
    if not path:
        return frozenset(filter(passes, matching(schema, entity, None)))
    step, _, rest = path.partition("__")
    field, records = field_of(schema, entity, step), schema.records[entity]
    if field.kind is Kind.FILTER:
        chosen = (keys for (name, choice), keys in records.filters.items() if name == step and passes(choice))
        return frozenset().union(*chosen)
    holders = schema.remember(("holders", entity, step), lambda: _holders(records.values[step]))
    values = _passing(schema, field.target, rest, passes) if rest else filter(passes, holders)
    return frozenset(key for value in values for key in holders.get(value, ()))


def _holders(values: dict[Key, Any]) -> dict[Any, list[Key]]:
    """The rows that have each value."""
    holders = defaultdict(list)
    for key, held in values.items():
        for value in held if isinstance(held, tuple) else () if held is None else [held]:
            holders[value].append(key)
    return holders


def _empty(schema: StoredSchema, entity: str, path: str) -> Keys:
    """Where the path crosses a relation to many before its end, some row there must lack the value."""
    names = tree.steps(path)
    for at in range(1, len(names)):
        before, rest = tree.join(*names[:at]), tree.join(*names[at:])
        if (field := last_step(schema, entity, before)[1]).is_many:
            return _passing(schema, entity, before, _empty(schema, field.target, rest).__contains__)
    return matching(schema, entity, None) - _passing(schema, entity, path, lambda _value: True)


def _related(schema: StoredSchema, entity: str, related: tree.Related) -> Keys:
    target, reached = schema.remember(("reached", entity, related.path), lambda: _reach(schema, entity, related.path))
    if related.where is not None:
        allowed = matching(schema, target, related.where)
        reached = {key: keys & allowed for key, keys in reached.items()}
    if not (bound := related.bound):
        return frozenset(key for key, keys in reached.items() if keys)
    if target in schema.records:
        reached = {key: keys & matching(schema, target, None) for key, keys in reached.items()}
    passes, measure = comparison(bound.operator, bound_values(bound.values)), aggregate(schema, target, bound.measure)
    return frozenset(key for key, keys in reached.items() if passes(measure(keys)))


def _reach(schema: StoredSchema, entity: str, path: str) -> tuple[str, dict[Key, Keys]]:
    """The entity at the end of a path, and each row's related rows there."""
    reached = {key: frozenset([key]) for key in schema.records[entity].names}
    for count, step in enumerate(names := tree.steps(path), 1):
        field = field_of(schema, entity, step)
        if field.kind is not Kind.RELATION:
            raise InvalidError(step)
        values, entity = schema.records[entity].values[step], field.target
        is_only_named = count == len(names) and not (field.is_many or field.is_reverse)
        present = schema.records[entity].names if entity in schema.records and not is_only_named else None
        for key, keys in reached.items():
            others = (other for one in keys for other in (values[one] if field.is_many else [values[one]]))
            reached[key] = frozenset(one for one in others if one is not None and (present is None or one in present))
    return entity, reached


def _search(schema: StoredSchema, entity: str, text: str) -> Keys:
    """As the admin's search box: every term must be in some searched field."""
    terms = [
        (unescape_string_literal(term) if term[0] in "\"'" and term[0] == term[-1] else term).lower()
        for term in smart_split(text)
    ]
    return frozenset(
        key
        for key, texts in schema.records[entity].searched.items()
        if all(any(_SEARCHES[prefix](held, term) for prefix, held in texts) for term in terms)
    )
