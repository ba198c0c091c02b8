"""Reads the stored values of a query's result. It is used inside a budget."""

from datetime import tzinfo
from functools import cached_property
from itertools import takewhile
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from intents.introspection.schema import LiveSchema
from intents.query.compiling import matching
from intents.query.currencies import is_readable, mixed_currencies, mixed_currencies_error
from intents.query.errors import OverBudgetError
from intents.query.formats import written
from intents.query.selecting import Selector, alias, over_groups
from intents.query.shapes import Item, shape_of, starts_at_zero
from intents.query.tree import Column, Measure, Query
from security.conf import options

Row = dict[Item | str, Any]

_GROUPS, _RECORDS = "groups", "records"


class Table:
    def __init__(self, schema: LiveSchema, query: Query, time_zone: tzinfo, database: str) -> None:
        self.query, self.selector = query, Selector(schema, query.subject, time_zone)
        self.records = matching(schema, query.subject, query.where, time_zone).using(database)
        currencies = mixed_currencies(schema, query.subject, self.records, shape_of(schema, query).items)
        if not all(is_readable(schema, query.subject, path) for path in currencies):
            raise mixed_currencies_error()
        self.shape = shape_of(schema, query, tuple(map(Column, currencies)))
        self._rows: QuerySet[Any] = self.selector.table(self.records, self.shape)
        self._is_grouped = self.shape.groups is not None
        is_measured = self._is_grouped and any(isinstance(item, Measure) for item in self.shape.items)
        self._counts = {_GROUPS: over_groups("COUNT")} if is_measured else {}
        """What each row of groups says about them all, so that the records are read only once."""
        if is_measured and not (self.shape.having or self.selector.repeats_records(self.shape)):
            self._counts[_RECORDS] = over_groups("SUM")
        self._most = options().max_result_groups if self._is_grouped else options().max_result_rows

    def load(self) -> None:
        """Reads the first rows and the counts."""
        _counts = self.count, self.record_count, self.left_out

    @cached_property
    def count(self) -> int:
        """How many rows it has. Past the bound, it is refused."""
        if self.query.limit or len(self._first) <= options().max_page_size:
            count = len(self._first)
        elif _GROUPS in self._counts:
            count = self._first[0][_GROUPS]
        else:
            count = self._rows.order_by()[: self._most + 1].count()
        if count <= self._most:
            return count
        most = {"most": written(self._most, is_amount=True)}
        if self._is_grouped:
            raise OverBudgetError(_("That makes more than %(most)s groups. Ask for the top few, or filter.") % most)
        raise OverBudgetError(_("That makes more than %(most)s rows. Add a condition, or ask for a total.") % most)

    @cached_property
    def record_count(self) -> int:
        """How many records pass the condition."""
        if _RECORDS in self._counts:
            return (self._first[0].get(_RECORDS, 0) if self._first else 0) + self.left_out
        return self.records.count() if self._is_grouped or self.query.limit else self.count

    @cached_property
    def left_out(self) -> int:
        """How many of them are in no group, for want of a related row."""
        if not self.selector.repeats_records(self.shape):
            return self.selector.ungrouped(self.records, self.shape.required).count()
        kept = self.selector.grouped(self.records, self.shape.required)
        return 0 if kept is self.records else self.record_count - kept.values("pk").distinct().count()

    def rows(self, start: int, stop: int) -> list[Row]:
        is_read = stop <= len(self._first) or self.count == len(self._first)
        return self._first[start:stop] if is_read else self._read(start, stop)

    @cached_property
    def _first(self) -> list[Row]:
        """A page and one more row, or all the rows within a limit and those that tie with the last."""
        if not (limit := self.query.limit):
            return self._read(0, options().max_page_size + 1)
        rows = self._read(0, min(limit, self._most) + 1)

        def ties(row: Row) -> bool:
            return all(row[sort.key] == rows[limit - 1][sort.key] for sort in self.shape.order)

        if len(rows) > limit and self.shape.order and ties(rows[limit]):
            return [*rows[:limit], *takewhile(ties, self._read(limit, self._most + 1))]
        return rows[:limit]

    def _read(self, start: int, stop: int) -> list[Row]:
        items = self.shape.items
        found = self._rows.values_list(*(alias(self.shape, item) for item in items), *self._counts.values())
        table: list[Row] = [dict(zip((*items, *self._counts), row, strict=True)) for row in found[start:stop]]
        if table or self.shape.groups != () or self.shape.having or start:
            return table
        # Django asks nothing of a queryset that it knows to be empty.
        return [{item: 0 if starts_at_zero(item) else None for item in items}]
