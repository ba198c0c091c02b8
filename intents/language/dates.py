"""What each way of naming a day or an interval of days means. The ways themselves are in the language files."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from intents.language.calendar import MONTHS_IN, SECONDS_IN, Interval, Parts, Present, join, locate, move, whole
from intents.language.grammar import Reading, same
from intents.language.numbers import Number
from intents.language.subtokens import Subtokens

USUAL_YEARS = range(1900, 2101)

_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d\d?)\2(\d\d?)|(\d{4})[-/](0\d|1[0-2])")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})|(\d\d?)/(\d\d?)(?:/(\d\d))?")
_MONTH_YEAR = re.compile(r"(0?[1-9]|1[0-2])/(\d{4})")


class Name(NamedTuple):
    """A month or a weekday. It is doubtful if the word has other uses."""

    number: int
    is_doubtful: bool


class Relative(NamedTuple):
    unit: str
    shift: int


def read_numeric(subtokens: Subtokens, at: int) -> Iterator[Reading]:
    """A terminal for digits that dashes, slashes or dots hold together."""
    for end in (at + 1, at + 3, at + 5):
        if not all(map(subtokens.is_glued, range(at + 1, end))):
            return
        yield end, "".join(subtokens.texts[at:end])


def _place(present: Present, parts: Parts, *, is_weak: bool = False) -> Interval:
    return locate(parts, present.today, is_forward=present.is_forward)._replace(is_weak=is_weak)


def _full_year(present: Present, year: int) -> int:
    """Two digits mean the latest such year, up to twenty years ahead."""
    horizon = present.today.year + 20
    return year if year >= 100 else horizon - (horizon - year) % 100


def numeric_date(present: Present, numeric: str) -> Interval | None:
    if found := _YEAR_FIRST.fullmatch(numeric):
        day = int(found[4]) if found[4] else None
        return _place(present, Parts(int(found[1] or found[5]), int(found[3] or found[6]), day), is_weak=day is None)
    if found := _MONTH_YEAR.fullmatch(numeric):
        return _place(present, Parts(int(found[2]), int(found[1])))
    if not (found := _YEAR_LAST.fullmatch(numeric)):
        return None
    month, day = sorted((int(found[1] or found[5]), int(found[3] or found[6])))
    year = int(found[4]) if found[4] else _full_year(present, int(found[7])) if found[7] else None
    if 0 < month < day <= 12:
        problem = _("The day and the month could be read either way round. Write the month as a word.")
        return Interval(is_weak=year is None, problem=problem)
    return _place(present, Parts(year, month, day), is_weak=year is None)


def _calendar(
    present: Present,
    day: int | None = None,
    month: Name | None = None,
    year: int | None = None,
    weekday: Name | None = None,
    relative: Relative | None = None,
) -> Interval | None:
    number = month and month.number
    if relative:
        if relative.unit != ("year" if month else "month"):
            return None
        around = move(present, *relative).first
        year, number = around.year, number or around.month
    if year is None:
        is_weak = day is None and month.is_doubtful if month else weekday is None
    else:
        is_weak = year not in USUAL_YEARS
    found = _place(present, Parts(year, number, day), is_weak=is_weak)
    if weekday and year and not found.problem and found.first.weekday() != weekday.number:
        return Interval(problem=_("That date falls on another day of the week."))
    return found


def _year(present: Present, year: int, *, is_weak: bool = True) -> Interval | None:
    if is_weak and year not in USUAL_YEARS:
        return None
    return _place(present, Parts(year, 1, length=12), is_weak=is_weak)


def _decade(present: Present, decade: int) -> Interval | None:
    if decade % 10:
        return None
    first = decade if decade >= 100 else present.today.year - (present.today.year - decade) % 100
    return _place(present, Parts(first, 1, length=120), is_weak=decade < 100)


def _division(
    present: Present, nth: int, unit: str = "quarter", year: int | None = None, relative: Relative | None = None
) -> Interval | None:
    """A quarter or a half of a year. The last one is -1."""
    if unit not in {"quarter", "half"} or (relative and relative.unit != "year"):
        return None
    length = MONTHS_IN[unit]
    year = present.today.year + relative.shift if relative else year
    if not (1 <= nth <= 12 // length or (nth == -1 and year)):
        return None
    month = 13 - length if nth == -1 else (nth - 1) * length + 1
    return _place(present, Parts(year, month, length=length), is_weak=unit == "half" and year is None)


def _weekday(present: Present, weekday: Name, relative: Relative | None = None, length: int = 1) -> Interval | None:
    parts = Parts(weekday=weekday.number, length=length)
    if relative is None:
        return _place(present, parts, is_weak=weekday.is_doubtful)
    if relative.unit != "week":
        return None
    return locate(parts, whole("week", move(present, *relative)).first, is_forward=True)._replace(parts=None)


def _weekend(present: Present, shift: int | None = None) -> Interval | None:
    return _weekday(present, Name(5, shift is None), None if shift is None else Relative("week", shift), length=2)


def _shifted(present: Present, shift: int, month: Name | None = None, weekday: Name | None = None) -> Interval:
    """The words "last" and "next" leave out the current one; "this" is the one in the current week or year."""
    parts = Parts(month=month and month.number, weekday=weekday and weekday.number)
    today = Interval(present.today, present.today)
    if shift == 0:
        anchor = present.today if present.is_forward else whole("year" if month else "week", today).first
    else:
        current = whole("month" if month else "day", today)
        anchor = (current.last if shift > 0 else current.first) + timedelta(days=shift)
    return locate(parts, anchor, is_forward=shift >= 0)._replace(parts=None)


def _relative(_present: Present, unit: str, shift: int) -> Relative | None:
    return Relative(unit, shift) if unit == "week" or (unit in MONTHS_IN and unit != "half") else None


def _rolling(present: Present, unit: str, count: int = 1, *, step: int) -> Interval:
    ends = move(present, unit, 0), move(present, unit, count * step)
    return join(present, *ends[::step])


def _count(_present: Present, cardinal: Number) -> int | None:
    return int(cardinal.value) if cardinal.value == int(cardinal.value) else None


def _ago(present: Present, unit: str, count: int) -> Interval:
    """Two months ago is that whole month, but one day where a form needs one."""
    point = move(present, unit, -count)
    return point if present.is_forward else whole(unit, point)


def _offset(present: Present, unit: str, days: Interval, count: int = 1, *, step: int) -> Interval | None:
    """The day that lies some days, weeks or months from another."""
    if days.problem:
        return days
    if days.first != days.last or days.is_weak or unit in SECONDS_IN:
        return None
    return move(present._replace(now=datetime.combine(days.first, time())), unit, count * step)


def _run(present: Present, unit: str, days: Interval, count: int = 1, *, step: int) -> Interval | None:
    """All the days of "the two weeks before" a day, which is not one of them."""
    far, near = _offset(present, unit, days, count, step=step), _offset(present, "day", days, step=step)
    return far and near and join(present, *(near, far)[::step])


def _to_date(present: Present, unit: str = "year") -> Interval:
    return Interval(whole(unit, move(present, "day", 0)).first, present.today)


def _edge(days: Interval, unit: str, *, is_end: bool) -> Interval | None:
    """The first or the last day or week of an interval."""
    if days.problem:
        return days
    width = timedelta(days=6 * (unit == "week"))
    if unit not in {"day", "week"} or days.last - days.first <= width:
        return None
    return Interval(days.last - width, days.last) if is_end else Interval(days.first, days.first + width)


def _part(_present: Present, nth: int, unit: str, days: Interval) -> Interval | None:
    return _edge(days, unit, is_end=nth == -1) if abs(nth) == 1 else None


RULES: dict[str, tuple[str, object]] = {
    "count": ("count", _count),
    "ordinal": ("ordinal", same),
    "day": ("day", same),
    "relative": ("relative", _relative),
    "calendar": ("days", _calendar),
    "bare_year": ("days", _year),
    "named_year": ("days", lambda present, year: _year(present, year, is_weak=False)),
    "decade": ("days", _decade),
    "division": ("days", _division),
    "half": ("days", lambda present, **slots: _division(present, unit="half", **slots)),
    "weekday": ("days", _weekday),
    "weekend": ("days", _weekend),
    "shifted": ("days", _shifted),
    "whole": ("days", lambda present, relative: whole(relative.unit, move(present, *relative))),
    "past": ("days", lambda present, **slots: _rolling(present, step=-1, **slots)),
    "coming": ("days", lambda present, **slots: _rolling(present, step=1, **slots)),
    "ago": ("days", _ago),
    "ahead": ("days", move),
    "to_date": ("days", _to_date),
    "earlier": ("days", partial(_offset, step=-1)),
    "later": ("days", partial(_offset, step=1)),
    "run_before": ("days", partial(_run, step=-1)),
    "run_after": ("days", partial(_run, step=1)),
    "age": ("age", lambda present, unit, count: move(present, unit, -count)._replace(is_age=unit == "year")),
    "ago_point": ("ago_point", lambda _present, age: age._replace(is_age=False)),
    "current": ("current", lambda present, unit: whole(unit, move(present, "day", 0))),
    "part": ("period", _part),
    "start": ("period", lambda _present, days: _edge(days, "day", is_end=False)),
    "end": ("period", lambda _present, days: _edge(days, "day", is_end=True)),
    "named_point": ("point", same),
    "next_bound": ("next_bound", True),
    "now": ("point", lambda present: Interval(present.today, present.today)),
}
