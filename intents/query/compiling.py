"""Compiles a checked condition to the ORM, from the caller's own querysets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import tzinfo
from typing import Any

from django.db.models import BooleanField, DateField, Exists, F, Func, OrderBy, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, TruncDate
from django.db.models.lookups import IsNull

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.query import list_filters
from intents.query.comparisons import LOOKUPS, any_of, compare, lookup, negated
from intents.query.currencies import mixed_currencies, mixed_currencies_error
from intents.query.paths import Route, among, plain_rows, whole_table
from intents.query.schema import Kind
from intents.query.selecting import Selector, alias, by_group, ordering
from intents.query.shapes import first_column, kind_of, shape_of, starts_at_zero
from intents.query.tree import (
    And,
    Bound,
    Column,
    Compare,
    CompareFields,
    CompareQuery,
    Condition,
    Not,
    Or,
    PageFilter,
    Query,
    Related,
    Search,
    Sort,
    join,
)


def matching(schema: LiveSchema, entity: str, condition: Condition | None, time_zone: tzinfo) -> QuerySet[Any]:
    """Her rows that pass, once each, in no order and without the host's annotations."""
    return _Compiler(schema, time_zone).rows(entity, condition).using(schema.rows(entity).db)


def narrow(
    schema: LiveSchema, entity: str, queryset: QuerySet[Any], condition: Condition, time_zone: tzinfo
) -> QuerySet[Any]:
    """The rows of a list's own queryset that pass. It joins only to single rows, so annotations stay right."""
    return queryset.filter(_Compiler(schema, time_zone).condition(entity, condition))


def sort(schema: LiveSchema, entity: str, queryset: QuerySet[Any], order: Sequence[Sort]) -> QuerySet[Any]:
    """A list's own queryset, in the order of some columns."""
    shape = shape_of(schema, Query(entity, order=tuple(s for s in order if isinstance(s.key, Column))))
    keys = (OrderBy(Route(schema, entity, s.key.path).value, s.is_descending, nulls_last=True) for s in shape.order)
    return queryset.order_by(*keys, "pk")


class _Compiler:
    def __init__(self, schema: LiveSchema, time_zone: tzinfo) -> None:
        self.schema, self.time_zone = schema, time_zone

    def rows(self, entity: str, condition: Condition | None) -> QuerySet[Any]:
        rows = plain_rows(self.schema, entity)
        return rows.filter(self.condition(entity, condition)) if condition else rows

    def condition(self, entity: str, condition: Condition) -> Q:
        match condition:
            case And(parts):
                return Q(*(self.condition(entity, part) for part in parts))
            case Or(parts):
                return any_of([self.condition(entity, part) for part in parts])
            case Not(part):
                return negated(self.condition(entity, part))
            case Compare() | CompareFields() | CompareQuery() if condition.operator is Operator.NOT_EQUALS:
                return negated(self.condition(entity, replace(condition, operator=Operator.EQUALS)))
            case Compare(path, Operator.EMPTY):
                return self.empty(Route(self.schema, entity, path))
            case Compare(path):
                return self.at_end(Route(self.schema, entity, path), lambda end: self.compare(end, condition))
            case CompareFields(path, operator, other):
                left, right = Route(self.schema, entity, path), Route(self.schema, entity, other)
                return self.against(left, operator, right.value, right.kind)
            case CompareQuery(path):
                return self.at_end(Route(self.schema, entity, path), lambda end: self.against_query(end, condition))
            case Related(path, where, None):
                return self.exists(Route(self.schema, entity, path), where)
            case Related(path, where, Bound() as bound):
                return self.bounded(Route(self.schema, entity, path), where, bound)
            case Search(text):
                return _kept("", list_filters.by_search(self.schema, entity, text))
            case PageFilter(key, values):
                return _kept("", list_filters.by_page_filter(self.schema, entity, key, values))
        raise AssertionError(condition)

    def at_end(self, route: Route, test: Callable[[Route], Q]) -> Q:
        """Puts a test to the end of a route. Across a relation to many, some related row must pass it."""
        if not route.is_many:
            return test(route)
        hop = route.start_of(1 + next(count for count, step in enumerate(route.steps) if step.is_many))
        if hop.kind is Kind.RELATION and hop.target in self.schema.entities:
            return self.linked(hop, self.at_end(route.split(len(hop.steps))[1], test))
        # With no list of the related rows, there are no more steps, and no rows to keep from her.
        owner, last = route.split(-1)
        joined = whole_table(owner.model).filter(test(last), pk=OuterRef(join(owner.lookup, "pk")))
        return owner.arrival & Q(Exists(joined))

    def empty(self, route: Route) -> Q:
        """A relation to many is empty when it has no rows. Before the end, such a relation needs one that passes."""
        if many := [count for count, step in enumerate(route.steps[:-1], 1) if step.is_many]:
            hop, rest = route.split(many[0])
            return self.linked(hop, self.empty(rest))
        return negated(self.at_end(route, _is_filled)) if route.is_many else Q(IsNull(route.value, True))

    def compare(self, route: Route, condition: Compare) -> Q:
        values = [value.value for value in condition.values if value.value is not None]
        if condition.operator is Operator.NOT_EMPTY:
            return _is_filled(route)
        if route.kind is Kind.FILTER:
            chosen = (list_filters.by_choice(self.schema, route.source, str(value)) for value in values)
            return route.guard & any_of([_kept(route.row.lookup, rows) for rows in chosen])
        # Blank text has no place in an order. Elsewhere the bare column lets an index serve.
        is_ordered_text = route.holds_text and condition.operator not in (Operator.EQUALS, Operator.CONTAINS)
        left = route.value if is_ordered_text else route.stored
        return route.guard & compare(left, route.column, condition.operator, values, self.time_zone, condition.anchor)

    def against(self, left: Route, operator: Operator, right: Any, kind: Kind) -> Q:
        value, column = self.comparable(left.value, left.kind, kind), left.column
        if {left.kind, kind} == {Kind.DATE, Kind.DATETIME}:
            column = DateField()
        return lookup(value, LOOKUPS[operator], self.comparable(right, kind, left.kind), column)

    def comparable(self, value: Any, kind: Kind, other: Kind) -> Any:
        return TruncDate(value, tzinfo=self.time_zone) if (kind, other) == (Kind.DATETIME, Kind.DATE) else value

    def against_query(self, route: Route, condition: CompareQuery) -> Q:
        query, first = condition.query, first_column(condition.query)
        kind = kind_of(first, Route(self.schema, query.subject, first.path))
        rows, shape = self.rows(query.subject, query.where), shape_of(self.schema, query)
        if mixed_currencies(self.schema, query.subject, rows, shape.items):
            raise mixed_currencies_error()
        table = Selector(self.schema, query.subject, self.time_zone).table(rows, shape)
        table = table.values_list(self.comparable(F(alias(shape, first)), kind, route.kind))
        if query.limit and shape.order:
            # The limit is an integer by now. Django has no spelling for this clause.
            template = f"(%(subquery)s FETCH FIRST {query.limit:d} ROWS WITH TIES)"
            values = Subquery(table.order_by(*ordering(shape, shape.order)), template=template)
        else:
            values = Subquery(table[: query.limit] if query.limit else table.order_by())
        left = self.comparable(route.value, route.kind, kind)
        if condition.operator is Operator.EQUALS:
            return Q(Func(left, values, template="(%(expressions)s)", arg_joiner=" IN ", output_field=BooleanField()))
        # Against several values, it must hold of them all.
        function = "MAX" if condition.operator in (Operator.GREATER, Operator.GREATER_OR_EQUAL) else "MIN"
        template = "(SELECT %(function)s(value) FROM %(expressions)s AS found (value))"
        extreme = Func(values, function=function, template=template, output_field=route.column)
        return lookup(left, LOOKUPS[condition.operator], extreme, route.column)

    def exists(self, route: Route, where: Condition | None) -> Q:
        if not where:
            return self.at_end(route, _is_filled)
        hop, rest = route.split(1)
        return self.linked(hop, self.exists(rest, where) if rest.steps else self.condition(hop.target, where))

    def linked(self, hop: Route, test: Q) -> Q:
        """Some row of hers at the end of the hop passes. Only its last step may lead to many."""
        last = hop.steps[-1]
        if not last.is_many:
            rows = self.targets(hop).filter(pk=OuterRef(join(hop.lookup, "pk")))
        elif last.field.lookup:
            rows = self.reached(hop, OuterRef("pk"))
        else:
            back = join(hop.model_field.remote_field.name, "pk")
            rows = self.targets(hop).filter(**{back: OuterRef(join(last.start, "pk"))})
        return hop.departure & Q(Exists(rows.filter(test)))

    def targets(self, hop: Route) -> QuerySet[Any]:
        """Where she has no list of a relation's rows, she sees those that her own rows point at."""
        return plain_rows(self.schema, hop.target) if hop.target in self.schema.entities else whole_table(hop.model)

    def bounded(self, route: Route, where: Condition | None, bound: Bound) -> Q:
        selector = Selector(self.schema, route.target, self.time_zone)
        test = self.condition(route.target, where) if where else Q()
        if mixed_currencies(self.schema, route.target, self.targets(route).filter(test), [bound.measure]):
            raise mixed_currencies_error()
        measure = selector.measure(bound.measure)
        rows = self.reached(route, OuterRef("pk")).filter(test)
        measured: Any = Subquery(by_group(rows).annotate(usher_value=measure).values("usher_value"))
        if starts_at_zero(bound.measure):
            measured = Coalesce(measured, 0, output_field=measure.output_field)
        return selector.within(measured, bound)

    def reached(self, route: Route, key: OuterRef) -> QuerySet[Any]:
        """Her rows at the end of a route from the row with this key, each once however many ways lead to it."""
        before, hop = route.split(-1)
        relation = hop.model_field
        if relation.one_to_many and not (before.steps or hop.departure or hop.steps[0].field.lookup):
            return self.targets(hop).filter(**{join(relation.remote_field.name, "pk"): key})
        key = OuterRef(key)
        starts = self.reached(before, key) if before.steps else whole_table(before.model).filter(pk=key)
        return self.targets(hop).filter(pk__in=starts.filter(hop.departure).values(join(hop.lookup, "pk")))


def _is_filled(route: Route) -> Q:
    return Q(IsNull(route.value, False))


def _kept(lookup: str, rows: QuerySet[Any]) -> Q:
    """That a filter of the list keeps the row. An empty Q would vanish from an OR."""
    return among(lookup, rows) or Q(**{join(lookup, "pk", "isnull"): False})
