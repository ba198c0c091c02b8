"""What a conversation carries from one turn to the next."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from intents.pipeline.clarifications import Answer, Clarification
from intents.pipeline.context import Context, Record
from intents.query.errors import InvalidQueryError
from intents.query.serialization import load
from intents.query.tree import Query
from intents.resolution import Resolution
from security.specs import Spec, find_model

MOST_RECORDS = 10

Claim = tuple[str, str]
"""A model's label and a key. No name is kept, and whoever uses the row authorizes it again."""
Stored = dict[str, Any] | None
"""A query as JSON. It is checked again whenever it is used."""


class Question(Spec):
    """A clarification that she has not answered, with all that it takes to resolve her sentence again."""

    clarification: Clarification
    sentence: str
    answers: tuple[Answer, ...]
    language: str
    url: str
    records: tuple[Claim, ...]
    previous: Stored = None
    selected: tuple[Claim, ...] = ()
    is_about_intent: bool
    filled: tuple[str, ...]
    """The slots that have a value already."""
    labels: tuple[str, ...]
    """What the others are called."""

    def restore(self, context: Context) -> Context:
        remembered, previous = _records(self.records), _query(self.previous)
        context = replace(context, language=self.language, url=self.url, selected=_records(self.selected))
        return replace(context, remembered=remembered, previous=previous)


class Memory(Spec):
    records: tuple[Claim, ...] = ()
    """Latest first."""
    list_url: str = ""
    query: Stored = None
    """The last list or answer, unless she has gone to another list since."""
    page_url: str = ""
    """Where her browser was at her last message."""
    time_zone: str = ""
    question: Question | None = None
    has_model_asked: bool = False
    """The last reply was a language model's question, so her next message is for it."""

    def arrive(self, context: Context) -> tuple[Self, Context]:
        """The memory and the context for a new message.

        A page that she went to since her last message, or ticked rows on, comes first. One that she merely stayed on
        gives way to what the conversation has touched since.
        """
        here = context.location if context.url != self.page_url or context.selected else None
        changes: dict[str, object] = {"page_url": context.url, "time_zone": getattr(context.time_zone, "key", "")}
        if here and here.record:
            changes["records"] = self._latest(claims([here.record]))
        if (
            here
            and here.query is not None
            and (context.selected or here != replace(context, url=self.list_url).location)
        ):
            changes |= {"list_url": context.url, "query": None}
        memory = self.model_copy(update=changes)
        url = context.url if here else memory.list_url or ("" if context.location else context.url)
        return memory, replace(context, url=url, remembered=_records(memory.records), previous=_query(memory.query))

    def touch(self, resolution: Resolution, query: Stored = None) -> Self:
        """The memory after a page was opened or a function was called. `query` is that of a list or an answer."""
        arguments = sorted(resolution.arguments, key=lambda argument: not argument.slot.is_record)
        rows = [value.row for argument in arguments for value in argument.values if value.row]
        records = self._latest(claims(Record(type(row), row.pk) for row in rows))
        changes: dict[str, object] = {"records": records, "query": query or self.query}
        page = replace(resolution.inquiry.context, url=resolution.url or "").location
        if page and page.query is not None:
            changes |= {"list_url": resolution.url, "query": query}
        return self.model_copy(update=changes)

    def asking(self, question: Question | None) -> Self:
        return self.model_copy(update={"question": question, "has_model_asked": False})

    def _latest(self, touched: Iterable[Claim]) -> tuple[Claim, ...]:
        return tuple(dict.fromkeys([*touched, *self.records]))[:MOST_RECORDS]


def claims(records: Iterable[Record]) -> tuple[Claim, ...]:
    return tuple((record.model._meta.label_lower, str(record.key).replace("\0", "")) for record in records)


def _records(claimed: Iterable[Claim]) -> tuple[Record, ...]:
    return tuple(Record(model, key) for label, key in claimed if (model := find_model(label)))


def _query(stored: Stored) -> Query | None:
    with suppress(InvalidQueryError):
        return load(stored) if stored else None
    return None
