"""Reads the definition of a condition or a measure, given in plain words, into the query that is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from django.utils.translation import gettext as _

from intents.enums import TermKind
from intents.interpreters.local.interpreter import interpret
from intents.language.cues import Cue, find_cues
from intents.metadata.catalog import current_catalog
from intents.metadata.specs import TermSpec
from intents.pipeline.choices import Chooser, UnsettledError
from intents.pipeline.clarifications import Answers
from intents.pipeline.conditions import ConditionBinder
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry, check_length
from intents.pipeline.readings import Verdict
from intents.query.checking import check
from intents.query.schema import Source
from intents.query.serialization import dump
from intents.query.tree import Change, Measure, Query, Value, all_of, conjuncts
from intents.vocabulary.meanings import map_values
from intents.vocabulary.relative import ME, relative_day
from realms.text.tokens import Sentence
from security.caller import Caller
from security.errors import Code, UsherError

_LATER = (timedelta(days=46), timedelta(days=236), timedelta(days=501))
"""Read again this much later, a relative date falls on another day of another week, month, quarter and year."""


def define(caller: Caller, term: TermSpec, context: Context | None = None) -> TermSpec:
    """The term with its query and its model, from its definition as the caller would be understood."""
    check_length(term.definition)
    context, catalog = context or Context(), current_catalog().for_tenant(term.tenant)
    lists = {name: one for name, one in catalog.permitted(caller).items() if one.program == "work_with"}
    if term.target:
        lists = {name: one for name, one in lists.items() if one.object_name.endswith(f":{term.target}")} or lists
    inquiry = Inquiry(caller, Sentence(term.definition), context, catalog, lists)
    query = _read(inquiry, term.kind)
    readings = {context.local_now.date(): query}
    if any(isinstance(value.value, date) for value in _values(inquiry, query)):
        for then in (replace(context, now=context.now + later) for later in _LATER):
            readings[then.local_now.date()] = _read(replace(inquiry, context=then), term.kind)
    stored = _relative(inquiry, readings)
    return term.model_copy(update={"target": inquiry.schema.entities[query.subject].model, "query": dump(stored)})


def _read(inquiry: Inquiry, kind: TermKind) -> Query:
    read = interpret(inquiry)
    # A guess would be repeated, unseen, in every sentence that has the term.
    reading = read.readings[0] if read.verdict is Verdict.SURE else None
    if not (reading and (query := reading.query)) or isinstance(query.purpose, Change):
        raise _refusal(_("That was not understood. Name the kind of record, and its fields as the admin shows them."))
    if reading.unresolved:
        left_out = ", ".join(f"“{item.text}”" for item in reading.unresolved)
        raise _refusal(_("These words were not understood: %(words)s.") % {"words": left_out})
    measures = tuple(item for item in query.columns if isinstance(item, Measure))
    if query.groups or query.having or query.limit:
        raise _refusal(_("A definition cannot group or rank. Leave that to the sentence that uses the term."))
    if kind is TermKind.MEASURE and len(measures) != 1:
        raise _refusal(_("A measure is one count, sum or average. Start with “the total” or “the number of”."))
    if kind is TermKind.CONDITION and (measures or not query.where):
        raise _refusal(_("A condition says which records are meant. Name them, and what must hold of them."))
    chooser = Chooser(inquiry, Answers(inquiry), reading.resolver.name)
    binder = ConditionBinder(chooser, is_strict=True)
    try:
        where = all_of(*(binder.conjunct(query.subject, part)[0] for part in conjuncts(query.where)))
    except UnsettledError:
        question = chooser.clarification.question if chooser.clarification else ""
        raise _refusal(_("Be more exact. %(question)s") % {"question": question}) from None
    return check(inquiry.schema, Query(query.subject, where, measures))


def _relative(inquiry: Inquiry, readings: dict[date, Query]) -> Query:
    """The query that gives each of these on its day, and for any user."""
    schema, (query, *_others) = inquiry.schema, readings.values()
    if len({map_values(schema, one, lambda _source, _value: Value(0)) for one in readings.values()}) > 1:
        raise _unsteady()
    columns: Iterator[Sequence[Value]] = zip(*(_values(inquiry, one) for one in readings.values()), strict=True)

    def stored(source: Source, value: Value) -> Value:
        same = next(columns)
        if len(set(same)) > 1:
            days = {today: one.value for today, one in zip(readings, same, strict=True) if _is_day(one.value)}
            if len(days) < len(same) or not (relative := relative_day(days)):  # type: ignore[arg-type]
                raise _unsteady()
            return Value(relative)
        is_personal = any(
            c.cues & {Cue.ME, Cue.MINE, Cue.SELF} for c in find_cues(Sentence(value.said), inquiry.language)
        )
        return Value(ME) if is_personal and str(schema.own_key(source)) == str(value.value) else value

    return map_values(schema, query, stored)


def _values(inquiry: Inquiry, query: Query) -> list[Value]:
    found: list[Value] = []

    def collect(_source: Source, value: Value) -> Value:
        found.append(value)
        return value

    map_values(inquiry.schema, query, collect)
    return found


def _is_day(value: object) -> bool:
    return isinstance(value, date) and not isinstance(value, datetime)


def _unsteady() -> UsherError:
    return _refusal(_("Give a date with its year, or count whole days, weeks or months from today."))


def _refusal(message: str) -> UsherError:
    return UsherError(Code.BAD_INPUT, message)
