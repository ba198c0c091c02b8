"""Compiles the shape of a query: columns, measures, groups and order."""

from collections.abc import Iterable
from datetime import tzinfo
from typing import Any

from django.db import models
from django.db.models import Aggregate, Avg, Count, ExpressionWrapper, F, Max, Min, OrderBy, Q, QuerySet, Sum
from django.db.models.functions import Cast, Coalesce, Trunc
from django.db.models.lookups import IsNull

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.query.comparisons import any_of, compare, negated
from intents.query.paths import Route, only_if
from intents.query.schema import Kind
from intents.query.shapes import Item, Shape
from intents.query.tree import Bound, Column, Function, Measure, Sort


class OncePerRecord(Aggregate):
    """A sum or an average over (key, number) pairs, in which a key that a join repeats counts once."""

    template = "(SELECT %(function)s(value::numeric) FROM jsonb_each_text(jsonb_object_agg(%(expressions)s)))"
    name = "OncePerRecord"


class Selector:
    """Writes expressions for one entity's `plain_rows`."""

    def __init__(self, schema: LiveSchema, entity: str, time_zone: tzinfo) -> None:
        self.schema, self.entity, self.time_zone = schema, entity, time_zone

    def table(self, rows: QuerySet[Any], shape: Shape) -> QuerySet[Any]:
        """The rows or their groups, in order, with each of the shape's items under its `alias`."""
        names = self._group_names(shape)
        plain = (item for item in shape.items if isinstance(item, Column) and item not in names)
        columns = {alias(shape, item): self.column(item) for item in plain}
        rows = self.grouped(rows, shape.required).annotate(**columns)
        if shape.groups is not None:
            is_repeated = self.repeats_records(shape)
            measures = {alias(shape, m): self.measure(m, is_repeated) for m in shape.items if isinstance(m, Measure)}
            measures |= {alias(shape, name): Min(self.column(name)) for name in names}
            rows = by_group(rows, columns).annotate(**measures) if measures else rows.values(*columns).distinct()
            for bound in shape.having:
                rows = rows.filter(self.within(measures[alias(shape, bound.measure)], bound))
        return rows.order_by(*ordering(shape, (*shape.order, *shape.tie_breaks)))

    def grouped(self, rows: QuerySet[Any], groups: Iterable[Column]) -> QuerySet[Any]:
        """The rows that have the related row of each group."""
        for name, key in self._row_keys(groups).items():
            # Unlike a filter, an annotation shares its join to many rows with the group's own.
            rows = rows.alias(**{name: key}).filter(**{f"{name}__isnull": False})
        return rows

    def ungrouped(self, rows: QuerySet[Any], groups: Iterable[Column]) -> QuerySet[Any]:
        """The other rows. None of the groups may repeat a record."""
        missing = [Q(IsNull(key, True)) for key in self._row_keys(groups).values()]
        return rows.filter(any_of(missing)) if missing else rows.none()

    def repeats_records(self, shape: Shape) -> bool:
        return any(self._route(group.path).is_many for group in shape.groups or ())

    def _group_names(self, shape: Shape) -> list[Column]:
        """The texts that follow from a group. Grouped by those too, the planner expects far more groups, and sorts."""
        if not any(isinstance(item, Measure) for item in shape.items):
            return []
        implied = (group for group in shape.groups or () if group not in shape.keys)
        return [group for group in implied if self._route(group.path).holds_text]

    def _row_keys(self, groups: Iterable[Column]) -> dict[str, Any]:
        routes = (self._route(group.path) for group in groups)
        return {
            f"usher_row_{position}": route.value if route.row is route else only_if(route.row.arrival, route.row.stored)
            for position, route in enumerate(routes)
            if route.row.steps
        }

    def column(self, column: Column) -> Any:
        route = self._route(column.path)
        if not column.unit:
            return route.value
        zone = self.time_zone if route.kind is Kind.DATETIME else None
        return Trunc(route.value, column.unit.value, models.DateField(), zone)

    def measure(self, measure: Measure, is_repeated: bool = False) -> Any:
        """`is_repeated` says that a join may give a record twice in one group."""
        if measure == Measure():
            return Count("pk", distinct=True) if is_repeated else Count("*")
        route = self._route(measure.path)
        value, column = route.value, route.column
        if measure.times:
            column = models.DecimalField()
            value = ExpressionWrapper(_exact(value) * _exact(self._route(measure.times).value), column)
        match measure.function:
            case Function.COUNT:
                return Count("pk", distinct=is_repeated, filter=Q(IsNull(value, False)))
            case Function.DISTINCT:
                return Count(value, distinct=True)
            case Function.LEAST:
                return Min(value, output_field=column)
            case Function.GREATEST:
                return Max(value, output_field=column)
        aggregate, number = Sum if measure.function is Function.SUM else Avg, models.DecimalField()
        if is_repeated:
            key = Cast("pk", models.TextField())
            total: Any = OncePerRecord(key, value, function=aggregate.function, output_field=number)
        else:
            total = aggregate(_exact(value) if isinstance(column, models.FloatField) else value, output_field=number)
        return Coalesce(total, 0, output_field=number) if aggregate is Sum else total

    def within(self, measured: Any, bound: Bound) -> Q:
        is_excluded = bound.operator is Operator.NOT_EQUALS
        values = [value.value for value in bound.values if value.value is not None]
        operator = Operator.EQUALS if is_excluded else bound.operator
        passes = compare(measured, measured.output_field, operator, values, self.time_zone)
        return negated(passes) if is_excluded else passes

    def _route(self, path: str) -> Route:
        return Route(self.schema, self.entity, path)


def alias(shape: Shape, item: Item) -> str:
    return f"usher_{shape.items.index(item)}"


def ordering(shape: Shape, order: Iterable[Sort]) -> list[OrderBy]:
    return [OrderBy(F(alias(shape, sort.key)), sort.is_descending, nulls_last=True) for sort in order]


def by_group(rows: QuerySet[Any], names: Iterable[str] = ()) -> QuerySet[Any]:
    """Django leaves a constant out of GROUP BY, so with no names the measures cover all the rows, even none."""
    return rows.values(*names) if names else rows.values(usher_all=models.Value(1))


def over_groups(function: str) -> Any:
    """A function of the sizes of all groups, those beyond a limit included."""
    template = "%(function)s(%(expressions)s) OVER ()"
    return models.Func(Count("*"), function=function, template=template, output_field=models.IntegerField())


def _exact(number: Any) -> Any:
    """Integers overflow when multiplied, and floats add up differently in each order."""
    return models.Func(number, template="CAST(%(expressions)s AS numeric)", output_field=models.DecimalField())
