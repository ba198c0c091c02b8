"""The answer to a checked query. Nothing is read until it is asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import tzinfo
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

_CHUNK = 1000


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

    def speaking(self) -> translation.override:
        """Activates the language in which it was asked for."""
        return translation.override(self._language)

    @property
    def is_computed(self) -> bool:
        return self._table is not None

    @property
    def row_count(self) -> int:
        return self._table.count if self._table else 0

    @cached_property
    def summary(self) -> str:
        table = self._table
        with self.speaking():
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
        with self.speaking():
            return [Heading(i, capfirst(self._words.column(entity, i)), kind_of(i, self._route(i))) for i in shown]

    def rows(self, size: int, start: int = 0) -> list[list[Cell]]:
        if not (table := self._table):
            return []
        with self._reading():
            rows = table.rows(start, start + size)
            keys = table.shape.keys if table.shape.groups is not None else [Column()]
            presenters = self._presenters({*table.shape.shown, *keys}, rows)
            return [list(self._cells(table, presenters, row)) for row in rows]

    def chunks(self) -> Iterator[list[list[Cell]]]:
        """All the rows, without links. Their values are read now, in one statement, and their names on the way."""
        with self._reading():
            rows = self._table.rows(0, self.row_count) if self._table else []
        return (self._unlinked(rows[start : start + _CHUNK]) for start in range(0, len(rows), _CHUNK))

    def _unlinked(self, rows: list[Row]) -> list[list[Cell]]:
        with self._reading():
            presenters = self._presenters([column.item for column in self.columns], rows)
            return [[presenter.cell(row[item]) for item, presenter in presenters.items()] for row in rows]

    def _presenters(self, items: Iterable[Item], rows: list[Row]) -> dict[Item, Presenter]:
        return {
            item: Presenter(self._route(item), item, [row[item] for row in rows], self._database, self.time_zone)
            for item in items
        }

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

    @property
    def _table(self) -> Table | None:
        if not isinstance(self._outcome, OverBudgetError):
            return self._outcome
        if self.is_preview:
            return None
        raise self._outcome

    @cached_property
    def _outcome(self) -> Table | OverBudgetError:
        """A refusal is kept too, so that the time is spent once."""
        try:
            with self._reading(options().preview_result_timeout if self.is_preview else None):
                table = Table(self.schema, self.query, self.time_zone, self._database)
                table.load()
        except OverBudgetError as error:
            return error
        return table

    @cached_property
    def _database(self) -> str:
        return database_for(self.schema.rows(self.query.subject))

    @contextmanager
    def _reading(self, seconds: float | None = None) -> Iterator[None]:
        with self.speaking(), reading(self._database, seconds or options().result_timeout):
            yield

    def _route(self, item: Item) -> Route:
        return Route(self.schema, self.query.subject, item.path)
