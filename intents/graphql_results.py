"""The GraphQL types of a result."""

from typing import Self

import strawberry
from django.utils.translation import gettext as _
from strawberry.scalars import JSON

from intents.programs import result_links
from intents.query import cells, charts, results
from intents.query.schema import Kind
from intents.query.tree import DateUnit
from intents.query.values import to_json
from security.conf import options
from security.errors import Code, UsherError
from security.gate import Blocking

strawberry.enum(Kind, name="ResultColumnKind")
strawberry.enum(DateUnit)
strawberry.enum(charts.Display, name="ResultDisplay")

_USUAL_SIZE = 20


@strawberry.type
class ResultColumn:
    label: str
    kind: Kind
    is_measure: bool = strawberry.field(description="Whether it is computed over many records.")
    unit: DateUnit | None = strawberry.field(description="The period that each of its dates begins.")


@strawberry.type
class ResultCell:
    value: JSON | None = strawberry.field(
        description="A number, a boolean, a string, or a date in ISO form; a month or a year is its first day. Null "
        "for a key that the user is not shown. A decimal that a float cannot hold exactly is a string."
    )
    text: str = strawberry.field(description="As the admin would print it. Empty where there is no value.")
    source: strawberry.Private[cells.Cell]

    @strawberry.field(extensions=[Blocking()], description="The record's page, or the list of a group's rows.")
    def url(self) -> str | None:
        return self.source.url

    @classmethod
    def of(cls, cell: cells.Cell) -> Self:
        return cls(value=to_json(cell.value), text=cell.text, source=cell)


@strawberry.type
class ResultPoint:
    at: str = strawberry.field(description="In ISO form.")
    label: str
    value: JSON | None
    text: str


@strawberry.type
class Result:
    summary: str = strawberry.field(description="What was computed, in words.")
    columns: list[ResultColumn]
    row_count: int = strawberry.field(description="How many rows the result has in all.")
    is_computed: bool = strawberry.field(
        description="False for a preview that ran out of time, and has only a summary."
    )
    display: charts.Display = strawberry.field(description="What suits it best. A table suits them all.")
    source: strawberry.Private[results.Result]

    @strawberry.field(extensions=[Blocking()], description="The first rows. A single number is one row of one cell.")
    def rows(self, size: int | None = strawberry.UNSET) -> list[list[ResultCell]]:
        most = options().max_page_size
        size = size if isinstance(size, int) else min(_USUAL_SIZE, most)
        if not 0 <= size <= most:
            raise UsherError(Code.BAD_INPUT, _("size must lie between 0 and %(most)d.") % {"most": most})
        return [[ResultCell.of(cell) for cell in row] for row in self.source.rows(size)]

    @strawberry.field(
        extensions=[Blocking()], description="Every point of a LINE, periods with no records included. Otherwise empty."
    )
    def series(self) -> list[ResultPoint]:
        with self.source.speaking():
            points = charts.series_of(self.source)
        return [ResultPoint(at=p.at.isoformat(), label=p.label, value=to_json(p.value), text=p.text) for p in points]

    @strawberry.field(
        extensions=[Blocking()], description="A page with the whole table, computed anew for whoever opens it."
    )
    def page_url(self) -> str | None:
        return result_links.page_url(self.source.schema, self.source.query, self.source.time_zone)

    @classmethod
    def of(cls, result: results.Result) -> Self:
        return cls(
            summary=result.summary,
            columns=[
                ResultColumn(label=c.label, kind=c.kind, is_measure=c.is_measure, unit=c.unit) for c in result.columns
            ],
            row_count=result.row_count,
            is_computed=result.is_computed,
            display=charts.display_of(result),
            source=result,
        )
