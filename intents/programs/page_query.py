"""Reads a change list's query string back into a query, so that a follow-up can add to it."""

from calendar import monthrange
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import TYPE_CHECKING, Any

from django.contrib.admin import ModelAdmin
from django.contrib.admin.options import IS_FACETS_VAR, IS_POPUP_VAR, TO_FIELD_VAR
from django.contrib.admin.utils import prepare_lookup_value
from django.contrib.admin.views.main import ALL_VAR, ERROR_FLAG, ORDER_VAR, PAGE_VAR, SEARCH_VAR
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.programs.list_keys import EXCLUDE_PREFIX, PER_PAGE_VAR, QUERY_VAR, ZONE_SEAM
from intents.programs.list_paths import from_lookup, shape_of, to_lookup
from intents.programs.list_query import BOUNDS
from intents.query.checking import check, check_condition
from intents.query.comparisons import TEXT_LOOKUPS
from intents.query.errors import InvalidQueryError
from intents.query.serialization import decode
from intents.query.tree import Column, Compare, Condition, PageFilter, Query, Search, Sort, Value, all_of

if TYPE_CHECKING:
    from intents.pipeline.context import Context

_NOT_FILTERS = (ALL_VAR, ERROR_FLAG, PAGE_VAR, IS_FACETS_VAR, IS_POPUP_VAR, TO_FIELD_VAR, "_changelist_filters")
_ANCHORS: dict[str, Any] = {lookup: anchor for anchor, lookup in TEXT_LOOKUPS.items()}
_OPERATORS = {
    **dict.fromkeys(("exact", "in"), Operator.EQUALS),
    **dict.fromkeys(("isnull", "isempty"), Operator.EMPTY),
    **dict.fromkeys(_ANCHORS, Operator.CONTAINS),
    **{lookup: operator for operator, lookup in BOUNDS.items()},
}
_UNREADABLE = (InvalidQueryError, ValidationError, ValueError, OverflowError)


def query_at(schema: LiveSchema, context: "Context") -> Query | None:
    """The list that she is on. None on any other page."""
    location = context.location
    if location is None or location.query is None:
        return None
    lists = [resolver for resolver in schema.catalog.family(location.object_name) if resolver.name in schema.entities]
    if not lists:
        return None
    plainest = min(lists, key=lambda resolver: len(resolver.constants))
    return _Reader(schema, plainest.name, location.query, context.time_zone).run()


def carried_query(schema: LiveSchema, model_admin: ModelAdmin, text: str) -> Query:
    """What Usher's own parameter says, checked against what she may see."""
    given = decode(text.partition(ZONE_SEAM)[0])
    query = check(schema, Query(given.subject, given.where, order=given.order))
    own = schema.admin(query.subject)  # The other may be a copy of it.
    is_same = (own.admin_site, own.model) == (model_admin.admin_site, model_admin.model)
    is_of_list = is_same and not schema.entities[query.subject].parent
    if not is_of_list or not all(isinstance(sort.key, Column) for sort in query.order):
        raise InvalidQueryError(_("The link was made for another page."))
    return query


def order_at(schema: LiveSchema, entity: str, keys: str) -> tuple[Sort, ...]:
    """What a value of `o` sorts by. Nothing, if any of its columns sorts by an expression."""
    shape, order = shape_of(schema, entity), []
    for key in filter(None, keys.split(".")):
        numbered = (c for c in shape.sort_columns.values() if str(shape.first_column + c.position) == key.lstrip("-"))
        column = next(numbered, None)
        if not (column and column.path and (path := from_lookup(schema, entity, column.path))):
            return ()
        order.append(Sort(Column(path), key.startswith("-") != column.is_reversed))
    return tuple(order)


class _Reader:
    """Each step takes the keys that it understands. What is left becomes page filters."""

    def __init__(self, schema: LiveSchema, entity: str, pairs: Iterable[tuple[str, str]], time_zone: tzinfo) -> None:
        self.schema, self.entity, self.time_zone = schema, entity, time_zone
        self.shape = shape_of(schema, entity)
        self.given: dict[str, list[str]] = {}
        for key, value in pairs:
            if key not in _NOT_FILTERS:
                self.given.setdefault(key, []).append(value)

    def run(self) -> Query:
        carried, order, limit = self._carried(), self._order(), self._page_size()
        conditions = [*self._search(), *self._hierarchy()]
        for key, values in self.given.items():
            condition: Condition = PageFilter(key, tuple(values))
            with suppress(*_UNREADABLE):
                condition = self._checked(self._compare(key, values))
            conditions.append(condition)
        where = all_of(*_with_ranges(conditions), carried.where)
        return Query(carried.subject, where, order=order or carried.order, limit=limit)

    def _checked(self, condition: Condition) -> Condition:
        return check_condition(self.schema, self.entity, condition)

    def _carried(self) -> Query:
        with suppress(InvalidQueryError):
            if text := self.given.pop(QUERY_VAR, [""])[-1]:
                return carried_query(self.schema, self.shape.admin, text)
        return Query(self.entity)

    def _page_size(self) -> int | None:
        with suppress(ValueError):
            return max(int(self.given.pop(PER_PAGE_VAR, [""])[-1]), 0) or None
        return None

    def _search(self) -> Iterator[Condition]:
        text = self.given.pop(SEARCH_VAR, [""])[-1].strip()
        if text:
            is_understood = self.schema.entities[self.entity].is_searchable
            yield Search(text) if is_understood else PageFilter(SEARCH_VAR, (text,))

    def _order(self) -> tuple[Sort, ...]:
        keys = self.given.get(ORDER_VAR, [""])[-1]
        if (order := order_at(self.schema, self.entity, keys)) or not keys:
            self.given.pop(ORDER_VAR, None)
        return order

    def _hierarchy(self) -> Iterator[Condition]:
        lookup = self.shape.admin.date_hierarchy
        if not (lookup and f"{lookup}__year" in self.given and (path := from_lookup(self.schema, self.entity, lookup))):
            return
        keys = [f"{lookup}__{unit}" for unit in ("year", "month", "day")]
        with suppress(*_UNREADABLE):
            year, month, day = (int(self.given.get(key, ["0"])[-1]) for key in keys)
            first = date(year, month or 1, day or 1)
            last = first if day else date(year, month or 12, monthrange(year, month or 12)[1])
            period = self._checked(_between(path, first, last))
            self.given = {key: values for key, values in self.given.items() if key not in keys}
            yield period

    def _compare(self, key: str, texts: list[str]) -> Compare:
        if key in self.shape.custom_classes:
            return Compare(key, Operator.EQUALS, (Value(texts[-1]),))
        lookup, _seam, suffix = key.rpartition("__")
        if suffix not in _OPERATORS or not lookup:
            lookup, suffix = key, "exact"
        operator = Operator.NOT_EQUALS if key.startswith(EXCLUDE_PREFIX) else _OPERATORS[suffix]
        path = from_lookup(self.schema, self.entity, lookup.removeprefix(EXCLUDE_PREFIX))
        is_single = operator is Operator.EMPTY or operator in BOUNDS
        if path is None or (is_single and len(texts) > 1):
            raise ValueError(key)
        if operator is Operator.EMPTY:
            is_empty = prepare_lookup_value("__isnull", texts[0])
            return Compare(path, Operator.EMPTY if is_empty else Operator.NOT_EMPTY)
        if texts == [""] and suffix in ("exact", "gt"):
            return Compare(path, Operator.EMPTY if operator is Operator.EQUALS else Operator.NOT_EMPTY)
        if operator is Operator.CONTAINS:
            return Compare(path, operator, tuple(map(Value, texts)), _ANCHORS[suffix])
        texts = ",".join(texts).split(",") if suffix == "in" else texts
        values = self._values(path, texts)
        if isinstance(values[0], datetime):
            values = [self._moment(value, operator) for value in values]
        return Compare(path, operator, tuple(map(Value, values)))

    def _values(self, path: str, texts: list[str]) -> list[Any]:
        if (field := self.shape.field(to_lookup(self.schema, self.entity, path))) is None:
            return texts
        if not field.is_relation:
            values = [field.to_python(text) for text in texts]
            return [value if isinstance(value, int | date) else text for value, text in zip(values, texts, strict=True)]
        if field.target_field.primary_key:
            return texts
        rows = field.related_model._base_manager.filter(**{f"{field.target_field.name}__in": texts})
        if len(keys := [str(key) for key in rows.values_list("pk", flat=True)]) != len(set(texts)):
            raise ValueError(texts)
        return keys

    def _moment(self, value: datetime, operator: Operator) -> date:
        """A midnight stands for its day. A query's moment covers a whole minute, which only these two bounds allow."""
        if operator not in (Operator.GREATER_OR_EQUAL, Operator.LESS):
            raise ValueError(value)
        local = value.astimezone(self.time_zone) if value.tzinfo else value
        return local.date() if local.time() == time() else local


def _between(path: str, first: Any, last: Any) -> Compare:
    if first == last:
        return Compare(path, Operator.EQUALS, (Value(first),))
    return Compare(path, Operator.BETWEEN, (Value(first), Value(last)))


def _with_ranges(conditions: list[Condition]) -> Iterator[Condition]:
    """Joins a field's two bounds into the range that was written as them."""
    bounds = {(one.path, one.operator): one for one in conditions if isinstance(one, Compare) and one.values}
    ranges: dict[Condition, Condition] = {}
    for (path, operator), upper in bounds.items():
        if not (lower := bounds.get((path, Operator.GREATER_OR_EQUAL))):
            continue
        first, last = lower.values[0].value, upper.values[0].value
        if operator is Operator.LESS and isinstance(last, date) and last.year > date.min.year:
            last -= timedelta(minutes=1) if isinstance(last, datetime) else timedelta(days=1)
        elif operator is not Operator.LESS_OR_EQUAL:
            continue
        if lower not in ranges:
            ranges[lower] = ranges[upper] = _between(path, first, last)
    return (ranges.get(condition, condition) for condition in conditions)
