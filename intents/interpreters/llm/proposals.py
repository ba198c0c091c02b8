"""What a model proposes for a page: validated, and then made a reading like any other."""

import re
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from typing import Annotated, Any

from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from intents.enums import DataType, Operator, ParameterType
from intents.interpreters.llm.chat import Json
from intents.interpreters.llm.client import ModelError
from intents.interpreters.llm.links import has_link
from intents.language.periods import find_periods
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Mention, Reading, Term, Unresolved
from intents.pipeline.slots import Slot
from intents.pipeline.values import moment_for, scalar
from realms.mappers import Match
from realms.text.tokens import Sentence, clean, words

NONE = "none"
THIS = "this"
"""The value that stands for the record that she is on or last touched. Its name and key stay here."""

_NUMBER = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,12})?")
_AFTER_THE_END = (Operator.GREATER, Operator.LESS_OR_EQUAL)


def _as_words(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return clean(str(value)) if isinstance(value, str | int | float) else value


Words = Annotated[str, BeforeValidator(_as_words), Field(max_length=1000)]


class _Lenient(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        is_object = isinstance(data, dict)
        return {key: value for key, value in data.items() if value is not None or key == "page"} if is_object else data


class Filling(_Lenient):
    name: Words
    operator: Operator = Operator.EQUALS
    values: Annotated[
        tuple[Words, ...], BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given])
    ] = Field((), max_length=10)
    words: Words = ""


class Proposal(_Lenient):
    page: Annotated[Words, BeforeValidator(lambda given: NONE if given is None else given)]
    parameters: tuple[Filling, ...] = Field((), max_length=20)
    unused: tuple[Words, ...] = Field((), max_length=20)


def schema(pages: Sequence[str]) -> Json:
    """Written out, as strict servers want every key required and others cannot follow a reference."""

    def record(**properties: Json) -> Json:
        return {"type": "object", "properties": properties, "required": [*properties], "additionalProperties": False}

    text: Json = {"type": "string"}
    texts = {"type": "array", "items": text}
    filling = record(name=text, operator={**text, "enum": Operator.values}, values=texts, words=text)
    return record(page={**text, "enum": [*pages]}, parameters={"type": "array", "items": filling}, unused=texts)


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


def reading_of(inquiry: Inquiry, proposal: Proposal, local: Sequence[Reading]) -> Reading:
    resolver = inquiry.permitted[proposal.page]
    own = next((reading for reading in local if reading.resolver is resolver), Reading(resolver, 0))
    slots = inquiry.program(resolver).slots
    mentions, unused = list[Mention](), [*proposal.unused]
    for filling in dict.fromkeys(proposal.parameters):
        values = tuple(filter(None, filling.values))
        said = _hers(inquiry, filling.words, *values)
        if filling.operator in (Operator.EMPTY, Operator.NOT_EMPTY):
            mentions.append(Mention(filling.name, filling.operator, (), said))
        elif values and (slot := slots.get(filling.name)):
            mentions.append(_mention(inquiry, slot, _allowed(slot, filling.operator), values, said, own))
        elif values or filling.words:
            unused.append(said)
    left = dict.fromkeys(_hers(inquiry, text) for text in unused if text)
    unresolved = tuple(Unresolved(text, _("This page cannot apply that condition.")) for text in left)
    unresolved += tuple(_overlooked(own, mentions, left))
    # A model gives no measure of its confidence, so its choice counts as just sure enough.
    score = max(own.score, inquiry.catalog.profile.sure_threshold)
    return Reading(resolver, score, tuple(mentions), unresolved, refines=own.refines, is_complete=not unresolved)


def recalled(inquiry: Inquiry, slot: Slot) -> Model | None:
    """What THIS means for the slot, if she may use it there."""
    if not (slot.table and slot.holds_keys):
        return None
    model = slot.table.model._meta.concrete_model
    record = next((one for one in inquiry.context.records if one.model._meta.concrete_model is model), None)
    return slot.table.rows.get(record.key) if record else None


def _overlooked(own: Reading, mentions: Sequence[Mention], unused: Collection[str]) -> Iterator[Unresolved]:
    """The conditions that the local interpreter found for this page and the model passed over in silence."""
    texts = [*unused, *(mention.text for mention in mentions), *(t.text for mention in mentions for t in mention.terms)]
    covered, slots = {word for text in texts for word in words(text)}, {mention.slot for mention in mentions}
    for mention in own.mentions:
        if mention.text and mention.slot not in slots and covered.isdisjoint(words(mention.text)):
            yield Unresolved(mention.text, _("It is not clear what that asks for."))


def _hers(inquiry: Inquiry, *texts: str) -> str:
    """The first of the texts that she wrote, or else her whole sentence. A model is never quoted as if it were her."""
    sentence = inquiry.sentence.text
    found = (re.search(re.escape(text), sentence, re.IGNORECASE) for text in texts if text)
    return next((match[0] for match in found if match), sentence)


def _allowed(slot: Slot, operator: Operator) -> Operator:
    """The prompt does not say whether a text is matched whole or in part."""
    alike = [Operator.EQUALS, Operator.CONTAINS]
    if operator in alike and operator not in slot.parameter.operators:
        return next((other for other in alike if other in slot.parameter.operators), operator)
    return operator


def _mention(
    inquiry: Inquiry, slot: Slot, operator: Operator, values: Sequence[str], said: str, own: Reading
) -> Mention:
    if slot.parameter.data_type in (DataType.DATE, DataType.DATETIME) and not slot.source:
        return _of_dates(inquiry, slot, operator, values, said)
    # Words such as "my" and "her" mean what the local interpreter found them to mean.
    found = {term.text.casefold(): term for one in own.mentions if one.slot == slot.name for term in one.terms}
    terms = (found.get(text.casefold()) if slot.table else None for text in values)
    return Mention(
        slot.name,
        operator,
        tuple(term or _term(inquiry, slot, text) for term, text in zip(terms, values, strict=True)),
        said,
    )


def _term(inquiry: Inquiry, slot: Slot, text: str) -> Term:
    """JSON's way to write a value is read here, since her language may write numbers differently."""
    kind = slot.parameter.data_type
    if text.casefold() == THIS and slot.holds_keys:
        row = recalled(inquiry, slot)
        return Term(text, (Match(row.pk, ""),) if row else ())
    if slot.source and slot.parameter.parameter_type is not ParameterType.ROWS_PER_PAGE:
        return Term(text)
    if kind is DataType.BOOLEAN and text in ("true", "false"):
        return Term(text, (scalar(text == "true"),))
    if kind in (DataType.INTEGER, DataType.NUMERIC) and _NUMBER.fullmatch(text):
        number = Decimal(text)
        if kind is DataType.NUMERIC:
            return Term(text, (scalar(number),))
        return Term(text, (scalar(int(number)),) if number == int(number) else ())
    return Term(text)


def _of_dates(inquiry: Inquiry, slot: Slot, operator: Operator, values: Sequence[str], said: str) -> Mention:
    """The calendar is worked out here, as models miscount days."""
    is_forward = slot.parameter.parameter_type is not ParameterType.FILTER
    periods = []
    for text in values:
        found = find_periods(Sentence(text), inquiry.language, inquiry.context.local_now, future=is_forward)
        if len(found) != 1 or found[0].problem or not found[0].values:
            return Mention(slot.name, Operator.EQUALS, (Term(said, ()),), said)
        periods.append(found[0])
    first, days = periods[0], tuple(day for period in periods for day in period.values)
    if len(periods) > 1:
        days = (days[0], days[-1]) if operator is Operator.BETWEEN else days
    elif operator in (Operator.EQUALS, Operator.BETWEEN) or first.operator not in (Operator.EQUALS, Operator.BETWEEN):
        operator = first.operator
    elif operator is not Operator.NOT_EQUALS:
        days = days[-1:] if operator in _AFTER_THE_END else days[:1]
    terms = tuple(Term(said, (scalar(moment_for(slot.parameter, day)),)) for day in days)
    return Mention(slot.name, operator, terms, said)
