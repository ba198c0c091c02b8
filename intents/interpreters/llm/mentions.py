"""Makes mentions of a model's proposal for a page that has parameters, such as an add form or a report."""

from collections.abc import Sequence
from decimal import Decimal

from django.db.models import Model

from intents.enums import DataType, Operator, ParameterType
from intents.interpreters.llm.proposals import NUMBER, THIS, Proposal, hers
from intents.language.periods import find_periods
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Mention, Reading, Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import moment_for, scalar
from realms.mappers import Match
from realms.text.tokens import Sentence

_AFTER_THE_END = (Operator.GREATER, Operator.LESS_OR_EQUAL)


def mentions_of(inquiry: Inquiry, proposal: Proposal, own: Reading) -> tuple[tuple[Mention, ...], list[str]]:
    """The mentions, and the words that fit no parameter. `own` is the local reading of the same page."""
    slots, mentions, unused = inquiry.program(own.resolver).slots, list[Mention](), list[str]()
    for filling in dict.fromkeys(proposal.parameters):
        values, said = filling.values, hers(inquiry, filling.words, *filling.values)
        if filling.operator in (Operator.EMPTY, Operator.NOT_EMPTY):
            mentions.append(Mention(filling.name, Operator(filling.operator), (), said))
        elif values and (slot := slots.get(filling.name)):
            mentions.append(_mention(inquiry, slot, _allowed(slot, filling.comparison), values, said, own))
        elif values or filling.words:
            unused.append(said)
    return tuple(mentions), unused


def recalled(inquiry: Inquiry, slot: Slot) -> Model | None:
    """What THIS means for the slot, if she may use it there."""
    if not (slot.table and slot.holds_keys):
        return None
    model = slot.table.model._meta.concrete_model
    record = next((one for one in inquiry.context.records if one.model._meta.concrete_model is model), None)
    return slot.table.rows.get(record.key) if record else None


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
    if kind in (DataType.INTEGER, DataType.NUMERIC) and NUMBER.fullmatch(text):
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
