"""Checks a query against what one caller may see, and gives its values their fields' types."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.query.comparisons import LOOKUPS
from intents.query.errors import InvalidQueryError, no_such_list, too_large
from intents.query.list_filters import by_page_filter
from intents.query.paths import Route, no_such_field
from intents.query.schema import Kind
from intents.query.shapes import Item, first_column, is_aggregate, kind_of, shape_of
from intents.query.tree import (
    And,
    Bound,
    Column,
    Compare,
    CompareFields,
    CompareQuery,
    Condition,
    Function,
    Measure,
    Not,
    Or,
    PageFilter,
    Path,
    Query,
    Related,
    Search,
    Value,
)
from intents.query.values import choice_labels, typed

MOST_PARTS = 100
"""Of conditions, columns, groups, bounds and sort keys, in a query and those inside it."""
MOST_LEVELS = 10
MOST_VALUES = 1000
MOST_LIMIT = 1_000_000

_DATES = {Kind.DATE, Kind.DATETIME}
_EQUALITY = {Operator.EQUALS, Operator.NOT_EQUALS}
_EMPTINESS = {Operator.EMPTY, Operator.NOT_EMPTY}
_ORDER = {*LOOKUPS, Operator.NOT_EQUALS, Operator.BETWEEN}
_OPERATORS = {
    Kind.TEXT: {*Operator},
    **dict.fromkeys([Kind.CHOICE, Kind.NUMBER, *_DATES], _ORDER | _EMPTINESS),
    **dict.fromkeys([Kind.BOOLEAN, Kind.RELATION], _EQUALITY | _EMPTINESS),
    Kind.FILTER: _EQUALITY,
    Kind.OTHER: _EMPTINESS,
}
_ORDERED = {Kind.NUMBER, Kind.TEXT, Kind.CHOICE, *_DATES}
_MEASURED = {
    Function.COUNT: {*Kind},
    Function.DISTINCT: {*Kind},
    Function.SUM: {Kind.NUMBER},
    Function.AVERAGE: {Kind.NUMBER},
    Function.LEAST: _ORDERED,
    Function.GREATEST: _ORDERED,
}


def check(schema: LiveSchema, query: Query) -> Query:
    """The query with typed values, or InvalidQueryError. What a change would write is left to whoever makes it."""
    return _Checker(schema).query(query, 0)


def check_condition(schema: LiveSchema, entity: str, condition: Condition) -> Condition:
    return check(schema, Query(entity, condition)).where or condition


class _Checker:
    def __init__(self, schema: LiveSchema) -> None:
        self.schema = schema
        self.parts = 0

    def query(self, query: Query, level: int) -> Query:
        entity = query.subject
        if entity not in self.schema.entities:
            raise no_such_list(entity)
        if query.limit is not None and not 0 < query.limit <= MOST_LIMIT:
            raise InvalidQueryError(_("A limit must lie between 1 and %(most)d.") % {"most": MOST_LIMIT})
        self.spend(len(query.columns) + len(query.groups) + len(query.having) + len(query.order), level)
        self.shape(query)
        where = query.where and self.condition(entity, query.where, level)
        return replace(query, where=where, having=tuple(self.bound(entity, bound) for bound in query.having))

    def shape(self, query: Query) -> None:
        routes = [self.route(query.subject, group.path, by_day=bool(group.unit)) for group in query.groups]
        many = {next(s.path for s in reversed(route.steps) if s.is_many) for route in routes if route.is_many}
        if len(many) > 1:
            raise InvalidQueryError(_("Only one group may cross a relation to many rows."))
        for column in (*query.groups, *query.columns):
            self.item(query.subject, column, many)
        for sort in query.order:
            route = Route(self.schema, query.subject, sort.key.path)
            own = route.field if len(route.steps) == 1 and not route.is_many else None
            is_sortable = own and (own.is_listed or own.shows_days)
            if not is_sortable or sort.key != Column(route.path) or is_aggregate(query) or query.is_distinct:
                self.item(query.subject, sort.key, many)
        for sort in shape_of(self.schema, query).order:
            if isinstance(sort.key, Measure):
                self.measure(query.subject, sort.key)

    def spend(self, parts: int, level: int) -> None:
        self.parts += parts
        if self.parts > MOST_PARTS or level > MOST_LEVELS:
            raise too_large()

    def route(self, entity: str, path: Path, *, by_day: bool = False) -> Route:
        """A path whose value she may read, or with `by_day` at least the day of it."""
        route = Route(self.schema, entity, path)
        is_read = (step.field.is_readable or (by_day and step.field.shows_days) for step in route.steps)
        if route.kind is Kind.FILTER or not all(is_read):
            raise no_such_field(path)
        return route

    def item(self, entity: str, item: Item, many: set[Path]) -> Route:
        """A column may be read from the rows of the group that crosses to many."""
        if isinstance(item, Measure):
            return self.measure(entity, item)
        route = self.route(entity, item.path, by_day=bool(item.unit))
        crossed = [step.path for step in route.steps if step.is_many]
        _require((not crossed or crossed[-1] in many) and (not item.unit or route.kind in _DATES), item.path)
        return route

    def measure(self, entity: str, measure: Measure) -> Route:
        route = self.route(entity, measure.path)
        _require(not route.is_many and route.kind in _MEASURED[measure.function], measure.path)
        if measure.times:
            times = self.route(entity, measure.times)
            _require(not times.is_many and route.kind is times.kind is Kind.NUMBER, measure.times)
        return route

    def bound(self, entity: str, bound: Bound) -> Bound:
        route = self.measure(entity, bound.measure)
        _require(bound.operator in _ORDER, route.path)
        kind = kind_of(bound.measure, route)
        column = route.column if kind is route.kind else models.DecimalField()
        return replace(bound, values=_values(bound.values, bound.operator, kind, column, route.path))

    def condition(self, entity: str, condition: Condition, level: int) -> Condition:
        self.spend(1, level)
        match condition:
            case And(parts) | Or(parts):
                if not parts:
                    raise InvalidQueryError(_("AND and OR need at least one part."))
                return replace(condition, parts=tuple(self.condition(entity, part, level + 1) for part in parts))
            case Not(part):
                return Not(self.condition(entity, part, level + 1))
            case Compare():
                return self.compare(entity, condition)
            case Related():
                return self.related(entity, condition, level)
            case CompareFields(path, operator, other):
                left, right = self.route(entity, path), self.route(entity, other)
                _require(not left.is_many and not right.is_many and _agree(left, operator, right, right.kind), path)
            case CompareQuery(path, operator, query):
                query = self.query(query, level + 1)
                first = first_column(query)
                left, right = self.route(entity, path), Route(self.schema, query.subject, first.path)
                _require(_agree(left, operator, right, kind_of(first, right)), path)
                return replace(condition, query=query)
            case Search(text):
                if not self.schema.entities[entity].is_searchable:
                    raise InvalidQueryError(_("This list has no search box."))
                _values([Value(text)], Operator.EQUALS, Kind.TEXT, None, "search")
            case PageFilter(key, values):
                _values([Value(text) for text in (key, *values)], Operator.EQUALS, Kind.TEXT, None, "filter")
                by_page_filter(self.schema, entity, key, values)
        return condition

    def compare(self, entity: str, compare: Compare) -> Compare:
        route, operator = Route(self.schema, entity, compare.path), compare.operator
        if not all(step.field.is_readable or step.field.is_filter for step in route.steps[:-1]):
            raise no_such_field(compare.path)
        if route.field and not route.field.is_readable and route.kind is not Kind.FILTER:
            in_sidebar = _ORDER | _EMPTINESS if route.kind in _DATES else _EQUALITY | _EMPTINESS
            if not route.field.is_filter or operator not in in_sidebar:
                raise no_such_field(compare.path)
        _require(operator in _OPERATORS[route.kind], compare.path)
        values = _values(compare.values, operator, route.kind, route.column, compare.path)
        wanted = {str(value.value) for value in values}
        if wanted and route.kind is Kind.FILTER and not wanted <= choice_labels(route.field).keys():
            raise InvalidQueryError(_("“%(path)s” has no such choice.") % {"path": compare.path})
        if wanted and route.kind is Kind.RELATION and len(route.rows_with([v.value for v in values])) < len(wanted):
            raise InvalidQueryError(_("The query names a record that does not exist here."))
        return replace(compare, values=values)

    def related(self, entity: str, related: Related, level: int) -> Related:
        route = Route(self.schema, entity, related.path)
        if not all(step.field.is_readable or step.field.is_filter for step in route.steps):
            raise no_such_field(related.path)
        _require(bool(route.steps) and route.kind is Kind.RELATION, related.path)
        if route.target not in self.schema.entities:
            # She sees only the names of these rows, so she can only count them.
            _require(not related.where and (not related.bound or related.bound.measure == Measure()), related.path)
            return replace(related, bound=related.bound and self.bound(entity, related.bound))
        where = related.where and self.condition(route.target, related.where, level + 1)
        return replace(related, where=where, bound=related.bound and self.bound(route.target, related.bound))


def _require(is_met: bool, path: Path) -> None:
    if not is_met:
        raise InvalidQueryError(_("“%(path)s” cannot be used in that way.") % {"path": path})


def _agree(left: Route, operator: Operator, right: Route, kind: Kind) -> bool:
    """Whether SQL can compare the two. `kind` is that of what is computed from the right one."""
    if operator not in _OPERATORS[left.kind] & {*LOOKUPS, Operator.NOT_EQUALS}:
        return False
    if Kind.RELATION in (left.kind, kind):
        return left.kind is kind and left.model._meta.concrete_model is right.model._meta.concrete_model
    if {left.kind, kind} <= {Kind.TEXT, Kind.CHOICE}:
        return left.holds_text == right.holds_text
    return left.kind is kind or {left.kind, kind} <= _DATES


def _values(values: Sequence[Value], operator: Operator, kind: Kind, column: Any, path: Path) -> tuple[Value, ...]:
    counts = (0,) if operator in _EMPTINESS else (2,) if operator is Operator.BETWEEN else range(1, MOST_VALUES + 1)
    if len(values) not in counts:
        raise InvalidQueryError(_("“%(path)s” is given too many values, or too few.") % {"path": path})
    try:
        return tuple(Value(typed(value.value, kind, column), value.said) for value in values)
    except ValueError:
        raise InvalidQueryError(_("“%(path)s” cannot hold that value.") % {"path": path}) from None
