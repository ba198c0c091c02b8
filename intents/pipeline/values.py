"""Turns the words for one parameter into the values that they can mean."""

from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _

from intents.enums import DataType, Operator, ParameterType
from intents.language.amounts import Amount, find_amounts
from intents.language.cues import polarity
from intents.language.periods import find_periods
from intents.language.units import convert, tidy
from intents.metadata.specs import ParameterSpec
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.slots import Slot
from intents.query.formats import written
from realms.lookup.search import map_description
from realms.mappers import Match
from realms.text.tokens import Sentence, clean


def map_words(inquiry: Inquiry, slot: Slot, text: str) -> tuple[Match, ...]:
    parameter, sentence = slot.parameter, Sentence(text)
    if not sentence.tokens:
        return ()
    if slot.takes_text:
        return (Match(sentence.text, sentence.text),)
    if slot.table:
        return map_description(slot.table, text)
    if slot.domain and parameter.parameter_type is ParameterType.ORDERED_BY:
        columns = slot.domain.map_description(text.removeprefix("-"))
        return tuple(map(descending, columns)) if text.startswith("-") else columns
    if slot.domain and parameter.parameter_type is not ParameterType.ROWS_PER_PAGE:
        return slot.domain.map_description(clean(text))
    value = _scalar(inquiry, parameter, sentence)
    return () if value is None else (scalar(value),)


def descending(column: Match) -> Match:
    return Match(f"-{column.value}", _("%(column)s, descending") % {"column": column.description})


def scalar(value: Any) -> Match:
    """A number, a date or a boolean, with the way that it is shown."""
    return Match(value, written(value))


def numbers_for(parameter: ParameterSpec, amount: Amount) -> tuple[Decimal | int, ...] | None:
    """An amount's values in the parameter's unit and type, or None if they cannot be."""
    numbers: list[Decimal | int] = []
    for value in amount.values:
        number = convert(value, amount.unit, parameter.unit) if amount.unit and parameter.unit else value
        if number is None:
            return None
        if parameter.data_type is not DataType.INTEGER:
            numbers.append(tidy(round(number, 6)))
        elif number == int(number):
            numbers.append(int(number))
        elif amount.operator in (Operator.EQUALS, Operator.NOT_EQUALS):
            return None
        else:
            # Among whole numbers, "over 2.5" is "over 2" and "at least 2.5" is "at least 3".
            is_lower_end = amount.operator is Operator.BETWEEN and not numbers
            rounds_up = is_lower_end or amount.operator in (Operator.LESS, Operator.GREATER_OR_EQUAL)
            numbers.append(int(number.to_integral_value("ROUND_CEILING" if rounds_up else "ROUND_FLOOR")))
    return tuple(numbers)


def moment_for(parameter: ParameterSpec, value: date) -> date:
    """A day stays a day in a filter, where it covers all its hours."""
    if parameter.data_type is DataType.DATE:
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, datetime) or parameter.parameter_type is ParameterType.FILTER:
        return value
    return datetime.combine(value, time())


def _scalar(inquiry: Inquiry, parameter: ParameterSpec, sentence: Sentence) -> Any:
    language = inquiry.language
    if parameter.data_type is DataType.BOOLEAN:
        return polarity(sentence, language)
    if parameter.data_type in (DataType.DATE, DataType.DATETIME):
        is_forward = parameter.parameter_type is not ParameterType.FILTER
        periods = find_periods(sentence, language, inquiry.context.local_now, future=is_forward)
        is_one_day = len(periods) == 1 and periods[0].operator is Operator.EQUALS and periods[0].values
        return moment_for(parameter, periods[0].values[0]) if is_one_day else None
    amounts = find_amounts(sentence, language)
    if len(amounts) != 1 or amounts[0].operator is not Operator.EQUALS:
        return None
    return next(iter(numbers_for(parameter, amounts[0]) or ()), None)
