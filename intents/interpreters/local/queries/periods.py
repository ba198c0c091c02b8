"""Phrases that compare a date with a period."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import pairwise

from intents.enums import Operator
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue
from intents.language.morphology import Role, is_past
from intents.language.periods import Period, either_way
from intents.query.schema import Field, Kind
from intents.query.tree import Compare, Condition, Or, Value
from realms.text.tokens import Span

_UNTIL = (Operator.LESS, Operator.LESS_OR_EQUAL)
_TELLING = (Role.BIRTH, Role.FUTURE, Role.START, Role.END)


def periods(linked: Linked) -> Iterator[Phrase]:
    notes, today = linked.notes, (linked.notes.now.date(),)
    said: list[tuple[Period, ...]] = [(period,) for period in notes.periods if not _is_a_rank(linked, period.span)]
    said += [(Period(span, Operator.GREATER_OR_EQUAL, today, is_weak=True),) for span in notes.find(Cue.UPCOMING)]
    said += [(Period(span, Operator.LESS, today, is_weak=True),) for span in notes.find(Cue.PAST)]
    for one, other in pairwise(notes.periods):
        is_plain = all(
            period.operator in (Operator.EQUALS, Operator.BETWEEN) and period.values for period in (one, other)
        )
        if is_plain and other.span.start - one.span.end <= 2 and notes.has(one.span.end, Cue.AND, Cue.OR):
            said.append((one, other))
            if other.span.start == one.span.end + 1 and not notes.find(Cue.BOTH):
                said.remove((other,))
    for entity, depth in linked.graph.depths.items():
        fields = linked.schema.fields(entity).values()
        dates = [field for field in fields if field.kind in lexicon.DATES]
        for field in (*dates, *(f for f in fields if f.kind is Kind.NUMBER and Role.YEAR in lexicon.roles(f))):
            place = f"nth={min(dates.index(field), 2)} of {min(len(dates), 2)}" if field in dates else "a year"
            for alternatives in said:
                yield from _of_field(linked, alternatives, entity, field, place, is_near=depth < 4)
        for field in dates:
            yield from _passed(linked, entity, field)


def _is_a_rank(linked: Linked, span: Span) -> bool:
    """ "The 2nd largest" is no day of the month."""
    return (
        span.end - 1 in linked.notes.ordinals
        and linked.after(span.end) == "extreme"
        and linked.before(span.start) != "on"
    )


def _of_field(
    linked: Linked, said: tuple[Period, ...], entity: str, field: Field, place: str, *, is_near: bool
) -> Iterator[Phrase]:
    notes, span = linked.notes, said[0].span.join(said[-1].span)
    labels = linked.labels(entity, field)
    if not (is_near or labels):
        return
    meant = [leaning(linked, period, entity, field) for period in said]
    parts = [part for period in meant if (part := _compare(linked, period, field))]
    if len(parts) < len(said):
        return
    meaning: Condition = parts[0] if len(parts) == 1 else Or(tuple(parts))
    period, today = meant[0], notes.now.date()
    tense = "?" if not period.values else "ahead" if day_of(period.values[0]) > today else "past"
    tense = "long ago" if period.values and today.year - period.values[0].year > 15 else tense
    tense = "until" if period.operator in _UNTIL and tense == "ahead" else tense
    features = [f"weak={period.is_weak}|before={linked.before(span.start)}", f"alternatives={len(said) > 1}"]
    problem = "" if parts[0].values else period.problem or ""
    for label, _gap in linked.near(labels, span):
        yield phrase(linked, Part.WHERE, "labelled period", span, meaning, *features, label=label, problem=problem)
    roles = [role.value for role in _TELLING if role in lexicon.roles(field)] or ["plain"]
    features += [place, f"named elsewhere={any(label.is_sure for label in labels)}"]
    features += [f"{role}|{tense}" for role in roles] + [
        f"deed={is_past(field.names[0].split()[0], notes.language)}|{tense}"
    ]
    if said[0].is_age and not linked.is_meant(entity):
        return
    if said[0].is_age and Role.BIRTH not in roles and lexicon.is_person(linked.schema, entity):
        return  # A person's age counts from no other day.
    if linked.cue_near(span, [Cue.MADE], side="<"):
        if Role.FUTURE in roles or Role.BIRTH in roles:
            return
        features += [f"made|{role}" for role in roles]
    if notes.find(Cue.TRADE, Cue.MONEY):
        features.append(f"trade={any(map(lexicon.is_money, linked.schema.fields(entity).values()))}")
    yield phrase(linked, Part.WHERE, "period", span, meaning, *features, entity=entity, field=field, problem=problem)


def _compare(linked: Linked, period: Period, field: Field) -> Compare | None:
    said = linked.notes.sentence.quote(period.span)
    if period.problem:
        days = either_way(said, linked.notes.now.year)
        return Compare(field.name, period.operator, (Value(None, said, tuple(days)),) if days else ())
    if field.kind is Kind.NUMBER:
        if not all((day.month, day.day) in ((1, 1), (12, 31)) for day in period.values):
            return None
        years = tuple(Value(year, said) for year in dict.fromkeys(day.year for day in period.values))
        is_one = period.operator is Operator.BETWEEN and len(years) == 1
        return Compare(field.name, Operator.EQUALS if is_one else period.operator, years)
    moments = period.values if field.kind is Kind.DATETIME else map(day_of, period.values)
    return Compare(field.name, period.operator, tuple(Value(moment, said) for moment in moments))


def leaning(linked: Linked, past: Period, entity: str, field: Field) -> Period:
    """A date with no year lies behind, unless its column has days to come. It is then the nearer one."""
    notes = linked.notes
    coming = next((period for period in notes.coming_periods if period.span == past.span and period.values), past)
    if coming == past or not past.values or notes.folded[past.span.start] in _since(linked):
        return past
    is_near = linked.graph.depths[entity] == 0 and field.kind in lexicon.DATES
    if Role.FUTURE in lexicon.roles(field) or (is_near and linked.has_future(entity, field.name, notes.now)):
        return min(past, coming, key=lambda period: min(abs(day_of(v) - notes.now.date()) for v in period.values))
    return past


def _since(linked: Linked) -> str:
    return linked.notes.language.wording.cues[Cue.SINCE]


def _passed(linked: Linked, entity: str, field: Field) -> Iterator[Phrase]:
    """The past tense of a date that lies ahead says that it has come: "expired", of an expiry date."""
    notes, roles = linked.notes, lexicon.roles(field)
    for label in linked.labels(entity, field) if Role.FUTURE in roles else ():
        if is_past(notes.folded[label.span.end - 1], notes.language):
            # A day that starts something counts at once, and one that ends it only when it is over.
            day = Value(notes.now.date() + timedelta(days=Role.START in roles), notes.sentence.quote(label.span))
            operator = Operator.GREATER_OR_EQUAL if label.is_denied else Operator.LESS
            yield phrase(linked, Part.WHERE, "day has come", label, Compare(field.name, operator, (day,)))


def day_of(value: date) -> date:
    return value.date() if isinstance(value, datetime) else value
