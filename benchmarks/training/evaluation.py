"""What a query gives, worked out in plain Python from the definitions in `intents.query.tree`.

A query that does not fit the schema raises `InvalidError`, and one with an unbound value `WouldAskError`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from benchmarks.training.conditions import bound_values, comparison, matching
from benchmarks.training.paths import InvalidError, WouldAskError, aggregate, column, field_of, last_step
from benchmarks.training.shapes import Part, asked_order, groups_of, is_grouped, shown, tie_breaks
from benchmarks.training.stored import Key, StoredSchema
from intents.query.schema import Kind
from intents.query.tree import Column, DateUnit, Function, Measure, Query, Sort, steps
from realms.text.translations import localize

__all__ = ["Cell", "InvalidError", "Table", "WouldAskError", "answer", "listed", "matching"]

Reader = Callable[[Part], Callable[[Any], Any]]
"""Gives, for a column, the function that reads its value from a record or a group."""


class Cell(NamedTuple):
    value: Any
    text: Any
    """A row's name or a choice's label, and otherwise the value again."""


@dataclass(frozen=True)
class Table:
    schema: StoredSchema
    subject: str
    columns: tuple[Part, ...]
    rows: list[tuple[Any, ...]]
    """As stored, so a record is its key."""

    def cells(self, index: int) -> list[Cell]:
        """One column, as a result shows it."""
        show = _presenter(self.schema, self.subject, self.columns[index])
        return [show(row[index]) for row in self.rows]


def listed(schema: StoredSchema, query: Query) -> list[Key]:
    """The keys of the rows that pass, in the query's order, or else in the list's own."""
    passing = matching(schema, query.subject, query.where)
    keys = [key for key in schema.records[query.subject].names if key in passing]
    return _sort(keys, asked_order(schema, query), lambda part: _values(schema, query.subject, part).__getitem__)


def answer(schema: StoredSchema, query: Query, *, most_rows: int | None = None) -> Table | None:
    """None if it has more than `most_rows`, which is then known before they are sorted."""
    entity, columns, order = query.subject, shown(schema, query), asked_order(schema, query)
    passing, breaks = matching(schema, entity, query.where), tie_breaks(schema, query)
    if (groups := groups_of(query)) is None:
        items, reader = sorted(passing), lambda part: _values(schema, entity, part).__getitem__
    else:
        implied = (sort.key for sort in (*order, *breaks) if isinstance(sort.key, Column))
        items, reader = _groups(schema, query, groups, list(dict.fromkeys([*groups, *implied])))
    if query.limit and order:
        items = _cut(_sort(items, order, reader), query.limit, [reader(sort.key) for sort in order])
    count = len(items) if order or not query.limit else min(len(items), query.limit)
    if most_rows is not None and count > most_rows:
        return None
    items = _sort(items, list(dict.fromkeys([*order, *breaks])), reader)[: None if order else query.limit]
    readers = [reader(part) for part in columns]
    return Table(schema, entity, columns, [tuple(read(item) for read in readers) for item in items])


def _groups(schema: StoredSchema, query: Query, groups: Sequence[Column], by: list[Column]) -> tuple[list, Reader]:
    """`by` is the groups, and then the columns that they fix."""
    entity, passing = query.subject, matching(schema, query.subject, query.where)
    required = tuple(groups) if is_grouped(query) else ()

    def gather() -> dict[tuple[Any, ...], Collection[Key]]:
        found, places = defaultdict(list), _places(schema, entity, tuple(by), required)
        for key in passing:
            for group in places[key]:
                found[group].append(key)
        return found

    members = schema.remember(("members", entity, passing, *by, len(required)), gather) if by else {(): passing}

    def reader(part: Part) -> Callable[[Any], Any]:
        if isinstance(part, Column):
            index = by.index(part)
            return lambda group: group[index]
        measure = aggregate(schema, entity, part)
        return lambda group: measure(members[group])

    kept = list(members)
    for bound in query.having:
        passes, read = comparison(bound.operator, bound_values(bound.values)), reader(bound.measure)
        kept = [group for group in kept if passes(read(group))]
    return kept, reader


def _places(schema: StoredSchema, entity: str, by: tuple[Column, ...], required: tuple[Column, ...]) -> dict[Key, set]:
    """The groups that each record counts in. Columns that cross one relation to many read the same related row."""

    def walk(entity: str, key: Key, parts: dict[int, Column]) -> list[dict[int, Any]]:
        found, onward = [{}], defaultdict(dict)
        for at, part in parts.items():
            step, _, rest = part.path.partition("__")
            if step and field_of(schema, entity, step).kind is Kind.RELATION:
                onward[step][at] = Column(rest, part.unit)
            else:
                found[0][at] = _values(schema, entity, part).get(key) if step else key
        for step, further in onward.items():
            field, value = field_of(schema, entity, step), schema.records[entity].values[step].get(key)
            is_entered = any(part.path and by[at] in required for at, part in further.items())
            others = [one for one in ((value or ()) if field.is_many else [value]) if one is not None]
            others = [one for one in others if not is_entered or one in matching(schema, field.target, None)]
            if not others and not any(by[at] in required for at in further):
                others = [None]
            found = [here | there for here in found for one in others for there in walk(field.target, one, further)]
        return found

    def compute() -> dict[Key, set]:
        walked = ((key, walk(entity, key, dict(enumerate(by)))) for key in schema.records[entity].names)
        return {key: {tuple(one[at] for at in range(len(by))) for one in some} for key, some in walked}

    def join_columns() -> dict[Key, set]:
        """The same, and quicker, where every column has one value."""
        rows = [column(schema, entity, path) for part in required if (path := _row_path(schema, entity, part))]
        keys, columns = schema.records[entity].names, [_values(schema, entity, part) for part in by]
        return {
            key: set() if any(row[key] is None for row in rows) else {tuple(values[key] for values in columns)}
            for key in keys
        }

    is_many = any(_crosses_many(schema, entity, part) for part in by)
    return schema.remember(("places", entity, by, required), compute if is_many else join_columns)


def _crosses_many(schema: StoredSchema, entity: str, part: Column) -> bool:
    path = steps(part.path)
    return any(last_step(schema, entity, "__".join(path[: at + 1]))[1].is_many for at in range(len(path)))


def _row_path(schema: StoredSchema, entity: str, part: Column) -> str:
    """The path to the key of the related row that a column is, or is read from."""
    if not part.path or last_step(schema, entity, part.path)[1].kind is Kind.RELATION:
        return part.path
    before = part.path.rpartition("__")[0]
    return before and f"{before}__"


def _values(schema: StoredSchema, entity: str, part: Part) -> dict[Key, Any]:
    if isinstance(part, Measure):
        raise InvalidError("a list has no measures")
    values = column(schema, entity, part.path)
    if not (unit := part.unit):
        return values
    return schema.remember(("cut", entity, part), lambda: {k: v and _first_day(v, unit) for k, v in values.items()})


def _first_day(moment: date, unit: DateUnit) -> date:
    if not isinstance(moment, date):
        raise InvalidError("only a date has a unit")
    day = moment.date() if isinstance(moment, datetime) else moment
    months = {DateUnit.MONTH: day.month, DateUnit.QUARTER: (day.month - 1) // 3 * 3 + 1, DateUnit.YEAR: 1}
    if unit in months:
        return date(day.year, months[unit], 1)
    return day - timedelta(days=day.weekday()) if unit is DateUnit.WEEK else day


def _sort(items: list[Any], order: Sequence[Sort], reader: Reader) -> list[Any]:
    for sort in reversed(order) if len(items) > 1 else ():
        values = dict(zip(items, map(reader(sort.key), items), strict=True))
        present = [item for item in items if values[item] is not None]
        present.sort(key=values.__getitem__, reverse=sort.is_descending)
        items = present + [item for item in items if values[item] is None]
    return items


def _cut(items: list[Any], limit: int, keys: Sequence[Callable[[Any], Any]]) -> list[Any]:
    """The first rows, and those that tie with the last of them."""
    end = limit
    while end < len(items) and all(read(items[end]) == read(items[limit - 1]) for read in keys):
        end += 1
    return items[:end]


def _presenter(schema: StoredSchema, entity: str, part: Part) -> Callable[[Any], Cell]:
    if isinstance(part, Measure) and part.function not in (Function.LEAST, Function.GREATEST):
        return lambda value: Cell(value, value)
    if not part.path:
        records = schema.records[entity]
        return lambda key: Cell(key if records.key_field else None, records.names[key])
    owner, field = last_step(schema, entity, part.path)
    if field.kind is Kind.RELATION:
        records = schema.records[owner]
        names, values = records.related_names[field.name], records.related_values[field.name]
        return lambda key: Cell(values.get(key), names.get(key))
    if field.choices:
        labels = {str(known.value): localize(known.description) for known in field.choices.values}
        return lambda value: Cell(value, labels.get(str(value), value))
    return lambda value: Cell(value, value)
