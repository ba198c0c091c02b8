"""Links from days and periods."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime

from intents.enums import DataType, Operator
from intents.interpreters.local.annotations import positions
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.links import Kind, Link
from intents.language.morphology import Role
from intents.language.periods import Period, either_way
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import moment_for, scalar

_ENDS = {Operator.GREATER_OR_EQUAL: "start", Operator.LESS_OR_EQUAL: "end"}


def find_dates(candidate: Candidate) -> Iterator[Link]:
    slots, today = candidate.typed(DataType.DATE, DataType.DATETIME), candidate.annotations.now.date()
    for slot in slots:
        roles, end = candidate.roles(slot), _end_of(candidate, slots)
        side = "end" if slot is end else "start" if Role.START in roles or end else "either"
        for period, features in _either_direction(candidate):
            period = period if period.operator in slot.parameter.operators else _as_day(period)
            link = _link(candidate, slot, period).plus(*features, *["date: weak"] * period.is_weak)
            if period.values and roles & {Role.FUTURE, Role.BIRTH}:
                is_ahead = _day(period.values[0]) > today
                link = link.plus("date: tense fits" if is_ahead == (Role.FUTURE in roles) else "date: tense differs")
            if period.problem or period.operator in slot.parameter.operators:
                yield link.plus(f"date: for the {side}")
            elif bound := _ENDS.get(period.operator):
                # A page with no comparisons may have a parameter for each end instead.
                fits = side == bound or (bound == "end" and Role.FUTURE in roles and side != "start")
                if fits or side == "either":
                    yield replace(link, operator=Operator.EQUALS, is_inferred=not fits).plus(f"date: bound fits {fits}")
            elif period.operator is Operator.BETWEEN and end and slot is not end:
                partner = Link(Kind.DATE, link.said, end.name, link.terms[1:])
                yield replace(link, operator=Operator.EQUALS, terms=link.terms[:1], partner=partner).plus(
                    "date: both ends"
                )
            else:
                yield link


def _end_of(candidate: Candidate, slots: list[Slot]) -> Slot | None:
    """Of two dates that do not say which is which, the second is the end. A form's are seldom a pair."""
    named = (slot for slot in slots if Role.END in candidate.roles(slot))
    return next(named, slots[1] if len(slots) == 2 and not candidate.noun else None)


def _either_direction(candidate: Candidate) -> Iterator[tuple[Period, list[str]]]:
    """A day with no year is the last such day, or the next."""
    annotations, today = candidate.annotations, candidate.annotations.now.date()
    for past in annotations.periods:
        coming = next((p for p in annotations.coming_periods if p.span == past.span and p.values), past)
        if not past.values or coming == past:
            yield past, []
            continue
        nearer = min(past, coming, key=lambda period: min(abs(_day(value) - today) for value in period.values))
        page = "form" if candidate.noun else "request"
        for direction, period in (("past", past), ("coming", coming)):
            if period is nearer:
                yield period, ["date: nearer", f"date: nearer, in a {page}", f"date: {direction}, {period.operator}"]
            else:
                yield period, [f"date: {direction}, {period.operator}"]


def _as_day(period: Period) -> Period:
    """One parameter cannot hold "tomorrow morning", so it takes the moment at which that starts."""
    is_hours = period.operator is Operator.BETWEEN and len(set(map(_day, period.values))) == 1
    return replace(period, operator=Operator.EQUALS, values=period.values[:1]) if is_hours else period


def _link(candidate: Candidate, slot: Slot, period: Period) -> Link:
    text = candidate.annotations.sentence.quote(period.span)
    link = Link(Kind.DATE, positions(period.span), slot.name, operator=period.operator)
    if period.problem and (days := either_way(text, candidate.annotations.now.year)):
        return replace(link, terms=(Term(text, tuple(scalar(moment_for(slot.parameter, day)) for day in days)),))
    terms = tuple(Term(text, (scalar(moment_for(slot.parameter, value)),)) for value in period.values)
    return replace(link, terms=terms, problem=period.problem or "")


def _day(value: date) -> date:
    return value.date() if isinstance(value, datetime) else value
