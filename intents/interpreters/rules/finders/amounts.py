"""Claims on numbers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from intents.enums import DataType, Operator
from intents.interpreters.rules.candidates import Candidate, is_default
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.finders.ages import birth_slots
from intents.interpreters.rules.finders.names import is_counted
from intents.interpreters.rules.marks import Marks, mask_of, word
from intents.language.amounts import Amount
from intents.language.amounts import find_amounts as parse_amounts
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.language.units import MONEY, dimension_of
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import numbers_for, scalar
from realms.text.tokens import Sentence, Span, words


def find_amounts(candidate: Candidate) -> Iterator[Claim]:
    slots = [slot for slot in candidate.typed(DataType.INTEGER, DataType.NUMERIC) if is_counted(slot)]
    for slot in slots:
        yield from _with_limits(candidate, slot)
    for amount in (*candidate.marks.amounts, *_adjoining(candidate.marks)):
        fitting = [slot for slot in slots if _fits(candidate, slot, amount)]
        likely = _likely(candidate, fitting, amount)
        for slot in fitting:
            if claim := _claim(candidate, slot, amount):
                # Quality 0 waits for a label.
                quality = _quality(candidate, slot, amount) if slot in likely else 0
                yield replace(claim, quality=quality, bias=-slots.index(slot) / 500)


def _adjoining(marks: Marks) -> Iterator[Amount]:
    """ "2 or 3" is one range."""
    for one, other in pairwise(
        amount for amount in marks.amounts if amount.operator is Operator.EQUALS and amount.values
    ):
        joiner = marks.after(one.span, (Cue.OR, Cue.AND))
        if joiner and joiner.end == other.span.start and other.values[0] - one.values[0] == 1 and not one.values[0] % 1:
            yield replace(
                other, span=one.span.join(other.span), operator=Operator.BETWEEN, values=one.values + other.values
            )


def _with_limits(candidate: Candidate, slot: Slot) -> Iterator[Claim]:
    """In "6 things or more" the label stands inside the comparison."""
    marks = candidate.marks
    for amount in (amount for amount in marks.amounts if amount.operator is Operator.EQUALS):
        for label in (label for label in candidate.labels(slot) if label.span.start == amount.span.end):
            rest = Span(label.span.end, min(label.span.end + 2, len(marks)))
            closed_up = Sentence(f"{marks.sentence.quote(amount.span)} {marks.text(mask_of(rest))}")
            for whole in parse_amounts(closed_up, marks.language)[:1]:
                span = amount.span.join(Span(rest.start, rest.start + whole.span.end - len(amount.span.positions)))
                if whole.operator is not Operator.EQUALS and (
                    claim := _claim(candidate, slot, replace(whole, span=span))
                ):
                    yield replace(claim, is_labelled=True)


def dimension(candidate: Candidate, slot: Slot) -> str | None:
    """What a number measures. A decimal with no unit is most often money."""
    if slot.parameter.unit:
        return dimension_of(slot.parameter.unit)
    return MONEY if Role.MONEY in candidate.roles(slot) and Role.COUNT not in candidate.roles(slot) else None


def _fits(candidate: Candidate, slot: Slot, amount: Amount) -> bool:
    if candidate.operation and Role.KEY in candidate.roles(slot) and amount.operator is Operator.EQUALS:
        return False  # One key names a record, which must be found among her rows.
    own = dimension(candidate, slot)
    if amount.unit and not slot.parameter.unit and amount.dimension != MONEY:
        # "3 years" suits a plain number that is called "years of service".
        return any(label.span.overlaps(amount.span) for label in candidate.labels(slot)) or own is None
    return amount.dimension is None or own is None or own == amount.dimension or not amount.unit


def _likely(candidate: Candidate, slots: list[Slot], amount: Amount) -> list[Slot]:
    """The slots that an amount means when no label says."""
    slots = [slot for slot in slots if (Role.KEY in candidate.roles(slot)) == amount.is_key]
    if amount.is_key:
        return slots
    named = [s for s in slots if any(label.span.overlaps(amount.span) for label in candidate.labels(s))]
    measured = [slot for slot in slots if amount.dimension and dimension(candidate, slot) == amount.dimension]
    if amount.unit:
        decimals = [s for s in slots if s.parameter.data_type is DataType.NUMERIC and not s.parameter.unit]
        # A unit suits a plain number whose name begins with it.
        akin = [
            s
            for s in slots
            if any(w.startswith(amount.unit) for n in candidate.vocabulary.names(s.parameter) for w in words(n))
        ]
        return named or measured or akin or (decimals if amount.dimension == MONEY else [])
    if candidate.operation is None:
        people = [slot for slot in slots if Role.PEOPLE in candidate.roles(slot)]
        return people if people and Cue.FOR in candidate.marks.introducer(amount.span) else slots
    if amount.dimension:
        return measured
    # A bare number is money, or else all that the list counts.
    money = [slot for slot in slots if dimension(candidate, slot) == MONEY]
    return money or ([] if birth_slots(candidate) else slots)


def _quality(candidate: Candidate, slot: Slot, amount: Amount) -> float:
    marks = candidate.marks
    # "Over 3 things" counts something that this page does not have.
    counted = marks.unknown & ~candidate.subject_mask & ~candidate.label_mask & mask_of(word(amount.span.end))
    if (
        candidate.operation
        and not amount.unit
        and counted
        and marks.text(counted).endswith(marks.language.wording.plurals)
        and marks.text(counted).islower()
    ):
        return 0
    # Beside the noun, plain digits count its records or are their keys: "5 entries", "entries 5 and 6".
    is_plain = marks.sentence.folded[amount.span.start].isdigit() and not amount.unit
    is_beside = any(
        (s.is_plural and s.span.start == amount.span.end and amount.operator is Operator.EQUALS)
        or (s.span.end == amount.span.start and amount.operator is Operator.BETWEEN)
        for s in candidate.own_subjects
    )
    if is_plain and is_beside:
        return 0
    if amount.operator is not Operator.EQUALS or amount.unit or amount.is_key:
        return 0.95
    if candidate.operation is None:
        # "Find me one" counts nothing.
        return 0 if marks.has(amount.span.start, Cue.FILLER) and not marks.has(amount.span.start - 1, Cue.FOR) else 0.6
    if any(period.span.overlaps(amount.span) for period in marks.periods) and candidate.typed(
        DataType.DATE, DataType.DATETIME
    ):
        return 0
    # A bare number says too little of a column, unless it looks like a price.
    is_decimal = amount.values and amount.values[0] != int(amount.values[0])
    is_announced = marks.introducer(amount.span) & {Cue.FOR, Cue.OF, Cue.LINK, Cue.IN}
    return 0.7 if dimension(candidate, slot) == MONEY and (is_decimal or is_announced or is_default(slot)) else 0


def _claim(candidate: Candidate, slot: Slot, amount: Amount) -> Claim | None:
    claim = Claim(mask_of(amount.span), 1, slot=slot, operator=amount.operator)
    numbers = numbers_for(slot.parameter, amount)
    if amount.problem or numbers is None:
        return replace(claim, problem=amount.problem or _("That must be a whole number."))
    if slot.domain and not {str(number) for number in numbers} <= {str(known.value) for known in slot.domain.values}:
        return None
    text = candidate.marks.sentence.quote(amount.span)
    return replace(claim, terms=tuple(Term(text, (scalar(number),)) for number in numbers))
