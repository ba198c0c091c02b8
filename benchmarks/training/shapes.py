"""The columns, groups and order that a query implies. They are worked out apart from the product's, to check those."""

from benchmarks.training.paths import field_of, last_step
from benchmarks.training.stored import StoredSchema
from intents.query.schema import Kind
from intents.query.tree import Column, Function, Measure, Query, Sort, join, steps

Part = Column | Measure
_MOST_ADDED = 2


def is_grouped(query: Query) -> bool:
    parts = (*query.columns, *(sort.key for sort in query.order))
    return bool(query.groups or query.having) or any(isinstance(part, Measure) for part in parts)


def groups_of(query: Query) -> tuple[Column, ...] | None:
    """What makes one row of the answer. None if that is a record."""
    named = [part for part in query.columns if isinstance(part, Column)]
    if not (is_grouped(query) or (query.is_distinct and named)):
        return None
    if query.order and not query.groups and not query.columns:
        return (Column(),)
    return tuple(dict.fromkeys([*query.groups, *named]))


def shown(schema: StoredSchema, query: Query) -> tuple[Part, ...]:
    """The columns of a query's answer."""
    groups, keys = groups_of(query), [sort.key for sort in query.order]
    if groups is None:
        columns, room = query.columns or (Column(),), _MOST_ADDED
        wanted = [key for key in keys if (query.limit or not query.columns) and _reads(schema, query.subject, key)]
        names = [Column(name) for name, field in schema.fields(query.subject).items() if field.is_name]
        wanted = [key for key in wanted if query.columns or [key] != names]
    else:
        named = [part for part in query.columns if isinstance(part, Column)]
        unnamed = [group for group in groups if not any(_fixes(group, part) for part in named)]
        wanted = [key for key in keys if isinstance(key, Measure)] + [bound.measure for bound in query.having]
        columns, room = (*unnamed, *query.columns), max(_MOST_ADDED - len(unnamed), 0)
        if not query.columns:
            wanted, room = wanted or [Measure()], _MOST_ADDED
    added = [part for part in dict.fromkeys(wanted) if part not in columns]
    return tuple(dict.fromkeys([*columns, *added[:room]]))


def asked_order(schema: StoredSchema, query: Query) -> list[Sort]:
    """A group with many values of a sort key stands where its first record would."""
    order, groups = _spelled(schema, query.subject, query.order), groups_of(query)
    for at, sort in enumerate(order):
        if groups is not None and isinstance(sort.key, Column) and not any(_fixes(one, sort.key) for one in groups):
            function = Function.GREATEST if sort.is_descending else Function.LEAST
            order[at] = Sort(Measure(function, sort.key.path), sort.is_descending)
    return order


def tie_breaks(schema: StoredSchema, query: Query) -> list[Sort]:
    """Records go by key. Groups go by date, then from the largest, then by name."""
    if (groups := groups_of(query)) is None:
        return [Sort(Column())]
    kinds = {group: last_step(schema, query.subject, group.path)[1].kind for group in groups if group.path}
    dates = [Sort(group) for group, kind in kinds.items() if kind in (Kind.DATE, Kind.DATETIME)]
    largest = [Sort(part, True) for part in shown(schema, query) if isinstance(part, Measure)][:1]
    named = _spelled(schema, query.subject, tuple(map(Sort, groups)))
    return [*dates, *largest, *named, *map(Sort, groups)] if groups else []


def _spelled(schema: StoredSchema, entity: str, order: tuple[Sort, ...]) -> list[Sort]:
    """A row is sorted by the columns that name it, or else by its key."""
    spelled = []
    for sort in order:
        path = sort.key.path
        target = last_step(schema, entity, path)[1].target if path else entity
        fields = schema.fields(target).values() if target in schema.records and isinstance(sort.key, Column) else ()
        names = [field.name for field in fields if field.is_name and field.is_readable and field.kind is Kind.TEXT]
        spelled += [Sort(Column(join(path, name)), sort.is_descending) for name in names] or [sort]
    return spelled


def _fixes(group: Column, part: Column) -> bool:
    """Whether all the records of a group have one value in the column."""
    through = steps(group.path)
    return group == part or (not group.unit and part.path != group.path and steps(part.path)[: len(through)] == through)


def _reads(schema: StoredSchema, entity: str, part: Part) -> bool:
    for step in steps(part.path):
        if not (field := field_of(schema, entity, step)).is_readable:
            return False
        entity = field.target
    return True
