"""The tools that propose a call or a change. None can confirm one."""

from datetime import datetime
from typing import Any, Literal, Self

from django.utils.translation import gettext as _

from assistant import models
from assistant.changes.proposals import propose
from assistant.functions import calls
from assistant.graphql.types import FunctionCall
from assistant.mcp.shapes import Clarification, Document, Input, Name, Output, Parameter, Resolving
from assistant.mcp.tools import Agent
from intents.introspection.schema import LiveSchema
from intents.query import tree
from intents.typed_queries import run_query
from security.errors import Code, UsherError


class Difference(Output):
    label: str
    before: str
    after: str


class ChangedRow(Output):
    name: str
    differences: list[Difference]


class Change(Output):
    kind: Name
    row_count: int
    rows: list[ChangedRow]
    """The first few."""
    notes: list[str]
    """What else is deleted, and how many rows are left alone."""


class Response(Output):
    type: Name
    message: str


class Proposal(Output):
    status: Literal["NEEDS_INPUT", "AWAITING_CONFIRMATION", "DONE", "FAILED", "CANCELLED", "EXPIRED"]
    """Only with DONE has anything changed. With NEEDS_INPUT nothing was proposed: answer the `clarification`."""
    url: str | None = None
    """Give the user this link, to confirm or cancel in a browser. It does not open for you."""
    id: str | None = None
    title: str | None = None
    parameters: list[Parameter] = []
    change: Change | None = None
    expires_at: datetime | None = None
    option: str | None = None
    """The button that the user pressed."""
    response: Response | None = None
    """What came of it."""
    clarification: Clarification | None = None

    @classmethod
    def of(cls, agent: Agent, call: models.FunctionCall) -> Self:
        told = FunctionCall.of(call)
        url = told.card_url and agent.base_url + told.card_url
        return cls.model_validate(vars(told) | {"status": told.status.name, "url": url})


class Call(Input):
    name: str
    """Its `name` in list_functions."""
    arguments: dict[str, Any] = {}
    """By the names of its parameters."""


def propose_call(agent: Agent, given: Call) -> Proposal:
    """Propose running one of the functions of list_functions. It does not run until the user confirms it.

    Give the user the `url` that comes back, and then read the outcome with get_proposal.
    """
    return Proposal.of(agent, calls.invoke(agent.caller, given.name, given.arguments))


class Command(Resolving):
    query: Document
    """A typed query, in run_query's format, whose `purpose` is a change. `ask` gives one for a command."""


def propose_change(agent: Agent, given: Command) -> Proposal:
    """Propose editing, deleting or running an action on the records that a query finds. Nothing changes until the user
    confirms it.

    describe_subject says what is allowed. Check `change.rowCount`, give the user the `url` that comes back, and then
    read the outcome with get_proposal. For example, to set a field of one record:
    {"version": 1, "query": {"subject": "app.order.list",
     "where": {"kind": "compare", "path": "", "values": [{"said": "the record's name"}]},
     "purpose": {"kind": "set_fields", "assignments": [{"field": "status", "values": [{"value": "closed"}]}]}}}
    The other purposes are {"kind": "run_action", "name": "..."} and {"kind": "delete"}.
    To add a record, `ask` for its form, and give the user that link.
    """
    answer = run_query(agent.caller.request, given.query, adapt=_only_change, **given.circumstances)
    inquiry = answer.inquiry
    if answer.clarification:
        return Proposal(status="NEEDS_INPUT", clarification=Clarification.model_validate(answer.clarification))
    if not answer.query:
        raise UsherError(Code.FORBIDDEN, " ".join(item.reason for item in answer.unresolved))
    with inquiry.context.active():
        return Proposal.of(agent, calls.start(agent.caller, propose(inquiry.schema, answer.query, inquiry.context)))


def _only_change(schema: LiveSchema, query: tree.Query) -> tree.Query:
    if not isinstance(query.purpose, tree.Change):
        raise UsherError(Code.BAD_INPUT, _("The query's purpose must be set_fields, run_action or delete."))
    if isinstance(query.purpose, tree.RunAction) and query.purpose.name not in schema.actions(query.subject):
        raise UsherError(Code.NOT_FOUND, _("No action of that name is available to you."))
    return query


class ProposalId(Input):
    id: str


def get_proposal(agent: Agent, given: ProposalId) -> Proposal:
    """Read whether the user has confirmed a proposal, and what came of it. Call it once the user says so."""
    return Proposal.of(agent, calls.find(agent.caller, given.id))
