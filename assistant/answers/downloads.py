"""Writes a result or a list as CSV, in which no cell can become a formula."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from io import StringIO

from intents.introspection.schema import LiveSchema
from intents.programs.list_paths import shape_of
from intents.query.cells import Cell
from intents.query.results import Heading, Result
from intents.query.schema import Kind
from intents.query.tree import Answer, Column, Query

# A spreadsheet that expects semicolons or tabs starts a cell after one, and then after a line break too.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[^\S\t\r\n]{0,99}\"?[=+\-@＝＋－＠])|^(?=[\s\x00-\x1f\ufeff])")
_BYTE_ORDER_MARK = "\ufeff"


def as_table(schema: LiveSchema, query: Query) -> Query:
    """A list is downloaded as each record's name and those of the list's columns that are readable fields."""
    if query.purpose == Answer():
        return query
    entity = query.subject
    fields = [f for f in schema.fields(entity).values() if f.is_listed and f.is_readable and not f.is_many]
    shape = shape_of(schema, entity)
    shown = [str(shape.ordering(column) or column).removeprefix("-") for column in shape.list_display]
    places = {path: place for place, path in enumerate(shown)}
    fields.sort(key=lambda field: places.get(field.lookup or field.name, len(places)))
    return replace(query, columns=(Column(), *(Column(field.name) for field in fields)), limit=None, purpose=Answer())


def lines(result: Result) -> Iterator[str]:
    """A refusal is raised here and now, before the first line is sent."""
    columns, chunks = result.columns, result.chunks()

    def write() -> Iterator[str]:
        # Excel takes a file without the mark for one in a legacy encoding.
        yield _BYTE_ORDER_MARK + _written([[as_text(column.label) for column in columns]])
        for chunk in chunks:
            yield _written(map(_field, columns, row) for row in chunk)

    return write()


def as_text(text: str) -> str:
    """An apostrophe makes a spreadsheet take what follows as text."""
    return _FORMULA.sub("'", text)


def _field(column: Heading, cell: Cell) -> str:
    """Numbers and dates are written for a machine to read, and the rest as the admin prints it."""
    if isinstance(cell.value, date):
        return cell.value.isoformat()
    if column.kind is Kind.NUMBER and isinstance(cell.value, int | Decimal) and Decimal(cell.value).is_finite():
        return f"{Decimal(cell.value):f}"
    return as_text(cell.text)


def _written(rows: Iterable[Iterable[str]]) -> str:
    buffer = StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(rows)
    return buffer.getvalue()
