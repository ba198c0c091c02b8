"""Says how rival readings differ, and asks her to choose among them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from intents.pipeline.assignments import bind_assignments
from intents.pipeline.choices import Chooser, UnsettledError
from intents.pipeline.clarifications import Answers, Clarification, Option, option_id
from intents.pipeline.conditions import ConditionBinder, said_in
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.namesakes import told_apart
from intents.pipeline.readings import Interpretation, Reading
from intents.pipeline.record_pages import resolver_of
from intents.programs.list_paths import order_in_words
from intents.query.errors import InvalidQueryError
from intents.query.tree import (
    Answer,
    Assignment,
    Change,
    Column,
    Condition,
    Delete,
    Open,
    Page,
    Query,
    RunAction,
    SetFields,
    conjuncts,
    leaves,
)
from realms.lookup.timeouts import LookupTimeoutError
from realms.text.translations import localize

_MOMENT = re.compile(r"datetime\.datetime\([^)]*\)")


def identity(reading: Reading) -> str:
    """The same when the sentence is read again, though "two hours ago" has moved by then."""
    return reading.resolver.name + (_MOMENT.sub("", repr(reading.query)) if reading.query else "")


def offered(inquiry: Inquiry, interpretation: Interpretation) -> list[Reading]:
    """The rivals that she can open."""
    rivals = interpretation.readings[: interpretation.rivals]
    return list({identity(reading): reading for reading in rivals if resolver_of(inquiry, reading)}.values())


def question_id(answers: Answers, rivals: Sequence[Reading]) -> str:
    return answers.clarification_id("intent", *sorted(map(identity, rivals)))


def which_reading(inquiry: Inquiry, answers: Answers, rivals: Sequence[Reading]) -> Clarification:
    asked, labels = question_id(answers, rivals), told_apart(inquiry.schema, titles(inquiry, rivals), ())
    options = tuple(Option(option_id(asked, identity(r)), label) for r, label in zip(rivals, labels, strict=True))
    return Clarification(asked, _("Which do you mean?") if len(options) > 1 else _("Is this what you mean?"), options)


def titles(inquiry: Inquiry, readings: Sequence[Reading]) -> list[str]:
    """What each reading does, with whatever sets it apart from the others about the same records."""
    binder = ConditionBinder(Chooser(inquiry, Answers(inquiry), ""), is_strict=False)
    heads = [_head(binder, reading) for reading in readings]
    queries = [reading.query for reading in readings if reading.query]
    details = ["; ".join(_differences(binder, r.query, queries)) if r.query else "" for r in readings]
    # An option that writes always says so.
    writes = any(isinstance(query.purpose, Change) for query in queries)
    if len(readings) > 1 and len(set(heads)) == 1 and all(details) and not writes:
        return details
    return [f"{head} ({detail})" if detail else head for head, detail in zip(heads, details, strict=True)]


def in_full(inquiry: Inquiry, reading: Reading) -> str:
    """What a reading does, with all of its conditions."""
    binder, query = ConditionBinder(Chooser(inquiry, Answers(inquiry), ""), is_strict=False), reading.query
    head = _head(binder, reading)
    detail = "; ".join(_differences(binder, query, ())) if query else ""
    return f"{head} ({detail})" if detail else head


def _head(binder: ConditionBinder, reading: Reading) -> str:
    inquiry = binder.inquiry
    resolver, query = resolver_of(inquiry, reading) or reading.resolver, reading.query
    names = {"title": localize(resolver.title)}
    if query is None:
        return names["title"]
    match query.purpose:
        case Answer():
            with suppress(InvalidQueryError):
                return capfirst(binder.words.query(replace(query, where=None))) or ""
        case RunAction(name):
            return next(iter(inquiry.schema.actions(query.subject).get(name, ())), names["title"])
        case SetFields(assignments):
            known = (one for one in assignments if one.field in inquiry.schema.fields(query.subject))
            return f"{names['title']}: {', '.join(_assigned(binder, query.subject, one) for one in known)}"
        case Delete() if resolver is reading.resolver:
            return _("%(title)s: delete") % names
        case Open(Page.HISTORY):
            return _("%(title)s: history") % names
        case Open(Page.PASSWORD):
            return _("%(title)s: password") % names
    return names["title"]


def _assigned(binder: ConditionBinder, entity: str, assignment: Assignment) -> str:
    said = {
        "field": localize(binder.schema.fields(entity)[assignment.field].label),
        "value": ", ".join(value.said or "…" for value in assignment.values),
    }
    if not assignment.values:
        return _("clear “%(field)s”") % said
    with suppress(UnsettledError, InvalidQueryError, LookupTimeoutError):
        said["value"] = bind_assignments(binder, entity, SetFields((assignment,)))[1][0].feedback
    match assignment.mode:
        case "add":
            return _("add %(value)s to “%(field)s”") % said
        case "remove":
            return _("remove %(value)s from “%(field)s”") % said
    return _("set “%(field)s” to %(value)s") % said


def _differences(binder: ConditionBinder, query: Query, queries: Sequence[Query]) -> list[str]:
    peers = [other for other in queries if other.subject == query.subject]
    if len(peers) <= 1 or isinstance(query.purpose, Change):
        peers = [Query(query.subject)]  # Said with no condition, it would seem to be about the whole list.
    own = (part for part in conjuncts(query.where) if not all(part in conjuncts(peer.where) for peer in peers))
    found = [_in_words(binder, query.subject, part) for part in own]
    if not isinstance(query.purpose, Answer) and query.order and any(peer.order != query.order for peer in peers):
        with suppress(InvalidQueryError):
            found.append(_("sorted by %(order)s") % {"order": order_in_words(binder.words, query)})
    return list(filter(None, found))


def _in_words(binder: ConditionBinder, entity: str, condition: Condition) -> str:
    """Where her words fit no value or several, they stand for it themselves."""
    with suppress(UnsettledError, InvalidQueryError, LookupTimeoutError):
        return binder.words.condition(entity, binder.conjunct(entity, condition)[0])
    with suppress(InvalidQueryError):
        paths = (getattr(leaf, "path", "") for leaf in leaves(condition))
        return f"{', '.join(binder.words.column(entity, Column(path)) for path in paths)}: {said_in(condition)}"
    return said_in(condition)
