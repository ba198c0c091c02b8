"""Resolves a reading with no interpreter, so that tests of everything after it do not depend on wording."""

from django.contrib.auth.models import User
from django.test import Client, RequestFactory
from django.urls import resolve

from intents.enums import Operator
from intents.metadata.catalog import current_catalog
from intents.pipeline.clarifications import Answers
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Mention, Reading, Term, Verdict
from intents.pipeline.values import scalar
from intents.query.tree import Compare, Open, Page, Query, Value, all_of
from intents.resolution import conclude
from security.caller import Caller


def caller(user):
    return Caller.for_user(User.objects.get(username=user) if isinstance(user, str) else user)


def permitted(user):
    return current_catalog().permitted(caller(user))


def said(slot, *values, op="equals"):
    """Text goes through the slot's realm. Any other value stands for what a parser found."""
    terms = (Term(value) if isinstance(value, str) else Term(str(value), (scalar(value),)) for value in values)
    return Mention(slot, Operator(op), tuple(terms), " ".join(map(str, values)) or slot)


def ask(user, resolver, *mentions, answers=(), **context):
    inquiry = Inquiry.open(caller(user), "a sentence", Context.parse(**context))
    reading = Reading(inquiry.permitted[resolver], 1, mentions)
    with inquiry.context.active():
        return conclude(inquiry, Interpretation(Verdict.SURE, (reading,)), Answers(inquiry, answers))


def visit(user, url):
    client = Client()
    client.force_login(caller(user).user)
    return client.get(url)


def page(answer):
    """The page of an answer that left nothing out, opened by whoever asked."""
    assert (answer.status.name, list(answer.unresolved)) == ("RESOLVED", [])
    response = visit(answer.inquiry.caller.user, answer.url)
    assert response.status_code == 200, answer.url
    return response


def listed(answer):
    """The rows of the list's view. Its template is not rendered, which would take most of the time."""
    assert (answer.status.name, list(answer.unresolved)) == ("RESOLVED", [])
    request = RequestFactory().get(answer.url)
    request.user = answer.inquiry.caller.user
    return list(resolve(request.path).func(request).context_data["cl"].result_list)


def form_of(answer):
    return page(answer).context["adminform"].form


def labels(answer):
    return [option.label for option in answer.clarification.options]


def everything_in(answer):
    """All that a client is told."""
    question = answer.clarification
    arguments = [(argument.public_value, argument.feedback) for argument in answer.arguments]
    return repr(
        [answer.status, answer.url, arguments, answer.unresolved, question and (question.question, labels(answer))]
    )


def reading(inquiry, query, score=1, **fields):
    resolver = inquiry.permitted[query.subject.partition("/")[0]]
    return Reading(resolver, score, query=query, **{"is_complete": True, **fields})


def ask_for(user, query, *, answers=(), unresolved=(), **context):
    """Resolves a query that no interpreter made."""
    inquiry = Inquiry.open(caller(user), "a sentence", Context.parse(**context))
    read = Interpretation(Verdict.SURE, (reading(inquiry, query, unresolved=unresolved),))
    with inquiry.context.active():
        return conclude(inquiry, read, Answers(inquiry, answers))


def open_one(user, subject, *conditions, **shape):
    """Opens the one record that some conditions, or an order, leave."""
    return ask_for(user, Query(subject, all_of(*conditions), purpose=Open(Page.VIEW), is_single=True, **shape))


def where(path, *values, op="equals"):
    """Text is what was said. Any other value is bound already."""
    given = (Value(said=v) if isinstance(v, str) else v if isinstance(v, Value) else Value(v) for v in values)
    return Compare(path, Operator(op), tuple(given))
