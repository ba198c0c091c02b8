"""Claims on dates and periods."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from itertools import pairwise

from intents.enums import DataType, Operator
from intents.interpreters.rules.candidates import Candidate, is_default
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.marks import mask_of
from intents.language.cues import Cue, single_words
from intents.language.morphology import Role, is_past
from intents.language.periods import Period
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import moment_for, scalar
from realms.mappers import Match
from realms.text.tokens import words

_TWO_WAYS = re.compile(r"(?<![0-9])([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.]([0-9]{4}))?(?![0-9])")
_YEAR = re.compile(r"[0-9]{4}|[0-9][-/.][0-9]")
_OLDEST_RECORD = 15
"""In years."""
_FROM = (Operator.GREATER, Operator.GREATER_OR_EQUAL)
_UNTIL = (Operator.LESS, Operator.LESS_OR_EQUAL)


def find_periods(candidate: Candidate) -> Iterator[Claim]:
    marks, slots = candidate.marks, candidate.typed(DataType.DATE, DataType.DATETIME)
    today = (marks.now.date(),)
    relative = [Period(span, Operator.GREATER_OR_EQUAL, today) for span in marks.find(Cue.UPCOMING)]
    relative += [Period(span, Operator.LESS, today) for span in marks.find(Cue.PAST)]
    for number, slot in enumerate(slots):
        # With no label, a list means its first date. Locators and a form's fields each have their own first.
        rank = sum(other.locates == slot.locates for other in slots[:number])
        periods = [_leaning(candidate, slot, period) for period in marks.periods]
        for period in (*periods, *_adjoining(candidate, periods), *relative):
            claim = _fitted(candidate, slot, slots, period)
            is_ahead = Role.FUTURE in candidate.roles(slot) and _is_ahead(period, today[0])
            # "In March" is a month, and "at March" may be a place.
            is_doubtful = period.is_weak and Cue.IN not in marks.introducer(period.span)
            quality = claim.quality * (0.85 if is_doubtful else 1)
            if _needs_label(candidate, slot, period):
                quality = 0
            yield replace(
                claim, quality=quality, bias=claim.bias - rank / 25 + 0.2 * is_ahead + 0.1 * (not is_doubtful)
            )


def find_passed_days(candidate: Candidate) -> Iterator[Claim]:
    """The past tense of a date that lies ahead says that it has come: "expired", of an expiry date."""
    marks = candidate.marks
    for slot in candidate.typed(DataType.DATE, DataType.DATETIME) if candidate.operation else ():
        for label in () if is_default(slot) else candidate.labels(slot):
            said = marks.sentence.folded[label.span.end - 1]
            if candidate.is_tensed(slot, label) and is_past(said, marks.language):
                # A day that starts something counts at once, and one that ends it only when it is over.
                day = marks.now.date() + timedelta(days=Role.START in candidate.roles(slot))
                operator = Operator.GREATER_OR_EQUAL if label.is_denied else Operator.LESS
                claim = _fitted(candidate, slot, [slot], Period(label.span, operator, (day,)))
                yield replace(claim, quality=0.8 * claim.quality, is_labelled=True)


def find_years(candidate: Candidate) -> Iterator[Claim]:
    """A period of whole years suits a number that is called a year."""
    for slot in (s for s in candidate.typed(DataType.INTEGER) if not s.domain and Role.YEAR in candidate.roles(s)):
        for period in candidate.marks.periods:
            if period.values and all((day.month, day.day) in ((1, 1), (12, 31)) for day in period.values):
                years, text = (
                    dict.fromkeys(day.year for day in period.values),
                    candidate.marks.text(mask_of(period.span)),
                )
                is_one = period.operator is Operator.BETWEEN and len(years) == 1
                terms = tuple(Term(text, (Match(year, str(year)),)) for year in years)
                operator = Operator.EQUALS if is_one else period.operator
                yield Claim(mask_of(period.span), 0.9, slot=slot, operator=operator, terms=terms, bias=-0.1)


def _adjoining(candidate: Candidate, periods: list[Period]) -> Iterator[Period]:
    """ "March or April" is one period."""
    marks = candidate.marks
    plain = [period for period in periods if period.values and period.operator in (Operator.EQUALS, Operator.BETWEEN)]
    for one, other in pairwise(plain):
        joiner = marks.after(one.span, (Cue.AND, Cue.OR))
        first, second = sorted((one.values, other.values), key=lambda values: _day(values[0]))
        if joiner and marks.are_near(joiner, other.span) and (_day(second[0]) - _day(first[-1])).days == 1:
            yield Period(one.span.join(other.span), Operator.BETWEEN, (first[0], second[-1]))


def _either_way(text: str, this_year: int) -> list[date]:
    """The two days that "03/04/2025" can be, for her to choose from."""
    if len(found := _TWO_WAYS.findall(text)) != 1:
        return []
    one, other, year = (int(part or this_year) for part in found[0])
    is_valid = 0 < min(one, other) < max(one, other) <= 12 and year >= 1000
    is_alone = not any(char.isdigit() for char in _TWO_WAYS.sub("", text))
    return [date(year, other, one), date(year, one, other)] if is_valid and is_alone else []


def _needs_label(candidate: Candidate, slot: Slot, period: Period) -> bool:
    """Whether the period is unlikely to be about this date, unless she says so."""
    marks, roles = candidate.marks, candidate.roles(slot)
    if _is_an_age(candidate, period) and Role.BIRTH not in roles:
        return True
    if not candidate.operation or is_default(slot):
        return False
    if Role.FUTURE in roles:  # "Created in May" is not about what starts in May.
        return marks.before(period.span, (Cue.MADE,), candidate.subject_mask) is not None
    # What was "sent on" some day was not sent tomorrow. What is "booked for" it may be.
    name, cues = words(" ".join(candidate.vocabulary.names(slot.parameter)[:1])), single_words(marks.language)
    is_deed = name and is_past(name[0], marks.language) and Cue.FOR not in cues.get(name[-1], ())
    is_to_come = period.values and period.operator not in _UNTIL and _day(period.values[0]) > marks.now.date()
    return bool(is_deed and is_to_come)


def _is_an_age(candidate: Candidate, period: Period) -> bool:
    """ "Over 65 years old" is said of people, and not of when their records were made."""
    is_counted_back = len(period.span.positions) > 2 and not _YEAR.search(candidate.marks.sentence.quote(period.span))
    return (
        is_counted_back
        and len(period.values) == 1
        and candidate.marks.now.year - period.values[0].year > _OLDEST_RECORD
    )


def _is_ahead(period: Period, today: date) -> bool:
    return (
        bool(period.values)
        and period.operator not in _UNTIL
        and _day(period.values[0]) >= today
        and not (period.operator is Operator.EQUALS and _day(period.values[0]) == today)
    )


def _day(value: date) -> date:
    return value.date() if isinstance(value, datetime) else value


def _leaning(candidate: Candidate, slot: Slot, past: Period) -> Period:
    """A list looks back and a request looks ahead. A form, or a column with days to come, takes the nearer."""
    marks = candidate.marks
    coming = next((period for period in marks.coming_periods if period.span == past.span and period.values), past)
    if not past.values or (candidate.operation is None and past.operator in _FROM):
        return past
    if candidate.operation is None and past.operator is not Operator.BETWEEN:
        return coming
    if Cue.SINCE in single_words(marks.language).get(marks.sentence.folded[past.span.start], ()):
        return past
    if is_default(slot) or Role.FUTURE in candidate.roles(slot) or slot.name in candidate.looking_ahead:
        return min(past, coming, key=lambda period: min(abs(_day(v) - marks.now.date()) for v in period.values))
    return past


def _fitted(candidate: Candidate, slot: Slot, slots: list[Slot], period: Period) -> Claim:
    """A page with no comparisons may have a parameter for each end instead."""
    text = candidate.marks.sentence.quote(period.span)
    terms = tuple(Term(text, (scalar(moment_for(slot.parameter, value)),)) for value in period.values)
    claim = Claim(
        mask_of(period.span), 1, slot=slot, operator=period.operator, terms=terms, problem=period.problem or ""
    )
    roles = candidate.roles(slot)
    if period.problem and (days := _either_way(text, candidate.marks.now.year)):
        return replace(
            claim, problem="", terms=(Term(text, tuple(scalar(moment_for(slot.parameter, day)) for day in days)),)
        )
    if period.problem or period.operator in slot.parameter.operators:
        return replace(claim, bias=-0.03 * (Role.END in roles))
    # Of two dates that do not say which is which, the first is the start.
    end = next((other for other in slots if Role.END in candidate.roles(other)), slots[-1] if len(slots) > 1 else None)
    is_start = Role.START in roles or (end is not None and slot is not end)
    is_end = slot is end or (is_default(slot) and Role.FUTURE in roles)
    if {Operator.GREATER_OR_EQUAL: is_start, Operator.LESS_OR_EQUAL: is_end}.get(period.operator):
        return replace(claim, operator=Operator.EQUALS)
    if period.operator is Operator.BETWEEN and end and slot is not end and not candidate.operation:
        partner = Claim(claim.mask, 1, slot=end, terms=terms[1:])
        return replace(claim, operator=Operator.EQUALS, terms=terms[:1], partner=partner)
    return replace(claim, quality=0.7)
