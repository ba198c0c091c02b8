"""Links from amounts."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from intents.enums import DataType, Operator, ParameterType
from intents.interpreters.local.annotations import positions
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.finders.names import is_counted
from intents.interpreters.local.arguments.links import Kind, Link
from intents.language.amounts import Amount
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.language.units import MONEY, dimension_of
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import numbers_for, scalar


def find_numbers(candidate: Candidate) -> Iterator[Link]:
    annotations = candidate.annotations
    for amount in annotations.amounts:
        if annotations.is_glued(amount.span.start) and annotations.folded[amount.span.start - 1] == "-":
            continue  # The end of a code.
        for slot in filter(is_counted, candidate.typed(DataType.INTEGER, DataType.NUMERIC)):
            own = _dimension(candidate, slot)
            if not (amount.unit and own and amount.dimension != own) and (link := _link(candidate, slot, amount)):
                yield link.plus(*_features(candidate, slot, amount))


def find_page_size(candidate: Candidate) -> Iterator[Link]:
    slots = (s for s in candidate.program.slots.values() if s.parameter.parameter_type is ParameterType.ROWS_PER_PAGE)
    for slot in slots:
        for amount in candidate.annotations.amounts:
            if (cue := candidate.wording.after(amount.span, Cue.PER_PAGE)) and (link := _link(candidate, slot, amount)):
                yield replace(link.plus("labelled", said=cue.positions), is_labelled=True)


def _link(candidate: Candidate, slot: Slot, amount: Amount) -> Link | None:
    link = Link(Kind.NUMBER, positions(amount.span), slot.name, operator=amount.operator)
    numbers = numbers_for(slot.parameter, amount)
    if amount.problem or numbers is None:
        return replace(link, problem=amount.problem or _("That must be a whole number."), features=("problem",))
    is_limited = slot.domain and slot.parameter.parameter_type is not ParameterType.ROWS_PER_PAGE
    if slot.domain and is_limited and not set(map(str, numbers)) <= {str(known.value) for known in slot.domain.values}:
        return None
    text = candidate.annotations.sentence.quote(amount.span)
    return replace(link, terms=tuple(Term(text, (scalar(number),)) for number in numbers))


def _dimension(candidate: Candidate, slot: Slot) -> str | None:
    if slot.parameter.unit:
        return dimension_of(slot.parameter.unit)
    roles = candidate.roles(slot)
    return MONEY if Role.MONEY in roles and Role.COUNT not in roles else None


def _features(candidate: Candidate, slot: Slot, amount: Amount) -> Iterator[str]:
    annotations, own = candidate.annotations, _dimension(candidate, slot)
    is_decimal = slot.parameter.data_type is DataType.NUMERIC
    is_in_label = any(label.span.overlaps(amount.span) for label in candidate.labels(slot))
    is_in_name = amount.unit and any(amount.unit in name.lower() for name in candidate.vocabulary.names(slot.parameter))
    if amount.unit and (own or is_in_label or is_in_name):
        yield "number: its unit fits"
    elif amount.unit:
        yield "number: money as a decimal" if amount.dimension == MONEY and is_decimal else "number: a strange unit"
    else:
        yield "number: bare, as money" if own == MONEY else "number: bare"
    facts = {
        "compared": amount.operator is not Operator.EQUALS,
        "spelled": amount.is_spelled,
        "also a pronoun": annotations.has(amount.span.start, Cue.FILLER),
        "also a date": any(period.span.overlaps(amount.span) for period in annotations.periods),
        "before another word": amount.span.end in annotations.unknown - candidate.label_words,
        "before the noun": amount.span.end in candidate.noun_words and not amount.unit,
        "one of few": slot.domain is not None,
        "the only one": slot.domain is not None and len(slot.domain.values) == 1,
        "a key": amount.is_key != (Role.KEY in candidate.roles(slot)),
    }
    yield from (f"number: {fact}" for fact, holds in facts.items() if holds)
