"""Resolves a query that a client sent in place of a sentence."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.contrib.admin.views.main import ORDER_VAR
from django.http import HttpRequest
from django.utils.translation import gettext as _

from intents.introspection.schema import LiveSchema
from intents.pipeline.choices import Chooser, UnsettledError, timed_out
from intents.pipeline.clarifications import Answer, Answers
from intents.pipeline.conditions import ConditionBinder
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import TYPED, Interpretation, Reading, Verdict
from intents.pipeline.rephrasing import rephrasing_id
from intents.query import tree
from intents.query.checking import check
from intents.query.errors import InvalidQueryError, OverBudgetError
from intents.query.public import receive
from intents.query.tree import Condition, PageFilter, Query, all_of, conjuncts
from intents.query.words import Words
from intents.resolution import Resolution, Status, conclude, resolved
from realms.lookup.timeouts import LookupTimeoutError
from realms.text.tokens import Sentence
from security.caller import Caller

__all__ = ["run_query"]


def run_query(
    request: HttpRequest,
    data: object,
    *,
    context: Context | None = None,
    answers: Iterable[Answer] = (),
    adapt: Callable[[LiveSchema, Query], Query] = lambda schema, query: query,
) -> Resolution:
    """What a sentence with this reading would give. A part that cannot be applied is an error, and never left out."""
    context = context or Context()
    with context.active():
        inquiry = Inquiry.open(Caller.of(request), "", context)
        query = adapt(inquiry.schema, receive(inquiry.schema, data))
        resolution = _resolve(inquiry, query, Answers(inquiry, answers))
        if resolution.query:
            _announce(resolution, resolution.query)
        return resolution


def _announce(resolution: Resolution, query: Query) -> None:
    """The log gets the query in words, without its conditions: they name rows that an operator may not see."""
    inquiry = resolution.inquiry
    outline = Sentence(Words(inquiry.schema).query(replace(query, where=None, having=())))
    resolved.send_robust(Resolution, resolution=replace(resolution, inquiry=replace(inquiry, sentence=outline)))


def _resolve(inquiry: Inquiry, query: Query, answers: Answers) -> Resolution:
    if query.has_shape and query.purpose != tree.Answer():
        raise InvalidQueryError(_("columns, groups, having and is_distinct need the purpose “answer”."))
    resolver = inquiry.catalog.resolvers[inquiry.schema.entities[query.subject].resolver]
    chooser = Chooser(inquiry, answers, resolver.name)
    try:
        with inquiry.timed("binding"):
            query = _bound(ConditionBinder(chooser, is_strict=True), query)
    except UnsettledError:
        answers.require_all_used()
        nothing = Interpretation(Verdict.SURE, (Reading(resolver, 1.0),), interpreter=TYPED)
        return Resolution(Status.NEEDS_INPUT, inquiry, nothing, resolver, 1.0, clarification=chooser.clarification)
    except LookupTimeoutError:
        raise OverBudgetError(timed_out()) from None
    reading = Reading(resolver, 1.0, is_complete=True, query=query)
    resolution = conclude(inquiry, Interpretation(Verdict.SURE, (reading,), interpreter=TYPED), answers)
    if resolution.clarification and resolution.clarification.id == rephrasing_id(answers):
        raise InvalidQueryError(" ".join(item.reason for item in resolution.unresolved))
    return resolution


def _bound(binder: ConditionBinder, query: Query) -> Query:
    orders = [part for part in conjuncts(query.where) if _is_list_order(part)]
    parts = [binder.conjunct(query.subject, part)[0] for part in conjuncts(query.where) if part not in orders]
    having = tuple(binder.bound(query.subject, bound) for bound in query.having)
    checked = check(binder.schema, replace(query, where=all_of(*parts), having=having))
    return replace(checked, where=all_of(checked.where, *orders))


def _is_list_order(condition: Condition) -> bool:
    """It leaves out no row, and only the list can read it."""
    return isinstance(condition, PageFilter) and condition.key == ORDER_VAR
