"""The answer to a checked query. Nothing is read until it is asked for."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo
from enum import Enum
from functools import cache, cached_property, partial

from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import ngettext

from intents.introspection.schema import LiveSchema
from intents.query.budget import database_for, reading
from intents.query.cells import Cell, Presenter
from intents.query.errors import OverBudgetError
from intents.query.groups import members
from intents.query.paths import Route
from intents.query.schema import Kind
from intents.query.shapes import Item, kind_of, rows_behind
from intents.query.tables import Row, Table
from intents.query.tree import Column, DateUnit, Measure, Query, all_of
from intents.query.words import Words
from security.conf import options

Link = Callable[[Query], str | None]
"""Gives the URL of a query's list."""


class Display(Enum):
    """What suits a result best. A table suits them all."""

    VALUES = "values"
    TABLE = "table"
    BARS = "bars"
    LINE = "line"


@dataclass(frozen=True)
class Heading:
    item: Item
    label: str
    kind: Kind

    @property
    def is_measure(self) -> bool:
        return isinstance(self.item, Measure)

    @property
    def unit(self) -> DateUnit | None:
        return self.item.unit if isinstance(self.item, Column) else None


class Result:
    """Past its budget it raises OverBudgetError. A preview then has no rows, and still says what it would compute."""

    def __init__(
        self, schema: LiveSchema, query: Query, *, time_zone: tzinfo, link: Link, is_preview: bool = False
    ) -> None:
        self.schema, self.query, self.time_zone, self.link, self.is_preview = schema, query, time_zone, link, is_preview
        self._words, self._language = Words(schema, time_zone), translation.get_language()

    @property
    def is_computed(self) -> bool:
        return self._table is not None

    @property
    def row_count(self) -> int:
        return self._table.count if self._table else 0

    @cached_property
    def summary(self) -> str:
        table = self._table
        with translation.override(self._language):
            text = self._words.query(self.query, table.record_count if table else None)
            if not (table and table.left_out):
                return text
            return ngettext(
                "%(summary)s (%(count)d of them is in no group)",
                "%(summary)s (%(count)d of them are in no group)",
                table.left_out,
            ) % {"summary": text, "count": table.left_out}

    @cached_property
    def columns(self) -> list[Heading]:
        entity, shown = self.query.subject, self._table.shape.shown if self._table else ()
        with translation.override(self._language):
            return [Heading(i, capfirst(self._words.column(entity, i)), kind_of(i, self._route(i))) for i in shown]

    @property
    def display(self) -> Display:
        """A chart needs one label and one number to a row. Amounts in several currencies have two labels."""
        labels = [column for column in self.columns if not column.is_measure]
        numbers = [column for column in self.columns if column.is_measure and column.kind is Kind.NUMBER]
        if self.row_count == 1 and (not labels or len(self.columns) == 1):
            return Display.VALUES
        if self.row_count < 2 or not (len(labels) == len(numbers) == 1 and len(self.columns) == 2):
            return Display.TABLE
        is_in_time = labels[0].kind in (Kind.DATE, Kind.DATETIME) and all(
            sort.key == labels[0].item and not sort.is_descending for sort in self.query.order
        )
        return Display.LINE if is_in_time else Display.BARS

    def rows(self, size: int, start: int = 0) -> list[list[Cell]]:
        if not (table := self._table):
            return []
        with reading(self._database, options().result_timeout), translation.override(self._language):
            rows = table.rows(start, start + size)
            items = (*table.shape.shown, *(table.shape.keys if table.shape.groups is not None else [Column()]))
            presenters = {
                item: Presenter(self._route(item), item, [row[item] for row in rows], self._database, self.time_zone)
                for item in dict.fromkeys(items)
            }
            return [list(self._cells(table, presenters, row)) for row in rows]

    def _cells(self, table: Table, presenters: Mapping[Item, Presenter], row: Row) -> Iterator[Cell]:
        behind = cache(partial(self._behind, table, presenters, row))
        for item in table.shape.shown:
            presenter, stored = presenters[item], row[item]

            def link(presenter: Presenter = presenter, stored: object = stored) -> str | None:
                return presenter.page(stored) or behind()

            yield replace(presenter.cell(stored), link=link)

    def _behind(self, table: Table, presenters: Mapping[Item, Presenter], row: Row) -> str | None:
        """The page of a row's record, or the list of its group's."""
        shape = table.shape
        if shape.groups is None and (page := presenters[Column()].page(row[Column()])):
            return page
        keys = (Column(),) if shape.groups is None else shape.keys
        if not all(presenters[key].can_filter(row[key]) for key in keys):
            return None
        group = members(((presenters[key].route, key, row[key]) for key in keys), shape.required)
        return self.link(replace(rows_behind(self.query), where=all_of(self.query.where, group)))

    @cached_property
    def _table(self) -> Table | None:
        seconds = options().preview_result_timeout if self.is_preview else options().result_timeout
        try:
            with translation.override(self._language), reading(self._database, seconds):
                table = Table(self.schema, self.query, self.time_zone, self._database)
                _ = table.count, table.record_count, table.left_out
                return table
        except OverBudgetError:
            if self.is_preview:
                return None
            raise

    @cached_property
    def _database(self) -> str:
        return database_for(self.schema.rows(self.query.subject))

    def _route(self, item: Item) -> Route:
        return Route(self.schema, self.query.subject, item.path)
