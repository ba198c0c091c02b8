"""Turns a query that asks for a change into a call that waits for confirmation. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from assistant.changes.actions import Action
from assistant.changes.deletions import Deletion
from assistant.changes.edits import Edit
from assistant.changes.operations import Proposal
from assistant.changes.plans import ChangeKind, Plan, RefusalError
from assistant.changes.subjects import Subject
from assistant.functions import calls
from assistant.functions.specs import StoredArgument
from assistant.models import FunctionCall
from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.pipeline.context import Context
from intents.programs.list_links import list_url
from intents.query.budget import reading
from intents.query.compiling import matching, sort
from intents.query.formats import written
from intents.query.tree import Compare, Delete, Query, RunAction, SetFields, Value
from intents.query.values import scalar
from security.conf import options
from security.errors import contained
from security.permissions.rows import intersect

MOST_LINKED_KEYS = 100


def propose(schema: LiveSchema, query: Query, context: Context, *, is_about_page: bool = False) -> FunctionCall:
    """An unsaved call, for a query that is bound and checked. With `is_about_page`, she said "these"."""
    subject = Subject(schema, query.subject)
    with contained(f"a change of {subject.entity}"), transaction.atomic(subject.database):
        call = _propose(subject, query, context, is_about_page)
        transaction.set_rollback(True, subject.database)  # A host's form may write while it is validated.
        return call
    raise RefusalError(_("The admin failed on it. Use its own page."))


def _propose(subject: Subject, query: Query, context: Context, is_about_page: bool) -> FunctionCall:
    subject.words.time_zone = context.time_zone
    ticked = context.ticked(subject.model) if is_about_page else []
    plan = Plan(kind=ChangeKind.EDIT, entity=subject.entity, model=subject.model._meta.label_lower)
    match query.purpose:
        case SetFields(assignments):
            edit = Edit(subject, plan)
            proposal = edit.propose(_keys(subject, query, context, ticked), assignments, context.time_zone)
        case RunAction(name):
            plan.kind, plan.action = ChangeKind.ACTION, name
            proposal = Action(subject, plan).propose(_keys(subject, query, context, ticked))
        case Delete():
            plan.kind = ChangeKind.DELETE
            proposal = Deletion(subject, plan).propose(_keys(subject, query, context, ticked))
        case _:
            raise ValueError("The query asks for no change.")
    is_plain = not (ticked or query.limit)
    plan.row_count, plan.url = len(proposal.rows), _url(subject, query if is_plain else None, proposal, context)
    chips = [("_rows", _("records"), _which(subject, query, is_ticked=bool(ticked))), *proposal.chips]
    return calls.new_call(
        subject.caller,
        f"admin_{plan.kind}",
        proposal.title,
        context.language,
        [StoredArgument(name=name, label=label, feedback=text) for name, label, text in chips],
        change=plan.model_dump(mode="json"),
        change_rows=[asdict(row) for row in proposal.rows],
    )


def _keys(subject: Subject, query: Query, context: Context, ticked: Sequence[str]) -> list[str]:
    schema, entity, most = subject.schema, subject.entity, options().max_changed_rows
    rows = matching(schema, entity, query.where, context.time_zone).using(subject.database)
    if query.order:
        rows = sort(schema, entity, rows, query.order)
    else:
        # In the list's own order, so that the card shows the rows that she sees first.
        rows = intersect(subject.listed.queryset, rows)
        rows = rows if rows.ordered else rows.order_by("pk")
    if ticked:
        rows = rows.filter(pk__in=[row.pk for row in subject.listed.among(ticked)])
    wanted = min(query.limit, most + 1) if query.order and query.limit else most + 1
    with reading(subject.database, options().result_timeout):
        found = list(rows.values_list("pk", flat=True)[:wanted])
    names = {"rows": subject.words.noun(entity, is_plural=True), "limit": written(most, is_amount=True)}
    if len(found) > most:
        raise RefusalError(_("That is more than %(limit)s %(rows)s, the most for one change. Narrow it down.") % names)
    if not found:
        raise RefusalError(_("No %(rows)s fit that, so there is nothing to change.") % names)
    if query.limit and len(found) > query.limit:
        raise RefusalError(_("More %(rows)s fit than you asked for. Say which ones.") % names)
    return list(dict.fromkeys(map(str, found)))


def _which(subject: Subject, query: Query, *, is_ticked: bool) -> str:
    if not (query.where or query.limit):
        noun = {"rows": subject.words.noun(subject.entity, is_plural=True)}
        return _("the ticked %(rows)s") % noun if is_ticked else _("all %(rows)s") % noun
    if query.limit:
        rows = subject.words.query(Query(query.subject, query.where, order=query.order, limit=query.limit))
    else:
        rows = subject.words.rows(query.subject, query.where)
    return _("the ticked %(rows)s") % {"rows": rows} if is_ticked else rows


def _url(subject: Subject, query: Query | None, proposal: Proposal, context: Context) -> str | None:
    """A link by key still shows the rows once they have changed. For many, the condition must do."""
    keys = tuple(Value(scalar(subject.model._meta.pk.to_python(row.key))) for row in proposal.rows)
    conditions = [Compare("", Operator.EQUALS, keys)] if len(keys) <= MOST_LINKED_KEYS or not query else []
    links = (
        list_url(subject.schema, Query(subject.entity, where), context)
        for where in (*conditions, *([query.where] if query else []))
    )
    return next(filter(None, links), None)
