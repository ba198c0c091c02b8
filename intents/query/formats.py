"""Writes a value as the admin would print it, in the active language."""

from collections.abc import Sequence
from datetime import date, datetime, time, tzinfo
from decimal import Decimal

from django.utils import formats
from django.utils.translation import gettext as _

from intents.query.tree import DateUnit


def local(value: object, time_zone: tzinfo) -> object:
    return value.astimezone(time_zone) if isinstance(value, datetime) and value.tzinfo else value


def written(value: object, *, is_amount: bool = False) -> str:
    """Only an amount has its thousands set apart, since another number may be a year or a code."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, datetime):
        return formats.date_format(value, "DATETIME_FORMAT")
    if isinstance(value, int | float | Decimal):
        return formats.number_format(value, force_grouping=is_amount)
    return str(formats.localize(value) if isinstance(value, date | time) else value)


def period(first_day: date, unit: DateUnit) -> str:
    match unit:
        case DateUnit.YEAR:
            return str(first_day.year)
        case DateUnit.QUARTER:
            return _("Q%(quarter)d %(year)d") % {"quarter": (first_day.month + 2) // 3, "year": first_day.year}
        case DateUnit.MONTH:
            return formats.date_format(first_day, "YEAR_MONTH_FORMAT")
        case DateUnit.WEEK:
            return _("Week of %(day)s") % {"day": written(first_day)}
    return written(first_day)


def listed(texts: Sequence[str], *, is_choice: bool = False) -> str:
    """As "a, b and c", or "a, b or c"."""
    if len(texts) < 2:
        return "".join(texts)
    pattern = _("%(others)s or %(last)s") if is_choice else _("%(others)s and %(last)s")
    return pattern % {"others": ", ".join(texts[:-1]), "last": texts[-1]}
