"""Finds periods: days and intervals of days, with the bounds and ranges made of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cache, partial

from intents.enums import Operator
from intents.language import dates
from intents.language.calendar import Interval, Parts, Present, join, locate, move
from intents.language.grammar import IGNORED, Grammar, Reader, same
from intents.language.languages import Language
from intents.language.numbers import add_cardinals, integer
from intents.language.spelling import calendar_names, speller
from intents.language.subtokens import Subtokens
from intents.language.times import add_hours, add_times, during, timed
from realms.text.tokens import Sentence, Span

_TWO_WAYS = re.compile(r"(?<![0-9])([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.]([0-9]{4}))?(?![0-9])")
_UNPLACED = Span(0, 0)
_SHORTEST_SURE = 8  # a shorter word that is one letter off may well be another word


@dataclass(frozen=True, slots=True)
class Period:
    span: Span
    operator: Operator
    values: tuple[date | datetime, ...]
    is_weak: bool = False
    """Whether the words may well be a name or a number."""
    problem: str | None = None
    is_age: bool = False
    """It counts years back from today. Said of a birth, its amount goes to `ages.births` instead."""


def find_periods(sentence: Sentence, language: Language, now: datetime, *, future: bool = False) -> list[Period]:
    """A date that lacks its year, month or week is the latest such date or, with `future`, the next."""
    reader = Reader(_grammar(language), Subtokens(sentence, _speller(language)), Present(now, future))
    return [
        replace(period, span=span, is_weak=period.is_weak or _may_be_name(sentence, span, language))
        for span, period in reader.scan("condition", prefer=_is_one_day)
    ]


def either_way(text: str, this_year: int) -> list[date]:
    """The two days that "03/04/2025" can be, for the user to choose from."""
    if len(found := _TWO_WAYS.findall(text)) != 1:
        return []
    one, other, year = (int(part or this_year) for part in found[0])
    is_valid = 0 < min(one, other) < max(one, other) <= 12 and year >= 1000
    is_alone = not any(char.isdigit() for char in _TWO_WAYS.sub("", text))
    return [date(year, other, one), date(year, one, other)] if is_valid and is_alone else []


def find_times(sentence: Sentence, language: Language) -> list[Span]:
    """Times of day, whether or not a day stands beside them."""
    return [span for span, _ in Reader(_grammar(language), Subtokens(sentence)).scan("time")]


def _is_one_day(period: Period) -> bool:
    """A day's own name comes before a bound of the same words, as with "antes de ayer"."""
    return period.operator is Operator.EQUALS


def _may_be_name(sentence: Sentence, span: Span, language: Language) -> bool:
    """True of "after May Smith", and of a lone short word that was taken for a typo."""
    last = sentence.folded[span.end - 1]
    meant = _speller(language)(last)
    if meant != last and len(span.positions) == 1:
        return len(meant) < _SHORTEST_SURE
    following = sentence.tokens[span.end].text if span.end < len(sentence) else ""
    return last in language.periods.doubtful and len(following) > 1 and following.istitle()


def _plain(_present: Present, period: Interval) -> Period:
    if period.problem:
        return Period(_UNPLACED, Operator.EQUALS, (), period.is_weak, period.problem)
    if period.first == period.last:
        return Period(_UNPLACED, Operator.EQUALS, (period.first,), period.is_weak)
    return Period(_UNPLACED, Operator.BETWEEN, (period.first, period.last), period.is_weak)


def _bound(operator: Operator, _present: Present, point: Interval, *, is_loose: bool = False) -> Period:
    """Words such as "since" settle that a date follows. Loose ones, such as "up to", do not."""
    value = point.last if operator in {Operator.GREATER, Operator.LESS_OR_EQUAL} else point.first
    values = () if point.problem else (value,)
    return Period(_UNPLACED, operator, values, is_loose and point.is_weak, point.problem, point.is_age)


def _deadline(present: Present, point: Interval) -> Period | None:
    return None if point.is_weak else _bound(Operator.LESS_OR_EQUAL, present, point)


def _range(present: Present, start: Interval | int, end: Interval | int) -> Period | None:
    """Either end may be a bare day of the month, if the other is a day with its month."""
    opening, closing = (
        locate(Parts(day=one), present.today, is_forward=present.is_forward) if isinstance(one, int) else one
        for one in (start, end)
    )
    said = [one.parts or Parts() for one in (opening, closing)]
    if (isinstance(start, int) or isinstance(end, int)) and not any(parts.month and parts.day for parts in said):
        return None
    is_numeric = all(parts.length == 12 or not (parts.month or parts.weekday is not None) for parts in said)
    is_weak = opening.is_weak and closing.is_weak and is_numeric
    return _plain(present, join(present, opening, closing)._replace(is_weak=is_weak))


def _day_range(present: Present, month: dates.Name, start: int, end: int, year: int) -> Period | None:
    return _range(present, locate(Parts(year, month.number, start), present.today, is_forward=False), end)


@cache
def _speller(language: Language) -> Callable[[str], str]:
    return speller(language, _grammar(language).vocabulary)


@cache
def _grammar(language: Language) -> Grammar:
    periods, grammar = language.periods, Grammar()
    add_cardinals(grammar, language)
    add_times(grammar, language)
    add_hours(grammar, language)
    grammar.add_terminal("numeric", dates.read_numeric)
    grammar.add_terminal("pause", lambda _subtokens, at: [(at, True)], {"", *periods.pauses})
    grammar.add_terminal("quote", lambda _subtokens, at: [(at + 1, True)], "\"'")
    grammar.add_terminal("digits", integer(0, 99))
    grammar.add_terminal("day_digits", integer(0, 39))  # a near miss is a date that does not exist
    grammar.add_terminal("year", integer(0, 9999, lengths=range(4, 5)))
    for slot, names in calendar_names(language).items():
        for name, number, is_short in names:
            meaning = dates.Name(number, is_short or name in periods.doubtful)
            grammar.add(slot, f"{name} [.]" if is_short else name, meaning)
    for word, value in language.numbers.words.items():
        if 1 < value <= 31:
            grammar.add("day_word", word, value)
    for offset, pattern in periods.days.items():
        grammar.add("days", pattern, partial(move, unit="day", count=offset))
    grammar.add_table("unit", periods.units)
    grammar.add_table("count", periods.counts)
    grammar.add_table("shift", periods.shifts)
    grammar.add_table("decade", periods.decades)
    grammar.add_table("nth", periods.ordinals)
    grammar.add_table("nth_day", {number: pattern for number, pattern in periods.ordinals.items() if number > 0})
    grammar.add("nth", "{ordinal}", same)
    grammar.add("days", "{numeric}", dates.numeric_date)
    grammar.add("period", "{days} | {part_of_day}", same)
    grammar.add("point", "{ago_point} | {period} | {_:quote} {period} {_:quote}", same)
    grammar.add("limit", "{point} | {day_digits}", same)
    grammar.add("condition", "{period}", _plain)
    grammar.add("condition", periods.ignored, IGNORED)
    for operator, pattern in periods.bounds.items():
        grammar.add("condition", pattern, partial(_bound, operator))
    for operator, pattern in periods.loose_bounds.items():
        grammar.add("condition", pattern, partial(_bound, operator, is_loose=True))
    conditions = {"range": _range, "day_range": _day_range, "deadline": _deadline}
    rules = {name: ("condition", meaning) for name, meaning in conditions.items()}
    hours = {"part_of_day": ("part_of_day", during), "timed": ("period", timed)}
    grammar.add_rules(periods.rules, {**dates.RULES, **rules, **hours})
    return grammar
