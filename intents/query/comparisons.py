"""Writes an operator as SQL. No condition here is ever NULL once negated."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Case, Exists, ExpressionWrapper, Q, When

from intents.enums import Operator
from intents.query.tree import Scalar

LOOKUPS = {
    Operator.EQUALS: "exact",
    Operator.LESS: "lt",
    Operator.LESS_OR_EQUAL: "lte",
    Operator.GREATER: "gt",
    Operator.GREATER_OR_EQUAL: "gte",
}
TEXT_LOOKUPS = {None: "icontains", "start": "istartswith", "end": "iendswith"}


def lookup(left: Any, name: str, right: object, column: Any) -> Q:
    """`column` is the model field that prepares the values."""
    return Q(column.get_lookup(name)(ExpressionWrapper(left, column), right))


def negated(condition: Q) -> Q:
    """The complement. SQL's NOT would drop the rows of which the condition is unknown."""
    if len(condition) == 1 and not condition.negated and isinstance(only := condition.children[0], Exists):
        return Q(~only)
    return Q(Case(When(condition, then=False), default=True))


def any_of(conditions: Sequence[Q]) -> Q:
    return Q(*conditions, _connector=Q.OR)


def compare(
    left: Any, column: Any, operator: Operator, values: Sequence[Scalar], time_zone: tzinfo, anchor: str | None = None
) -> Q:
    """For every operator that takes values, but NOT_EQUALS."""
    if operator is Operator.CONTAINS:
        return any_of([lookup(left, TEXT_LOOKUPS[anchor], value, column) for value in values])
    if isinstance(column, models.DateTimeField):
        return _compare_moments(left, column, operator, values, time_zone)
    if isinstance(column, models.IntegerField) and any(isinstance(value, Decimal) for value in values):
        column = models.DecimalField()  # An integer field would cut 2.5 down to 2.
    if operator is Operator.EQUALS:
        return lookup(left, "in", list(values), column)
    if operator is Operator.BETWEEN:
        return lookup(left, "gte", values[0], column) & lookup(left, "lte", values[1], column)
    return any_of([lookup(left, LOOKUPS[operator], value, column) for value in values])


def _compare_moments(left: Any, column: Any, operator: Operator, values: Sequence[Any], time_zone: tzinfo) -> Q:
    def within(first: date, last: date) -> Q:
        edges = period_bounds(operator, first, last, time_zone)
        return Q(*(lookup(left, name, edge, column) for name, edge in edges.items()))

    return within(*values) if operator is Operator.BETWEEN else any_of([within(value, value) for value in values])


def period_bounds(operator: Operator, first: date, last: date, time_zone: tzinfo | None) -> dict[str, date]:
    """The lookups that compare a column with a period. With no time zone, the column holds days and not moments."""
    start, end = _edge(first, time_zone, is_end=False), _edge(last, time_zone, is_end=True)
    return {
        Operator.LESS: {"lt": start},
        Operator.LESS_OR_EQUAL: {"lt": end},
        Operator.GREATER: {"gte": end},
        Operator.GREATER_OR_EQUAL: {"gte": start},
    }.get(operator, {"gte": start, "lt": end})


def _edge(value: date, time_zone: tzinfo | None, *, is_end: bool) -> date:
    """A day runs up to the next midnight, and a time up to the next minute."""
    if time_zone is None:
        return (value.date() if isinstance(value, datetime) else value) + timedelta(days=is_end)
    if isinstance(value, datetime):
        moment = value.replace(tzinfo=value.tzinfo or time_zone) + timedelta(minutes=is_end)
    else:
        moment = datetime.combine(value + timedelta(days=is_end), time(), time_zone)
    return moment if settings.USE_TZ else moment.astimezone(time_zone).replace(tzinfo=None)
