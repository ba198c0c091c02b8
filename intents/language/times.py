"""Reads times and parts of the day, and places them on a day."""

import re
from collections.abc import Iterator
from datetime import datetime, time, timedelta, timezone
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from intents.language.calendar import Interval, Present, day_of, move
from intents.language.grammar import Grammar, Reading, same
from intents.language.languages import Language
from intents.language.numbers import integer
from intents.language.subtokens import Subtokens

_CLOCK = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?")
_DOTTED = re.compile(r"(0?\d|1[0-2])\.([0-5]\d)")
_EARLIEST_HOUR = 7  # nobody means the small hours by "at 3"


class Time(NamedTuple):
    clock: time
    is_open: bool = False
    """Whether the words leave the half of the day unsaid."""

    def settle(self, earliest_hour: int) -> time:
        if self.is_open and 0 < self.clock.hour < min(earliest_hour, 12):
            return self.clock.replace(hour=self.clock.hour + 12)
        return self.clock


def add_times(grammar: Grammar, language: Language) -> None:
    """Adds the slots `time` and, for an hour that needs a day beside it, `loose_time`."""
    times = language.times
    grammar.add_terminal("clock", _clock)
    grammar.add_terminal("dotted_clock", _dotted_clock)
    grammar.add_terminal("hour_digits", integer(0, 23))
    grammar.add("hour", "{hour_digits}", same)
    for word, value in language.numbers.words.items():
        if 1 <= value <= 12:
            grammar.add("hour", word, value)
    grammar.add_table("time", {Time(time(hour)): pattern for hour, pattern in times.named.items()})
    grammar.add_table("meridiem", times.meridiems)
    grammar.add_table("minutes", times.minutes)
    grammar.add_rules(times.rules, {"time": ("time", _time), "loose_time": ("loose_time", _time)})
    grammar.add("offset", "z", timedelta(0))
    grammar.add("offset", "+ {clock}", lambda *_, clock: timedelta(hours=clock.clock.hour, minutes=clock.clock.minute))
    grammar.add("offset", "- {clock}", lambda *_, clock: -timedelta(hours=clock.clock.hour, minutes=clock.clock.minute))
    grammar.add("iso_time", "{clock} [{offset}]", _iso_time)


def add_hours(grammar: Grammar, language: Language) -> None:
    """Adds the slot `hours`, for a part of the day, and the nights that have names of their own."""
    parts = language.times.parts
    hours = [range(start, end) for start, end in pairwise([*sorted(parts), 24])]
    grammar.add_table("hours", {some: parts[some.start] for some in hours})
    for offset, pattern in language.times.nights.items():
        grammar.add("part_of_day", pattern, partial(_night, hours=hours[-1], offset=offset))


def during(present: Present, hours: range, days: Interval | None = None) -> Interval | None:
    """Some hours of a day, from their first minute to their last."""
    days = days or move(present, "day", 0)
    if days.problem or days.first != days.last:
        return days if days.problem else None
    first, last = (
        datetime.combine(days.first, end, present.now.tzinfo) for end in (time(hours[0]), time(hours[-1], 59))
    )
    return Interval(first, last)


def timed(present: Present, days: Interval, time: Time) -> Interval | None:
    """A time on a day. A part of the day tells which half an open hour is in."""
    if days.problem:
        return days
    if day_of(days.first) != day_of(days.last) or (isinstance(days.first, datetime) and days.first == days.last):
        return None
    clock = time.settle(days.first.hour if isinstance(days.first, datetime) else _EARLIEST_HOUR)
    moment = datetime.combine(days.first, clock, clock.tzinfo or present.now.tzinfo)
    return Interval(moment, moment)


def _night(present: Present, hours: range, offset: int) -> Interval | None:
    return during(present, hours, move(present, "day", offset))


def _clock(subtokens: Subtokens, at: int) -> Iterator[Reading]:
    if found := _CLOCK.fullmatch(subtokens.texts[at]):
        hour, minute, second = map(int, found.groups("0"))
        yield at + 1, Time(time(hour, minute, second), is_open=len(found[1]) == 1)


def _dotted_clock(subtokens: Subtokens, at: int) -> Iterator[Reading]:
    if found := _DOTTED.fullmatch(subtokens.texts[at]):
        yield at + 1, Time(time(int(found[1]), int(found[2])))


def _time(*_context: object, hour: int = 0, clock: Time | None = None, minutes: int = 0, meridiem: str = "") -> Time:
    said, is_open = clock or (time(hour), True)
    hour = said.hour
    if meridiem and hour <= 12:
        is_late = meridiem == "pm" or (meridiem == "night" and 6 <= hour < 12)
        hour = hour % 12 + 12 * is_late
    hour, minute = divmod((hour * 60 + said.minute + minutes) % (24 * 60), 60)
    if is_open and not meridiem and (hour, said.hour) == (0, 1):  # a quarter to one
        hour = 12
    return Time(time(hour, minute, said.second), is_open and not meridiem)


def _iso_time(*_context: object, clock: Time, offset: timedelta | None = None) -> Time:
    return Time(clock.clock.replace(tzinfo=None if offset is None else timezone(offset)))
