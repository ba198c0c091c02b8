"""Units of measure: their names, the one that a field declares, and conversion between them."""

import re
from decimal import Decimal
from functools import cache

from babel.numbers import get_currency_name, get_currency_symbol

from intents.language.grammar import IGNORED, Grammar, Reader, same
from intents.language.languages import Language
from intents.language.subtokens import Subtokens
from realms.text.tokens import Sentence

MONEY = "money"

_DAY = 86_400
_SIZES: dict[str, dict[str, int | str]] = {
    "time": {
        "millisecond": "0.001",
        "second": 1,
        "minute": 60,
        "hour": 3600,
        "day": _DAY,
        "week": 7 * _DAY,
        "month": 30 * _DAY,
        "year": 365 * _DAY,
    },
    "size": {
        "byte": 1,
        "kilobyte": 10**3,
        "megabyte": 10**6,
        "gigabyte": 10**9,
        "terabyte": 10**12,
        "kibibyte": 2**10,
        "mebibyte": 2**20,
        "gibibyte": 2**30,
    },
    "money": {MONEY: 1, "cent": "0.01"},
    "weight": {
        "milligram": "0.001",
        "gram": 1,
        "kilogram": 1000,
        "tonne": 10**6,
        "ounce": "28.349523125",
        "pound": "453.59237",
    },
    "distance": {
        "millimeter": "0.001",
        "centimeter": "0.01",
        "meter": 1,
        "kilometer": 1000,
        "inch": "0.0254",
        "foot": "0.3048",
        "mile": "1609.344",
    },
    "area": {"square meter": 1, "square foot": "0.09290304"},
    "percent": {"percent": 1},
}
_DIMENSIONS = {unit: dimension for dimension, sizes in _SIZES.items() for unit in sizes}
_MONTHS: dict[str, int | str] = {"month": 1, "year": 12}
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_LONGEST_NAME = 4  # words; anything longer is prose


def dimension_of(unit: str | None) -> str | None:
    return _DIMENSIONS.get(unit or "")


def convert(value: Decimal, unit: str, to: str) -> Decimal | None:
    """None between dimensions. A month is 30 days and a year 365, or 12 months; a kilobyte is 1,000 bytes."""
    dimension = dimension_of(unit)
    if dimension is None or dimension != dimension_of(to):
        return None
    sizes = _MONTHS if unit in _MONTHS and to in _MONTHS else _SIZES[dimension]
    return tidy(value * Decimal(sizes[unit]) / Decimal(sizes[to]))


def tidy(value: Decimal) -> Decimal:
    """The same value with neither an exponent nor trailing zeros."""
    return Decimal(f"{value.normalize():f}")


def unit_in(text: str, language: Language) -> str | None:
    """The unit that a field's name, label or help text declares, if it declares exactly one."""
    text = _HUMP.sub(" ", text).replace("_", " ")
    # Brackets are the notation of patterns, so the language files write them as "<" and ">".
    sentence = Sentence(text.translate(str.maketrans("([)]", "<<>>")))
    declared = {unit for _, unit in Reader(_grammar(language), Subtokens(sentence)).scan("declared")}
    if not declared and 0 < len(positions := sentence.word_positions) <= _LONGEST_NAME:
        declared = {
            unit
            for span, unit in Reader(_grammar(language), Subtokens(sentence)).scan("named")
            if (span.start <= positions[0] or span.end > positions[-1])
            and not (span.start and sentence.folded[span.start - 1][0].isdecimal())
        }
    return declared.pop() if len(declared) == 1 else None


def add_units(grammar: Grammar, language: Language) -> None:
    """Adds the slots `unit` and, for what may stand before a number, `currency`."""
    for code in language.units.currencies:
        symbols = f"{code} | {get_currency_symbol(code, language.locale)} | {get_currency_symbol(code, 'en')}"
        names = (get_currency_name(code, count, language.locale) for count in (1, 2))
        grammar.add("currency", symbols, MONEY)
        grammar.add("unit", " | ".join([symbols, *names]), MONEY)
    grammar.add_table("unit", language.units.names)


@cache
def _grammar(language: Language) -> Grammar:
    grammar = Grammar()
    add_units(grammar, language)
    grammar.add("declared", language.units.declared, same)
    grammar.add("named", "{unit}", same)
    grammar.add("named", f"{language.units.doubtful} | {language.units.rates}", IGNORED)
    return grammar
