"""Decides how a result is best shown, and lays its numbers out over time."""

from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum

from intents.query.formats import period
from intents.query.groups import last_day
from intents.query.results import Result
from intents.query.schema import Kind
from intents.query.shapes import starts_at_zero
from intents.query.tree import Scalar

MOST_POINTS = 400


class Display(Enum):
    VALUES = "values"
    TABLE = "table"
    BARS = "bars"
    LINE = "line"


@dataclass(frozen=True)
class Point:
    at: date
    label: str
    value: Scalar | None
    text: str


def display_of(result: Result) -> Display:
    """A chart needs one label and one number to a row. Amounts in several currencies have two labels."""
    columns, query = result.columns, result.query
    if result.row_count == 1 and (len(columns) == 1 or all(column.is_measure for column in columns)):
        return Display.VALUES
    if result.row_count < 2 or [column.is_measure for column in columns] != [False, True]:
        return Display.TABLE
    label, number = columns
    if number.kind is not Kind.NUMBER:
        return Display.TABLE
    is_in_order = all(sort.key == label.item and not sort.is_descending for sort in query.order)
    if label.kind in (Kind.DATE, Kind.DATETIME) and is_in_order:
        return Display.LINE if result.row_count <= MOST_POINTS else Display.TABLE
    return Display.BARS


def series_of(result: Result) -> list[Point]:
    """The points of a line. A period with no records counts 0, where a line would otherwise pass over it."""
    if display_of(result) is not Display.LINE:
        return []
    label, number = result.columns
    points = [
        Point(when.value, when.text, amount.value, amount.text)
        for when, amount in result.rows(MOST_POINTS)
        if isinstance(when.value, date)
    ]
    if not (points and label.unit and starts_at_zero(number.item)) or result.query.having:
        return points
    found, filled = {point.at: point for point in points}, points[:1]
    while filled[-1].at < points[-1].at:
        if len(filled) > MOST_POINTS:
            return points
        day = last_day(filled[-1].at, label.unit) + timedelta(days=1)
        filled.append(found.get(day) or Point(day, period(day, label.unit), 0, "0"))
    return filled
