"""Reads a number written in digits, in words or in both."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from babel.numbers import get_decimal_symbol

from intents.language.grammar import Grammar, Reading, Terminal
from intents.language.languages import Language
from intents.language.subtokens import DIGITS, Subtokens

_LONGEST = 24  # subtokens in one number
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}")
_PLAIN = re.compile(r"(\d+)(?:[.,](\d+))?")
_MIXED = re.compile(r"([1-9]\d{0,2}([.,])(?:\d{2,3}\2)*\d{3})(?!\2)[.,](\d+)")


class Number(NamedTuple):
    value: Decimal
    is_spelled: bool = False
    scale: int = 1
    """The multiplier that it ends with, which the lower end of "5 to 9 thousand" borrows."""


def parse_digits(text: str, decimal_mark: str) -> Decimal | None:
    """Only a form such as "1,200" needs the language's decimal mark: any other has one reading or none."""
    if _GROUPED.fullmatch(text) and text.count(decimal_mark) != 1:
        return Decimal(re.sub("[.,]", "", text))
    if _PLAIN.fullmatch(text):
        return Decimal(text.replace(",", "."))
    if mixed := _MIXED.fullmatch(text):
        return Decimal(f"{mixed[1].replace(mixed[2], '')}.{mixed[3]}")
    return None


def integer(low: int, high: int, *, lengths: range = range(1, 3)) -> Terminal:
    """A terminal for plain digits within bounds."""

    def read(subtokens: Subtokens, at: int) -> Iterator[Reading]:
        text = subtokens.texts[at]
        if text.isdecimal() and len(text) in lengths and low <= int(text) <= high:
            yield at + 1, int(text)

    return read


def add_cardinals(grammar: Grammar, language: Language) -> None:
    """Adds the slot `cardinal`."""
    numbers = language.numbers
    openers = {DIGITS, ".", *numbers.words, *numbers.scales, *numbers.articles}
    grammar.add_terminal("cardinal", _Cardinals(language).read, openers)


class _Cardinals:
    """Yields the shorter readings too: "one hundred and two" may be the start of "one hundred and two hundred"."""

    def __init__(self, language: Language) -> None:
        self.numbers = language.numbers
        self.decimal_mark = get_decimal_symbol(language.locale)

    def read(self, subtokens: Subtokens, at: int) -> Iterator[Reading]:
        text = subtokens.texts[at]
        if text in self.numbers.articles:
            if subtokens.texts[at + 1] in self.numbers.scales:
                yield from self._words(subtokens, at + 1, Decimal(1), is_spelled=True)
        elif text.isalpha():
            yield from self._words(subtokens, at, None, is_spelled=True)
        elif digits := self._digits(subtokens, at):
            end, value = digits
            yield end, Number(value)
            if scale := self.numbers.suffixes.get(subtokens.texts[end]):
                yield end + 1, Number(value * scale, scale=scale)
            elif subtokens.texts[end] in self.numbers.scales:
                yield from self._words(subtokens, end, value, is_spelled=False)

    def _digits(self, subtokens: Subtokens, at: int) -> tuple[int, Decimal] | None:
        text, end = subtokens.texts[at], at + 1
        if text == ".":
            is_fraction = subtokens.is_glued(end) and subtokens.texts[end].isdecimal()
            follows_word = subtokens.is_glued(at) and subtokens.texts[at - 1].isalnum()
            return (end + 1, Decimal(f"0.{subtokens.texts[end]}")) if is_fraction and not follows_word else None
        if text.isdecimal() and len(text) <= 3:
            while end - at < _LONGEST and text.isdecimal() and self._is_spaced_group(subtokens.texts[end]):
                text, end = text + subtokens.texts[end], end + 1
        value = parse_digits(text, self.decimal_mark)
        return None if value is None else (end, value)

    def _is_spaced_group(self, text: str) -> bool:
        # "12 500" is one number where the comma is the decimal mark, and "10 000" is one anywhere.
        return bool(re.fullmatch(r"\d{3}([.,]\d{1,2})?", text)) and (self.decimal_mark == "," or text[0] == "0")

    def _words(self, subtokens: Subtokens, start: int, group: Decimal | None, *, is_spelled: bool) -> Iterator[Reading]:
        total, room, largest = Decimal(0), 1000, 0
        joiners: frozenset[str] = frozenset()
        for at in range(start, min(start + _LONGEST, len(subtokens))):
            word = subtokens.texts[at]
            value, scale = self.numbers.words.get(word), self.numbers.scales.get(word, 1)
            if word in joiners and subtokens.texts[at + 1] in self.numbers.words:
                joiners = frozenset()
                continue
            if value is not None and value < room and (value or at == start):
                group = (group or Decimal(0)) + value
                room = 100 if value >= 100 else 10 if value >= 20 and value % 10 == 0 else 0
                joiners = self.numbers.after_tens if room == 10 else frozenset()
            elif 1 < scale < 1000 and (at == start or (group is not None and group < 100)):
                group = (Decimal(1) if group is None else group) * scale
                room, joiners = (100 if scale == 100 else 0), self.numbers.after_scales
            elif scale >= 1000 and scale != largest and (at == start or group is not None or scale > largest):
                count = Decimal(at == start) if group is None else group
                total = (total + count) * scale if scale > largest else total + count * scale
                group, room, largest, joiners = None, 1000, max(scale, largest), self.numbers.after_scales
            else:
                return
            yield at + 1, Number(total + (group or 0), is_spelled, scale)
