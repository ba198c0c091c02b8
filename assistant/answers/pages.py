"""One page of a result's table, in the order that its reader chose."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import QueryDict

from intents.query.cells import Cell
from intents.query.charts import Display, display_of, series_of
from intents.query.results import Heading, Result
from intents.query.schema import Kind
from intents.query.tree import Sort
from intents.query.values import to_json

PAGE_SIZE = 100
MOST_BARS = 15


@dataclass(frozen=True)
class Header:
    label: str
    is_number: bool
    direction: str
    """As `aria-sort` says it, or empty."""
    next_order: str
    """The value of `o` that a click on it sets. Empty where it cannot be sorted by."""


class TablePage:
    """`o` is a column's number from 1, negative to descend, and `p` the page. A bad value of either is ignored."""

    def __init__(self, result: Result, parameters: QueryDict) -> None:
        self.result = result
        self.page: Page[int] = Paginator(range(result.row_count), PAGE_SIZE).get_page(parameters.get("p"))
        order = parameters.get("o", "")
        places = {str(place): column for place, column in enumerate(result.columns, 1) if self._sorts_by(column)}
        self._sorted_by, self._is_descending = places.get(order.removeprefix("-")), order.startswith("-")

    @property
    def headers(self) -> list[Header]:
        return [self._header(place, column) for place, column in enumerate(self.result.columns, 1)]

    @cached_property
    def rows(self) -> list[list[tuple[Cell, bool]]]:
        """Each cell, with whether it is a number."""
        numbers = [column.kind is Kind.NUMBER for column in self.result.columns]
        return [list(zip(row, numbers, strict=True)) for row in self._cells()]

    @property
    def page_numbers(self) -> list[int | str]:
        return list(self.page.paginator.get_elided_page_range(self.page.number))

    @cached_property
    def figure(self) -> dict[str, Any] | None:
        """What the script draws above the table, in the API's own terms."""
        result = self.result
        if (display := display_of(result)) is Display.TABLE:
            return None
        rows = [] if display is Display.LINE else result.rows(MOST_BARS)
        return {
            "display": display.name,
            "summary": result.summary,
            "rowCount": result.row_count,
            "columns": [{"label": c.label, "kind": c.kind.name, "isMeasure": c.is_measure} for c in result.columns],
            "rows": [[{"value": to_json(c.value), "text": c.text, "url": c.url} for c in row] for row in rows],
            "series": [
                {"at": point.at.isoformat(), "label": point.label, "value": to_json(point.value), "text": point.text}
                for point in series_of(result)
            ],
        }

    def _cells(self) -> list[list[Cell]]:
        result, column, start = self.result, self._sorted_by, (self.page.number - 1) * PAGE_SIZE
        if column is None:
            return result.rows(PAGE_SIZE, start)
        if result.query.limit:
            # Another order in the query would change which rows make the cut.
            return self._rearranged(result.rows(result.row_count), column)[start : start + PAGE_SIZE]
        shown, order = tuple(one.item for one in result.columns), (Sort(column.item, self._is_descending),)
        query = replace(result.query, columns=shown, order=order)
        return Result(result.schema, query, time_zone=result.time_zone, link=result.link).rows(PAGE_SIZE, start)

    def _rearranged(self, rows: list[list[Cell]], column: Heading) -> list[list[Cell]]:
        place = self.result.columns.index(column)

        def key(row: list[Cell]) -> Any:
            return row[place].text.casefold() or None if column.kind in (Kind.RELATION, Kind.TEXT) else row[place].value

        filled = sorted((row for row in rows if key(row) is not None), key=key, reverse=self._is_descending)
        return [*filled, *(row for row in rows if key(row) is None)]

    def _sorts_by(self, column: Heading) -> bool:
        return self.result.row_count > 1 and column.kind is not Kind.OTHER

    def _header(self, place: int, column: Heading) -> Header:
        is_number, is_sorted = column.kind is Kind.NUMBER, column is self._sorted_by
        direction = ("descending" if self._is_descending else "ascending") if is_sorted else ""
        descends = not self._is_descending if is_sorted else column.is_measure
        return Header(column.label, is_number, direction, f"{'-' * descends}{place}" if self._sorts_by(column) else "")
