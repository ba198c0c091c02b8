"""What a model proposes: one flat shape for any page or question, which is validated before it is read."""

import re
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum, auto
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from intents.enums import Operator
from intents.interpreters.llm.client import ModelError
from intents.interpreters.llm.links import has_link
from intents.interpreters.llm.messages import Json
from intents.pipeline.inquiry import Inquiry
from realms.text.tokens import clean

NONE = "none"
THIS = "this"
"""The value that stands for the record that she is on or last touched. Its name and key stay here."""

ME = "me"
RECORD, SEARCH, ACTION = "_record", "_search", "_action"
ASSIGNING = ("set", "add", "remove")
OPERATORS = (*Operator.values, *ASSIGNING)
NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,12})?")


class Goal(StrEnum):
    """What is to be done with a list's records."""

    LIST = auto()
    ANSWER = auto()
    VIEW = auto()
    EDIT = auto()
    HISTORY = auto()
    DELETE = auto()
    ACTION = auto()


def _as_words(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return clean(str(value)) if isinstance(value, str | int | float) else value


Words = Annotated[str, BeforeValidator(_as_words), Field(max_length=1000)]


def _as_list(given: Any) -> Any:
    return [item for item in (given if isinstance(given, list | tuple) else [given]) if item != ""]


Listed = Annotated[tuple[Words, ...], BeforeValidator(_as_list), Field(max_length=20)]


class _Lenient(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        is_object = isinstance(data, dict)
        return {key: value for key, value in data.items() if value is not None or key == "page"} if is_object else data


class Filling(_Lenient):
    name: Words
    operator: Operator | Literal["set", "add", "remove"] = Operator.EQUALS
    values: Listed = ()
    words: Words = ""
    or_previous: bool = False

    @property
    def comparison(self) -> Operator:
        """On a page with parameters, to set one is to give its value."""
        if isinstance(self.operator, Operator):
            return self.operator
        return Operator.NOT_EQUALS if self.operator == "remove" else Operator.EQUALS


class Proposal(_Lenient):
    """From `goal` to `refines`, it speaks of a list's records only."""

    page: Annotated[Words, BeforeValidator(lambda given: NONE if given is None else given)]
    parameters: tuple[Filling, ...] = Field((), max_length=20)
    goal: Annotated[Goal, BeforeValidator(lambda given: given or Goal.LIST)] = Goal.LIST
    show: Listed = ()
    group: Listed = ()
    order: Listed = ()
    limit: int = Field(0, ge=0)
    refines: bool = False
    unused: Listed = ()


def schema(pages: Sequence[str]) -> Json:
    """Written out, as strict servers want every key required and others cannot follow a reference."""

    def record(**properties: Json) -> Json:
        return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}

    def one_of(choices: Iterable[str]) -> Json:
        return {**text, "enum": [*choices]}

    text: Json = {"type": "string"}
    texts, flag = {"type": "array", "items": text}, {"type": "boolean"}
    filling = record(name=text, operator=one_of(OPERATORS), values=texts, words=text, or_previous=flag)
    return record(
        page=one_of(pages),
        goal=one_of(map(str, Goal)),
        parameters={"type": "array", "items": filling},
        show=texts,
        group=texts,
        order=texts,
        limit={"type": "integer"},
        refines=flag,
        unused=texts,
    )


def validate(document: object, pages: Collection[str], typed: str) -> Proposal:
    """`typed` is all that she wrote."""
    try:
        proposal = Proposal.model_validate(document)
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, item['loc']))}: {item['msg']}" for item in error.errors()[:3])
        raise ModelError("the answer has the wrong shape", "; ".join(problems)) from None
    if proposal.page not in pages:
        raise ModelError("the answer names a page that was not offered")
    if any(has_link(value, typed) for filling in proposal.parameters for value in filling.values):
        raise ModelError("the answer holds a link that the user did not write")
    return proposal


def hers(inquiry: Inquiry, *texts: str) -> str:
    """The first of the texts that she wrote, or else her whole sentence. A model is never quoted as if it were her."""
    sentence = inquiry.sentence.text
    found = (re.search(re.escape(text), sentence, re.IGNORECASE) for text in texts if text)
    return next((match[0] for match in found if match), sentence)
