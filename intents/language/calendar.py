"""Calendar arithmetic: places the parts of a date, or a distance from today, on the calendar."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

YEARS = range(1000, 3000)
MONTHS_IN = {"month": 1, "quarter": 3, "half": 6, "year": 12, "decade": 120}
SECONDS_IN = {"minute": 60, "hour": 3600}

_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
_LONGEST_WRAP = timedelta(days=183)


class Present(NamedTuple):
    now: datetime
    is_forward: bool
    """Whether an incomplete date is the next such date rather than the latest."""

    @property
    def today(self) -> date:
        return self.now.date()


class Parts(NamedTuple):
    """A date as far as it was said. `length` counts days from a weekday, and otherwise months."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    length: int = 1


class Interval(NamedTuple):
    """Days, or instants, with both ends included. The ends mean nothing if there is a problem."""

    first: date = date.min
    last: date = date.min
    parts: Parts | None = None
    is_weak: bool = False
    is_age: bool = False
    problem: str | None = None


def out_of_range() -> Interval:
    return Interval(problem=_("The year is out of range."))


def day_of(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def move(present: Present, unit: str, count: int) -> Interval:
    """The day, or for hours and minutes the instant, that is `count` units from now."""
    moment: date
    try:
        if unit in SECONDS_IN:
            # In UTC, so that an hour stays an hour when the clocks change.
            later = present.now.astimezone(UTC) + timedelta(seconds=SECONDS_IN[unit] * count)
            moment = later.astimezone(present.now.tzinfo)
        elif unit in _DAYS_IN:
            moment = present.today + timedelta(days=_DAYS_IN[unit] * count)
        else:
            last = _months(_month_count(present.today) + MONTHS_IN[unit] * count, 1).last
            moment = last.replace(day=min(present.today.day, last.day))
    except (OverflowError, ValueError):
        return out_of_range()
    return Interval(moment, moment) if moment.year in YEARS else out_of_range()


def whole(unit: str, point: Interval) -> Interval:
    """The calendar week, month, quarter or year around a day."""
    day = point.first
    if point.problem or (unit != "week" and unit not in MONTHS_IN):
        return point
    if unit == "week":
        monday = day - timedelta(days=day.weekday())
        return Interval(monday, monday + timedelta(days=6))
    months = MONTHS_IN[unit]
    return _months(_month_count(day) // months * months, months)


def locate(parts: Parts, anchor: date, *, is_forward: bool) -> Interval:
    """The nearest interval with these parts, on one side of the anchor or around it."""
    if parts.year is not None and parts.year not in YEARS:
        return out_of_range()
    for found in _candidates(parts, anchor, 1 if is_forward else -1):
        if parts.year or (found.last >= anchor if is_forward else found.first <= anchor):
            return found._replace(parts=parts)
    return Interval(parts=parts, problem=_("There is no such date."))


def _candidates(parts: Parts, anchor: date, step: int) -> Iterator[Interval]:
    if parts.weekday is not None:
        for weeks in (0, step):
            first = anchor + timedelta(days=parts.weekday - anchor.weekday(), weeks=weeks)
            yield Interval(first, first + timedelta(days=parts.length - 1))
        return
    if parts.month is not None and not 1 <= parts.month <= 12:
        return
    start = (parts.year or anchor.year) * 12 + (parts.month or anchor.month) - 1
    for tries in range(1 if parts.year else 9):  # leap days are up to eight years apart
        found = _months(start + tries * step * (12 if parts.month else 1), parts.length)
        if parts.day is None:
            yield found
        elif 1 <= parts.day <= found.last.day:
            day = found.first.replace(day=parts.day)
            yield Interval(day, day)


def _month_count(day: date) -> int:
    return day.year * 12 + day.month - 1


def _months(start: int, length: int) -> Interval:
    """`start` counts months from the year 0."""
    year, month = divmod(start + length - 1, 12)
    return Interval(date(start // 12, start % 12 + 1, 1), date(year, month + 1, monthrange(year, month + 1)[1]))


def join(present: Present, start: Interval, end: Interval) -> Interval:
    """From one interval to another, each lending the other the month or the year that it lacks."""
    start, end = _complete(present, start, end)
    if problem := start.problem or end.problem:
        return Interval(problem=problem)
    first, last = start.first, end.last
    if isinstance(first, datetime) and not isinstance(last, datetime):
        last = datetime.combine(last, time.max, first.tzinfo)
    elif isinstance(last, datetime) and not isinstance(first, datetime):
        first = datetime.combine(first, time.min, last.tzinfo)
    # "From December 20 to January 5" wraps into another year, but "from March 10 to March 3" is a slip.
    opening, closing = start.parts or Parts(), end.parts or Parts()
    is_dated = opening.month and opening.day and closing.month and not (opening.year and closing.year)
    if last < first or (is_dated and first.year != last.year and last - first > _LONGEST_WRAP):
        return Interval(problem=_("The range ends before it starts."))
    return Interval(first, last)


def _complete(present: Present, start: Interval, end: Interval) -> tuple[Interval, Interval]:
    opening, closing = start.parts, end.parts
    if opening and closing and opening.day and closing.day:
        if opening.month and not closing.month:
            closing = opening._replace(day=closing.day)
        elif closing.month and not opening.month:
            opening = closing._replace(day=opening.day)
        start, end = (locate(parts, present.today, is_forward=present.is_forward) for parts in (opening, closing))
    if start.problem or end.problem:
        return start, end
    if closing and not closing.year:
        return start, locate(closing, day_of(start.first), is_forward=True)
    if opening and not opening.year and (closing or start.first > day_of(end.last)):
        return locate(opening, day_of(end.last), is_forward=False), end
    return start, end
