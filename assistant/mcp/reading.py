"""The tools that answer a sentence or a typed query."""

from dataclasses import replace
from typing import Literal, Self

from pydantic import Field, JsonValue

from assistant.answers.downloads import as_table
from assistant.mcp.shapes import Clarification, Document, Name, NextStart, Output, Paged, Parameter, Resolving
from assistant.mcp.tools import Agent
from intents import graphql, resolution, typed_queries
from intents.introspection.schema import LiveSchema
from intents.query import cells, public, results, tree
from intents.query.values import to_json


class Column(Output):
    label: str
    kind: Name


class Cell(Output):
    value: JsonValue
    """A number, a boolean, text or an ISO date. Null for a record, whose name is in `text`."""
    text: str
    url: str | None
    """The record's page, or the list of a group's rows. Null where the cell before has the same."""

    @classmethod
    def of_row(cls, row: list[cells.Cell]) -> list[Self]:
        urls = [None, *(cell.url for cell in row)]
        return [
            cls(value=to_json(cell.value), text=cell.text, url=None if cell.url == before else cell.url)
            for cell, before in zip(row, urls, strict=False)
        ]


class Result(Output):
    summary: str
    """What was computed. Check that it is what you meant."""
    columns: list[Column]
    rows: list[list[Cell]]
    row_count: int
    """In all pages."""
    next_start: NextStart

    @classmethod
    def of(cls, result: results.Result, paged: Paged) -> Self:
        rows = result.rows(paged.limit(), paged.start)
        return cls(
            summary=result.summary,
            columns=[Column.model_validate(column) for column in result.columns],
            rows=[Cell.of_row(row) for row in rows],
            row_count=result.row_count,
            next_start=paged.next_start(len(rows), result.row_count),
        )


class Intent(Output):
    name: str
    title: str
    description: str


class Unresolved(Output):
    text: str
    reason: str


class Alternative(Output):
    name: str
    title: str
    url: str | None


class Resolution(Output):
    status: Literal["RESOLVED", "NEEDS_INPUT", "AMBIGUOUS", "NO_MATCH"]
    """NEEDS_INPUT and AMBIGUOUS come with a `clarification`."""
    result: Result | None
    unresolved: list[Unresolved]
    """What was asked for and not applied. Tell the user."""
    clarification: Clarification | None
    url: str | None
    """The page that was asked for, or the list of the rows behind the result."""
    base_url: str
    """Put it before any url that begins with a slash."""
    intent: Intent | None
    confidence: float
    parameters: list[Parameter]
    """The conditions that were applied."""
    alternatives: list[Alternative]
    is_command: bool
    """It asks for a change, which has not been made or proposed."""
    query: dict[str, JsonValue] | None
    """The typed query, for run_query or propose_change. You may edit it. Leave sealed values as they are."""

    @classmethod
    def of(cls, agent: Agent, answer: resolution.Resolution, paged: Paged) -> Self:
        with answer.inquiry.context.active():
            told = {
                "status": answer.status.name,
                "result": Result.of(answer.result, paged) if answer.result else None,
                "base_url": agent.base_url,
                "alternatives": [
                    {"name": a.resolver.name, "title": a.title, "url": a.url} for a in answer.alternatives
                ],
                "query": public.publish(answer.inquiry.schema, answer.query) if answer.query else None,
            }
            return cls.model_validate(vars(graphql.Resolution.of(answer)) | told)


class Sentence(Paged, Resolving):
    text: str = Field(examples=["how many files were added last month, by status?"])
    """One short, self-contained sentence, in the application's own words."""


def ask(agent: Agent, given: Sentence) -> Resolution:
    """Ask about the application's records in plain words, or for one of its pages. Changes nothing.

    A question (how many, total, average, who, by month) gives a `result`. A request for a list or a page gives its
    `url` and no rows: pass its `query` to run_query to read them. A command gives a `query` for propose_change.
    Check `result.summary`, `parameters` and `unresolved` against what you meant. If the sentence was misread or is
    intricate, write the query yourself with run_query.
    """
    answer = resolution.resolve(agent.caller.request, given.text, **given.circumstances)
    return Resolution.of(agent, answer, given)


class TypedQuery(Paged, Resolving):
    spells_out_query = True

    query: Document
    """A typed query: one that `ask` gave, or your own."""


def run_query(agent: Agent, given: TypedQuery) -> Resolution:
    """Read records, totals or breakdowns with an exact, typed query. It always gives rows, and changes nothing.

    Take the subject from list_subjects, and its fields from describe_subject. A path joins field names with `__`,
    across up to three relations; the empty path is the record itself. Without `columns` you get the list's own.
    Give a value as {"value": ...} if it is a number, a boolean, an ISO date, exact text or a choice's value. Give a
    record's name, or a period such as "last month", as {"said": "..."}.

    For example, the five owners with the highest total size of shared files this year:
    {"version": 1, "query": {"subject": "app.file.list",
     "where": {"kind": "and", "parts": [
      {"kind": "compare", "path": "status", "values": [{"value": "shared"}]},
      {"kind": "compare", "path": "date", "values": [{"said": "this year"}]}]},
     "groups": [{"kind": "column", "path": "owner"}],
     "columns": [{"kind": "measure", "function": "sum", "path": "size"}],
     "order": [{"key": {"kind": "measure", "function": "sum", "path": "size"}, "is_descending": true}], "limit": 5}}
    Records with no related rows: {"kind": "not", "part": {"kind": "related", "path": "comments"}}.
    """
    answer = typed_queries.run_query(agent.caller.request, given.query, adapt=_with_rows, **given.circumstances)
    return Resolution.of(agent, answer, given)


def _with_rows(schema: LiveSchema, query: tree.Query) -> tree.Query:
    """An agent cannot open a list's page, so it is given the list as a table."""
    if query.has_shape or query.purpose == tree.Answer():
        return replace(query, purpose=tree.Answer())
    return replace(as_table(schema, query), limit=query.limit)
