"""Gives a value the type of the field that it is compared with."""

import re
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from intents.query.schema import Field, Kind
from intents.query.tree import Scalar
from realms.text.translations import localize

_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_LONGEST_TEXT = 1000
_MOST_DIGITS = 40
# The first and last years are left out, since a day's end in another time zone must still be a date.
_YEARS = range(2, 9999)


def typed(value: object, kind: Kind, column: Any) -> Scalar:
    """Raises ValueError if it cannot be. For a choice or a key, the model's field `column` knows the type."""
    if value is None:
        raise ValueError
    match kind:
        case Kind.NUMBER:
            return _number(value)
        case Kind.BOOLEAN if value in (True, False):
            return bool(value)
        case Kind.DATE | Kind.DATETIME:
            return _moment(value, has_time=kind is Kind.DATETIME)
        case Kind.TEXT | Kind.FILTER:
            return _text(value)
        case Kind.CHOICE | Kind.RELATION:
            return _stored(value, column)
    raise ValueError


def scalar(stored: object) -> Scalar:
    """A column's value as a query can hold it."""
    if isinstance(stored, models.Choices):
        return scalar(stored.value)
    if isinstance(stored, float):
        return Decimal(repr(stored))
    return stored if isinstance(stored, int | Decimal | date) else str(stored)


def choice_labels(field: Field | None) -> dict[str, str]:
    """By the stored value, as text."""
    choices = field.choices.values if field and field.choices else ()
    return {str(known.value): localize(known.description) for known in choices}


def to_json(value: object) -> Any:
    """A decimal is a number where a client's float holds it exactly, and otherwise text."""
    if value is None or isinstance(value, bool):
        return value
    plain = scalar(value)
    if isinstance(plain, date):
        return plain.isoformat()
    if not isinstance(plain, Decimal):
        return plain
    if not plain.is_finite() or Decimal(repr(float(plain))) != plain:
        return f"{plain:f}"
    return int(plain) if plain == plain.to_integral_value() else float(plain)


def is_storable(text: str) -> bool:
    return len(text) <= _LONGEST_TEXT and not _UNSTORABLE.search(text)


def _number(value: object) -> int | Decimal:
    try:
        number = Decimal(str(value))
    except ArithmeticError:
        raise ValueError from None
    if not number.is_finite() or max(abs(number.adjusted()), len(number.as_tuple().digits)) > _MOST_DIGITS:
        raise ValueError
    return int(number) if number == number.to_integral_value() else number


def _moment(value: object, *, has_time: bool) -> date:
    if isinstance(value, str):
        value = date.fromisoformat(value) if len(value) <= len("2000-01-01") else datetime.fromisoformat(value)
    if not isinstance(value, date) or value.year not in _YEARS:
        raise ValueError
    return value.date() if isinstance(value, datetime) and not has_time else value


def _text(value: object) -> str:
    text = str(value)
    if not is_storable(text):
        raise ValueError
    return text


def _stored(value: object, column: Any) -> Scalar:
    if isinstance(column, models.IntegerField) and not isinstance(value := _number(value), int):
        raise ValueError
    try:
        stored = column.to_python(_text(value) if isinstance(value, str) else value)
    except (ValidationError, TypeError, ArithmeticError):
        raise ValueError from None
    if stored is None:
        raise ValueError
    return scalar(stored)
