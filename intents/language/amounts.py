"""Finds amounts: numbers with their units and the comparisons around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.language.grammar import IGNORED, Grammar, Reader, Reading, same
from intents.language.languages import Language
from intents.language.numbers import Number, add_cardinals
from intents.language.subtokens import Subtokens
from intents.language.units import MONEY, add_units, convert, dimension_of, tidy
from realms.text.tokens import Sentence, Span

MAX_DIGITS = 18

_DURATION = re.compile(r"(?:(\d{1,3}):(?=\d\d:))?(\d{1,3}):([0-5]\d)")
_INCLUSIVE = {Operator.GREATER: Operator.GREATER_OR_EQUAL, Operator.LESS: Operator.LESS_OR_EQUAL}
_OPPOSITE = {
    Operator.GREATER: Operator.LESS_OR_EQUAL,
    Operator.GREATER_OR_EQUAL: Operator.LESS,
    Operator.LESS: Operator.GREATER_OR_EQUAL,
    Operator.LESS_OR_EQUAL: Operator.GREATER,
    Operator.EQUALS: Operator.NOT_EQUALS,
    Operator.NOT_EQUALS: Operator.EQUALS,
}


@dataclass(frozen=True, slots=True)
class Amount:
    span: Span
    operator: Operator
    values: tuple[Decimal, ...]
    unit: str | None = None
    dimension: str | None = None
    is_key: bool = False
    is_spelled: bool = False
    problem: str | None = None
    is_count: bool = False
    """It says how many times, as "twice" does."""


class _Quantity(NamedTuple):
    number: Number
    unit: str | None = None


class _Comparison(NamedTuple):
    operator: Operator
    dimension: str | None = None


_TIMES = "times"
_UNPLACED = Span(0, 0)
_EXACTLY = _Comparison(Operator.EQUALS)
_ONE = Number(Decimal(1), is_spelled=True)


def find_amounts(sentence: Sentence, language: Language) -> list[Amount]:
    reader = Reader(_grammar(language), Subtokens(sentence))
    return [_finish(amount, span) for span, amount in reader.scan("amount", prefer=_agrees)]


def _agrees(amount: Amount) -> bool:
    """Tells the pounds of "heavier than" from those of "cheaper than"."""
    return amount.dimension in {None, dimension_of(amount.unit)}


def _finish(amount: Amount, span: Span) -> Amount:
    amount = replace(amount, span=span, dimension=dimension_of(amount.unit) or amount.dimension)
    if any(sum(map(str.isdecimal, f"{value:f}")) > MAX_DIGITS for value in amount.values):
        return replace(
            amount, values=(), problem=_("The number has more than %(limit)d digits.") % {"limit": MAX_DIGITS}
        )
    if amount.unit == _TIMES:
        return replace(amount, unit=None, is_count=True)
    if amount.unit == "cent":
        return replace(amount, unit=MONEY, values=tuple(value / 100 for value in amount.values))
    return amount


def _with_value(number: Number, value: Decimal) -> Number:
    return number._replace(value=tidy(value))


def _fractional(fraction: float, cardinal: Number | None = None, scale: int = 1) -> Number:
    number = cardinal or Number(Decimal(0), is_spelled=True)
    return _with_value(number, (number.value + Decimal(str(fraction)) * number.scale) * scale)


def _decimal(cardinal: Number, decimals: Number) -> Number | None:
    if cardinal.value != int(cardinal.value) or decimals.value >= 100:
        return None
    return _with_value(cardinal, cardinal.value + decimals.value / (10 if decimals.value < 10 else 100))


def _spoken_decimal(cardinal: Number, decimals: Number) -> Number | None:
    """A word that also means "with" is a decimal mark only between numbers in words."""
    return _decimal(cardinal, decimals) if cardinal.is_spelled and decimals.is_spelled else None


def _measure(
    number: Number = _ONE,
    unit: str | None = None,
    currency: str | None = None,
    money_scale: int = 1,
    fraction: float = 0,
) -> _Quantity:
    if fraction or money_scale > 1:
        number = _with_value(number, (number.value + Decimal(str(fraction))) * money_scale)
    return _Quantity(number._replace(scale=number.scale * money_scale), currency or unit)


def _negative(measure: _Quantity | None = None, number: Number = _ONE, currency: str | None = None) -> _Quantity:
    number, unit = measure or (number, currency)
    return _Quantity(number._replace(value=-number.value), unit)


def _compound(large: _Quantity, small: _Quantity) -> _Quantity | None:
    """Adds up "1 hour 30 minutes"."""
    ratio = convert(Decimal(1), large.unit or "", small.unit or "")
    if ratio is None or ratio <= max(small.number.value, Decimal(1)):
        return None
    return _Quantity(_with_value(large.number, large.number.value * ratio + small.number.value), small.unit)


def _compared(
    quantity: _Quantity,
    comparison: _Comparison = _EXACTLY,
    negation: bool = False,
    unit: str | None = None,
) -> Amount | None:
    if unit and quantity.unit:
        return None
    operator = _OPPOSITE[comparison.operator] if negation else comparison.operator
    number, unit = quantity.number, quantity.unit or unit
    return Amount(_UNPLACED, operator, (number.value,), unit, comparison.dimension, is_spelled=number.is_spelled)


def _inclusive(comparative: _Comparison) -> _Comparison:
    return comparative._replace(operator=_INCLUSIVE[comparative.operator])


def _range(low: _Quantity, high: _Quantity) -> Amount | None:
    first, last, unit = low.number.value, high.number.value, high.unit or low.unit
    if low.number.scale == 1 and first * high.number.scale < last:
        first *= high.number.scale
    if low.unit and high.unit and low.unit != high.unit:
        ratio = convert(Decimal(1), low.unit, high.unit)
        if ratio is None:
            return None
        if ratio > 1:
            first = tidy(first * ratio)
        else:
            last, unit = convert(last, high.unit, low.unit) or Decimal(0), low.unit
    is_spelled = low.number.is_spelled and high.number.is_spelled
    return Amount(_UNPLACED, Operator.BETWEEN, tuple(sorted((first, last))), unit, is_spelled=is_spelled)


def _rising_range(low: _Quantity, high: _Quantity) -> Amount | None:
    """With no word to announce a range, "9-5" and "9 to 5" are something else."""
    return _range(low, high) if low.number.value < high.number.value or low.unit or high.unit else None


def _vague(quantity: _Quantity) -> Amount:
    problem = _("It is not clear how near to that number is meant. Give a range, or a limit.")
    return Amount(_UNPLACED, Operator.BETWEEN, (), quantity.unit, problem=problem)


def _key(cardinal: Number) -> Amount:
    return Amount(_UNPLACED, Operator.EQUALS, (cardinal.value,), is_key=True, is_spelled=cardinal.is_spelled)


def _duration(subtokens: Subtokens, at: int) -> Iterator[Reading]:
    if found := _DURATION.fullmatch(subtokens.texts[at]):
        hours, minutes, seconds = map(int, found.groups("0"))
        yield at + 1, _Quantity(Number(Decimal(hours * 3600 + minutes * 60 + seconds)), "second")


def _minus(subtokens: Subtokens, at: int) -> Iterator[Reading]:
    """A dash is a sign when it touches its number and not the word before."""
    if subtokens.is_glued(at + 1) and not (subtokens.is_glued(at) and subtokens.texts[at - 1][-1].isalnum()):
        yield at + 1, True


_RULES = {
    "fractional": ("number", _fractional),
    "decimal": ("number", _decimal),
    "spoken_decimal": ("number", _spoken_decimal),
    "repeated": ("measure", lambda number: _Quantity(number, _TIMES)),
    "measure": ("measure", _measure),
    "portion": ("measure", lambda fraction, unit: _Quantity(_fractional(fraction), unit)),
    "negative": ("quantity", _negative),
    "compound": ("quantity", _compound),
    "comparative": ("comparison", same),
    "inclusive_comparative": ("comparison", _inclusive),
    "comparative_limit": ("limit", _inclusive),
    "next_comparison": ("next_comparison", True),
    "compared": ("amount", _compared),
    "range": ("amount", _range),
    "bare_range": ("amount", _rising_range),
    "vague": ("amount", _vague),
    "vague_measure": ("amount", lambda quantity: _vague(quantity) if quantity.unit else None),
    "key": ("amount", _key),
}


@cache
def _grammar(language: Language) -> Grammar:
    amounts, grammar = language.amounts, Grammar()
    add_cardinals(grammar, language)
    add_units(grammar, language)
    grammar.add_terminal("duration", _duration)
    grammar.add_terminal("dash", _minus, "-")
    grammar.add_table("fraction", amounts.fractions)
    grammar.add_table("money_scale", amounts.money_scales)
    for count, pattern in amounts.repeats.items():
        grammar.add("measure", pattern, _Quantity(Number(Decimal(count), is_spelled=True), _TIMES))
    grammar.add("negation", amounts.negation, True)
    for word, scale in language.numbers.scales.items():
        grammar.add("scale", word, scale)
    for slot, table in (("comparison", amounts.comparisons), ("limit", amounts.limits)):
        grammar.add_table(slot, {_Comparison(operator): pattern for operator, pattern in table.items()})
    for dimension, table in amounts.comparatives.items():
        for operator, pattern in table.items():
            grammar.add("comparative", pattern, _Comparison(operator, None if dimension == "any" else dimension))
    grammar.add("number", "{cardinal}", same)
    grammar.add("quantity", "{measure}", same)
    grammar.add("operand", "{quantity} | {duration}", same)
    grammar.add("amount", "{quantity}", _compared)
    grammar.add("amount", amounts.ignored, IGNORED)
    grammar.add_rules(amounts.rules, _RULES)
    return grammar
