"""Values of a stored query that depend on the day or on the user.

`$me` is the user's own row. `$month-1m+14d` is the first day of this month, less a month, plus 14 days.
"""

import re
from calendar import monthrange
from collections.abc import Mapping
from datetime import date, timedelta

ME = "$me"

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_DAY = re.compile(r"\$(day|week|month|quarter|year)(?:([+-]\d{1,4})m)?(?:([+-]\d{1,5})d)?")


def day_on(value: object, today: date) -> date | None:
    """The day that a value stands for, if it is a relative one."""
    if not (isinstance(value, str) and (found := _DAY.fullmatch(value))):
        return None
    unit, months, days = found[1], int(found[2] or 0), int(found[3] or 0)
    start = today - timedelta(days=today.weekday() if unit == "week" else 0)
    if unit in _MONTHS:
        start = date(today.year, today.month - (today.month - 1) % _MONTHS[unit], 1)
    year, month = divmod(_month_number(start) + months, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1])) + timedelta(days=days)


def relative_day(meant: Mapping[date, date]) -> str | None:
    """The relative value that gives each of these days on the day that is its key, if there is one."""
    today, day = next(iter(meant.items()))
    for unit in ("day", "week", *_MONTHS):
        apart = _month_number(day) - _month_number(day_on(f"${unit}", today) or today)
        for months in (0, apart, apart + 1, apart - 1):
            start = f"${unit}{months:+}m" if months else f"${unit}"
            days = (day - (day_on(start, today) or today)).days
            value = f"{start}{days:+}d" if days else start
            if all(day_on(value, other) == then for other, then in meant.items()):
                return value
    return None


def _month_number(day: date) -> int:
    return day.year * 12 + day.month - 1
