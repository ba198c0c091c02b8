"""Writes the condition that picks out one group's records, for the link beside its numbers."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Any

from intents.enums import Operator
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.tree import Column, Compare, Condition, DateUnit, Path, Related, Value, all_of
from intents.query.values import scalar

_MONTHS = {DateUnit.MONTH: 1, DateUnit.QUARTER: 3, DateUnit.YEAR: 12}


def members(keys: Iterable[tuple[Route, Column, Any]], required: Iterable[Column]) -> Condition | None:
    """`keys` has each column of the group with its route and its value. Values across to many share one row."""
    parts: dict[Path, list[Condition]] = defaultdict(list)
    for route, column, stored in keys:
        crossed = max((count for count, step in enumerate(route.steps, 1) if step.is_many), default=0)
        if crossed and route.start_of(crossed).target not in route.schema.entities:
            crossed = 0
        shared, rest = route.split(crossed)
        if stored is None and column in required and len(rest.steps) > 1:
            # The path would also be empty where the related row is missing.
            owner, last = rest.split(-1)
            parts[shared.path].append(Related(owner.path, Compare(last.path, Operator.EMPTY)))
        else:
            parts[shared.path] += _equal(rest, column.unit, stored)
    return all_of(*(condition for path, found in parts.items() for condition in _from(path, found)))


def _from(path: Path, conditions: list[Condition]) -> list[Condition]:
    match conditions:
        case [Compare("", operator, values)] if path:
            return [Compare(path, operator, values)]
    return [Related(path, all_of(*conditions))] if path else conditions


def _equal(route: Route, unit: DateUnit | None, stored: Any) -> list[Condition]:
    if stored is None:
        return [Compare(route.path, Operator.EMPTY)]
    if unit and unit is not DateUnit.DAY:
        return [Compare(route.path, Operator.BETWEEN, (Value(stored), Value(last_day(stored, unit))))]
    if route.kind is Kind.DATETIME and isinstance(stored, datetime):
        # Equality with a time would take in its whole minute.
        edges = {Operator.GREATER_OR_EQUAL: stored, Operator.LESS: stored + timedelta(microseconds=1)}
        return [Compare(route.path, operator, (Value(edge),)) for operator, edge in edges.items()]
    return [Compare(route.path, values=(Value(scalar(stored)),))]


def last_day(first: date, unit: DateUnit) -> date:
    if unit not in _MONTHS:
        return first + timedelta(days=6 if unit is DateUnit.WEEK else 0)
    year, month = divmod(first.year * 12 + first.month - 1 + _MONTHS[unit], 12)
    return date(year, month + 1, 1) - timedelta(days=1) if year <= date.max.year else date.max
