"""Works out the table that a query asks for: its columns, what makes a row, and their order."""

from dataclasses import dataclass

from intents.introspection.schema import LiveSchema
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.tree import Bound, Column, Function, Measure, Query, Sort, join

Item = Column | Measure

_MOST_ADDED_COLUMNS = 2


@dataclass(frozen=True)
class Shape:
    shown: tuple[Item, ...]
    groups: tuple[Column, ...] | None
    """None with a row for each record, and empty with one row for them all."""
    keys: tuple[Column, ...]
    """The groups that the others follow from."""
    required: tuple[Column, ...]
    """The groups that leave out a record whose related row is missing."""
    having: tuple[Bound, ...]
    order: tuple[Sort, ...]
    """The order that was asked for, in which rows may tie."""
    tie_breaks: tuple[Sort, ...]

    @property
    def items(self) -> tuple[Item, ...]:
        """All that the SQL selects."""
        keys = (sort.key for sort in (*self.order, *self.tie_breaks))
        return tuple(dict.fromkeys((*self.shown, *(self.groups or ()), *keys, *(b.measure for b in self.having))))


def is_aggregate(query: Query) -> bool:
    items = (*query.columns, *(sort.key for sort in query.order))
    return bool(query.groups or query.having) or any(isinstance(item, Measure) for item in items)


def first_column(query: Query) -> Item:
    """What a query inside a condition stands for."""
    return (*query.columns, *query.groups, Column())[0]


def kind_of(item: Item, route: Route) -> Kind:
    """The kind of a column's values, given the route of its path."""
    if isinstance(item, Column):
        return Kind.DATE if item.unit else route.kind
    return route.kind if item.function in (Function.LEAST, Function.GREATEST) else Kind.NUMBER


def starts_at_zero(item: Item) -> bool:
    """Whether it is 0 over no rows, where another measure has no value."""
    return isinstance(item, Measure) and item.function in (Function.COUNT, Function.DISTINCT, Function.SUM)


def rows_behind(query: Query) -> Query:
    """The list of the records that an answer is computed from."""
    is_ordered = not is_aggregate(query) and not query.is_distinct
    return Query(query.subject, query.where, order=query.order if is_ordered else ())


def shape_of(schema: LiveSchema, query: Query, currencies: tuple[Column, ...] = ()) -> Shape:
    """`currencies` split the groups further, and are always shown."""
    asked = tuple(item for item in query.columns if isinstance(item, Column))
    keys = [sort.key for sort in query.order if _is_readable(schema, query.subject, sort.key)]
    if not is_aggregate(query) and not (query.is_distinct and asked):
        order = _by_names(schema, query.subject, query.order)
        names = [Column(field.name) for field in schema.fields(query.subject).values() if field.is_name]
        if not query.columns:
            keys = [key for key in keys if [key] != names]  # It would repeat the record's name.
        shown = _with_added(query.columns or (Column(),), keys if query.limit or not query.columns else [])
        return Shape(shown, None, (), (), (), order, (Sort(Column()),))

    groups = tuple(dict.fromkeys((*query.groups, *asked)))
    if not groups and not query.columns:
        groups = (Column(),) if query.order else ()
    measures = [item for item in (*keys, *(bound.measure for bound in query.having)) if isinstance(item, Measure)]
    unnamed = [g for g in groups if g not in asked and not any(_determines(g, column) for column in asked)]
    shown = _with_added((*unnamed, *currencies, *query.columns), measures, len(unnamed) + len(currencies))
    if not query.columns:
        shown = _with_added((*unnamed, *currencies), measures or [Measure()])
    required, groups = groups if is_aggregate(query) else (), (*groups, *currencies)
    tie_breaks = _by_names(schema, query.subject, _natural_order(schema, query.subject, groups, shown))
    order = _within(groups, _by_names(schema, query.subject, query.order))
    tie_breaks = (*tie_breaks, *map(Sort, groups))
    # Grouping by what a group's own row holds changes no group, and lets the SQL sort by it.
    implied = (sort.key for sort in (*order, *tie_breaks) if isinstance(sort.key, Column))
    return Shape(shown, tuple(dict.fromkeys((*groups, *implied))), groups, required, query.having, order, tie_breaks)


def _with_added(shown: tuple[Item, ...], wanted: list[Item] | list[Measure], added: int = 0) -> tuple[Item, ...]:
    missing = [item for item in dict.fromkeys(wanted) if item not in shown]
    return (*dict.fromkeys(shown), *missing[: max(_MOST_ADDED_COLUMNS - added, 0)])


def _is_readable(schema: LiveSchema, entity: str, item: Item) -> bool:
    return all(step.field.is_readable for step in Route(schema, entity, item.path).steps)


def _determines(group: Column, column: Column) -> bool:
    """Whether the group is a row, and the column is read from it."""
    return column == group or (not group.unit and (not group.path or column.path.startswith(f"{group.path}__")))


def _natural_order(
    schema: LiveSchema, entity: str, groups: tuple[Column, ...], shown: tuple[Item, ...]
) -> tuple[Sort, ...]:
    """Time runs forward, and otherwise the largest comes first."""
    dates = [group for group in groups if Route(schema, entity, group.path).kind in (Kind.DATE, Kind.DATETIME)]
    largest = [Sort(item, is_descending=True) for item in shown if isinstance(item, Measure)][:1]
    return (*map(Sort, dates), *largest, *map(Sort, groups)) if groups else ()


def _by_names(schema: LiveSchema, entity: str, order: tuple[Sort, ...]) -> tuple[Sort, ...]:
    """Rows are sorted by the columns that name them, where she may read any, and otherwise by key."""
    sorts: list[Sort] = []
    for sort in order:
        route = Route(schema, entity, sort.key.path)
        is_row = isinstance(sort.key, Column) and route.kind is Kind.RELATION and route.target in schema.entities
        fields = schema.fields(route.target).values() if is_row else ()
        names = [f.name for f in fields if f.is_name and f.is_readable and f.kind is Kind.TEXT]
        usual = list(route.model._meta.ordering or ()) if names else []
        names.sort(key=[*usual, *names].index)  # People are usually listed by their last names.
        sorts += [Sort(Column(join(route.path, name)), sort.is_descending) for name in names] or [sort]
    return tuple(sorts)


def _within(groups: tuple[Column, ...], order: tuple[Sort, ...]) -> tuple[Sort, ...]:
    """A group that has many values of a sort key takes the place of its first record."""

    def placed(sort: Sort) -> Sort:
        if isinstance(sort.key, Measure) or any(_determines(group, sort.key) for group in groups):
            return sort
        function = Function.GREATEST if sort.is_descending else Function.LEAST
        return Sort(Measure(function, sort.key.path), sort.is_descending)

    return tuple(map(placed, order))
