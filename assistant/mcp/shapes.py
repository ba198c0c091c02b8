"""What several tools take and give. The names are those of the GraphQL API."""

from collections.abc import Sequence
from datetime import datetime
from enum import Enum
from typing import Annotated, Any, ClassVar, TypeVar

from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue
from pydantic.alias_generators import to_camel
from pydantic_core import from_json

from intents.pipeline import clarifications
from intents.pipeline.context import Context
from intents.query.serialization import VERSION
from security.conf import options
from security.errors import Code, UsherError

T = TypeVar("T")

USUAL_SIZE = 20

Name = Annotated[str, BeforeValidator(lambda value: value.name if isinstance(value, Enum) else value)]
"""A member of an enumeration, as GraphQL writes it."""
NextStart = Annotated[int | None, Field(description="Pass it as `start` for the next page. Null on the last.")]


class _Shape(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True, use_attribute_docstrings=True
    )


class Input(_Shape, extra="forbid"):
    spells_out_query: ClassVar[bool] = False
    """Whether its `query` gets the typed query's schema, which is too long to give twice."""


class Output(_Shape, from_attributes=True):
    pass


class Paged(Input):
    size: int | None = Field(None, ge=1)
    """How many rows or items to give."""
    start: int = Field(0, ge=0, le=10**9)
    """How many to skip."""

    def limit(self, usual: int = USUAL_SIZE) -> int:
        most = options().max_page_size
        if self.size and self.size > most:
            message = _("size may be up to %(most)d. Use start for the rest.") % {"most": most}
            raise UsherError(Code.LIMIT_EXCEEDED, message)
        return self.size or min(usual, most)

    def next_start(self, given: int, total: int) -> int | None:
        return self.start + given if given and self.start + given < total else None

    def page_of(self, items: Sequence[T]) -> tuple[Sequence[T], int | None]:
        page = items[self.start : self.start + self.limit(options().max_page_size)]
        return page, self.next_start(len(page), len(items))


class ContextInput(Input):
    now: datetime | None = None
    """What relative dates count from. By default, the present."""
    time_zone: str | None = None
    """The user's, such as Europe/Madrid."""
    language: str | None = None
    """Of the answer, such as es."""
    url: str | None = None
    """A page, such as an earlier answer's `url`, that gives "this one" and "only those..." a meaning."""


class AnswerInput(Input):
    """The reply to a clarification: one of its options, or text."""

    clarification_id: str
    option_id: str | None = None
    text: str | None = None


class Resolving(Input):
    context: ContextInput | None = None
    answers: list[AnswerInput] | None = Field(None, max_length=50)
    """To reply to a `clarification`, repeat the call unchanged, with every answer so far."""

    @property
    def circumstances(self) -> dict[str, Any]:
        """As `resolve` and `run_query` take them."""
        answers = [clarifications.Answer(a.clarification_id, a.option_id, a.text or None) for a in self.answers or ()]
        return {"context": Context.parse(**dict(self.context or {})), "answers": answers}


class Parameter(Output):
    name: str
    label: str
    operator: Name
    value: JsonValue
    feedback: str
    """The value as the user is shown it."""


class Option(Output):
    id: str
    label: str


class Clarification(Output):
    """A question. Put it to the user unless you know the answer."""

    id: str
    question: str
    options: list[Option]


def _as_document(query: object) -> object:
    """Models often leave out the wrapper, and some clients send an object as text."""
    query = from_json(query) if isinstance(query, str) else query
    return {"version": VERSION, "query": query} if isinstance(query, dict) and "subject" in query else query


Document = Annotated[dict[str, Any], BeforeValidator(_as_document)]
