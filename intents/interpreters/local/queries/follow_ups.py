"""Reads a query as a change to the list or answer that the user has before her."""

from calendar import monthrange
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

from intents.enums import Operator
from intents.interpreters.local.annotations import Annotations
from intents.interpreters.local.queries.commands import changes_those
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.logic import either
from intents.interpreters.local.queries.phrases import Part, Phrase
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.periods import find_periods
from intents.query.tree import And, Compare, Condition, Measure, Query, Value, all_of, conjuncts
from realms.text.tokens import POSSESSIVE

REFINES = "follows up"
POINTS_AT_NOTHING = "points at nothing"
_SIDES = {
    Operator.LESS: "<",
    Operator.LESS_OR_EQUAL: "<",
    Operator.GREATER: ">",
    Operator.GREATER_OR_EQUAL: ">",
    Operator.NOT_EQUALS: "",
    Operator.CONTAINS: "",
}
_FILTERING = (Part.SHOW, Part.MENTION, Part.WHERE, Part.BOUND, Part.NOT, Part.OR)
_TELLING = (Cue.THOSE, Cue.THIS, Cue.REFINE, Cue.ALSO, Cue.INSTEAD, Cue.LIST, Cue.NEGATION)


def follow_up(linked: Linked, phrases: Sequence[Phrase], query: Query) -> Iterator[tuple[Query, list[str]]]:
    """The query afresh, and where it has the last one's subject, added to that."""
    previous, notes = linked.previous, linked.notes
    dropped = {one.meaning for one in phrases if one.part is Part.DROP}
    has_noun = any(one.entity == query.subject and not one.field and one.part is not Part.WHERE for one in phrases)
    cues = [cue for cue in _TELLING if notes.find(cue)]
    if not (has_noun or cues or previous) and (record := _record_at_hand(linked, phrases, query)):
        yield replace(query, where=record), []
        return
    if previous is None or previous.subject != query.subject:
        if previous and linked.opening == "and" and not any(noun.is_plain for noun in linked.nouns):
            return
        is_pointing = Cue.THOSE in cues and not has_noun
        if not dropped and (query.where or not changes_those(linked, phrases)):
            yield query, [f"elsewhere|noun={has_noun}"] * bool(previous) + [POINTS_AT_NOTHING] * is_pointing
        return
    if not has_noun and set(cues) <= {Cue.LIST, Cue.NEGATION} and is_about_others(linked, phrases):
        return
    if not dropped and not changes_those(linked, phrases):
        yield query, [f"afresh|noun={has_noun}", *(f"afresh|{cue}" for cue in cues)]
    is_pointing = any(cue not in (Cue.LIST, Cue.NEGATION) for cue in cues) or linked.opening == "and"
    is_everything = notes.has(0, Cue.LIST) and notes.has(0, Cue.DETERMINER) and query.where is not None
    is_plain_list = not (query.columns or query.order or query.limit) and all(one.part in _FILTERING for one in phrases)
    if (has_noun or is_everything) and is_plain_list and not is_pointing:
        return  # A whole request stands by itself.
    kept = [part for part in conjuncts(previous.where) if dropped.isdisjoint([None, getattr(part, "path", None)])]
    is_wider = any(notes.has(span.start, Cue.ALSO) for span in notes.find(Cue.ALSO))
    added = []
    for new in conjuncts(query.where):
        rivals = [old for old in kept if _competes(old, new)]
        kept = [old for old in kept if old not in rivals]
        if rivals and is_wider:
            added.append(either(And(tuple(rivals)) if rivals[1:] else rivals[0], new))
        else:
            added.append(_within(linked, rivals[0], new) if rivals else new)
    whole = replace(query, where=all_of(*kept, *added), order=query.order or previous.order)
    if not query.columns and not has_noun:
        whole = replace(previous, where=whole.where, order=whole.order, limit=query.limit or previous.limit)
    elif query.groups and not any(one.part is Part.MEASURE for one in phrases):
        measures = tuple(column for column in previous.columns if isinstance(column, Measure))
        whole = replace(whole, columns=(*query.groups, *measures) if measures else query.columns, order=query.order)
    elif query.columns:
        whole = replace(whole, order=query.order)
    yield whole, [REFINES, f"{REFINES}|noun={has_noun}", *(f"{REFINES}|{cue}" for cue in cues)]


def _record_at_hand(linked: Linked, phrases: Sequence[Phrase], query: Query) -> Condition | None:
    """On a record's page, "set the price to 5" and "what is the price" are about that record."""
    is_bare = all(one.part in (Part.SET, Part.VERB) or (one.part is Part.SHOW and one.field) for one in phrases)
    is_singular = any(one.field for one in phrases) and not any(
        linked.is_plural(one.span) for one in phrases if one.part is Part.SHOW
    )
    key = next((key for entity, key in linked.records[:1] if entity == query.subject), None)
    return Compare("", values=(Value(key, ""),)) if is_bare and is_singular and key is not None else None  # type: ignore[arg-type]


def is_about_others(linked: Linked, phrases: Sequence[Phrase]) -> bool:
    """ "Old files" are files on any list, where "with old files" narrows it."""
    noun = next((one for one in phrases if one.part is Part.MENTION and not one.field), None)
    if noun is None or noun.is_guess or not linked.is_plural(noun.span):
        return False
    notes = linked.notes
    earlier = (at for at in range(noun.span.start) if notes.folded[at] != POSSESSIVE)
    return not any(notes.has(at, *PREPOSITIONS, Cue.NEGATION, Cue.WHO, Cue.AND) for at in earlier)


def _competes(old: Condition, new: Condition) -> bool:
    """A new value for a field takes the old one's place. An upper bound leaves a lower one standing."""
    if not (isinstance(old, Compare) and isinstance(new, Compare) and old.path == new.path):
        return False
    return bool(set(_SIDES.get(old.operator, "<>")) & set(_SIDES.get(new.operator, "<>"))) or (
        Operator.NOT_EQUALS is old.operator and old.values == new.values
    )


def _within(linked: Linked, old: Condition, new: Condition) -> Condition:
    """ "Only March" is the March of the year that the list shows."""
    assert isinstance(old, Compare)
    assert isinstance(new, Compare)
    years = {value.value.year for value in old.values if isinstance(value.value, date)}
    days = [value.value for value in new.values if isinstance(value.value, date)]
    if len(years) != 1 or len({day.year for day in days}) != 1 or not _is_year_open(linked.notes):
        return new
    (year,) = years
    return replace(
        new,
        values=tuple(replace(value, value=_in_year(day, year)) for value, day in zip(new.values, days, strict=True)),
    )


def _is_year_open(notes: Annotations) -> bool:
    """Whether a date could lie behind or ahead. The month that it is now does only at another time of the year."""
    readings = (partial(find_periods, notes.sentence, notes.language, notes.now + timedelta(days)) for days in (0, 183))
    return any(read() != read(future=True) for read in readings)


def _in_year(day: date, year: int) -> date:
    """The end of February stays its end."""
    is_last = day.month == 2 and day.day == monthrange(day.year, 2)[1]
    return day.replace(year=year, day=monthrange(year, 2)[1] if is_last else day.day)
