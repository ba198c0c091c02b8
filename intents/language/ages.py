"""Turns a comparison of ages into one of dates of birth."""

from calendar import monthrange
from datetime import date, timedelta

from intents.enums import Operator
from intents.language.amounts import Amount

OLDEST = 130


def births(amount: Amount, today: date) -> tuple[Operator, tuple[date, ...]] | None:
    """None if the amount can be no age. Ages are whole years, so "older than 21" starts at the 22nd birthday."""
    if amount.is_key or amount.is_count or amount.unit not in (None, "year") or amount.dimension not in (None, "time"):
        return None
    if not amount.values or not all(0 <= value < OLDEST and value == int(value) for value in amount.values):
        return None

    def turning(years: int) -> date:
        year = today.year - years
        return date(year, today.month, min(today.day, monthrange(year, today.month)[1]))

    low, high = int(amount.values[0]), int(amount.values[-1])
    match amount.operator:
        case Operator.GREATER | Operator.GREATER_OR_EQUAL:
            return Operator.LESS_OR_EQUAL, (turning(low + (amount.operator is Operator.GREATER)),)
        case Operator.LESS | Operator.LESS_OR_EQUAL:
            return Operator.GREATER, (turning(high + (amount.operator is Operator.LESS_OR_EQUAL)),)
        case Operator.EQUALS | Operator.BETWEEN:
            return Operator.BETWEEN, (turning(high + 1) + timedelta(days=1), turning(low))
    return None
