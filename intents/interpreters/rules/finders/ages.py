"""Claims on an age, for a list that has only the date of birth."""

from collections.abc import Iterator
from datetime import date, timedelta

from intents.enums import DataType, Operator
from intents.interpreters.rules.candidates import Candidate, is_default
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.marks import mask_of
from intents.language.amounts import Amount
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import scalar

_OLDEST = 130


def birth_slots(candidate: Candidate) -> list[Slot]:
    return [s for s in candidate.typed(DataType.DATE) if Role.BIRTH in candidate.roles(s) and not is_default(s)]


def find_ages(candidate: Candidate) -> Iterator[Claim]:
    marks = candidate.marks
    for slot in birth_slots(candidate):
        for amount in marks.amounts:
            cue = marks.before(amount.span, (Cue.AGE,)) or marks.after(amount.span, (Cue.AGE,))
            is_age = amount.unit in (None, "year") and amount.dimension in (None, "time") and not amount.is_key
            is_whole = amount.values and all(0 < value < _OLDEST and value == int(value) for value in amount.values)
            if (
                is_age
                and is_whole
                and amount.operator is not Operator.NOT_EQUALS
                and (cue or amount.operator is not Operator.EQUALS)
            ):
                operator, days = _births(amount, marks.now.date())
                terms = tuple(Term(marks.sentence.quote(amount.span), (scalar(day),)) for day in days)
                mask = mask_of(amount.span) | (mask_of(cue) if cue else 0)
                quality = 1 if cue or amount.dimension else 0.9
                yield Claim(mask, quality, slot=slot, operator=operator, terms=terms, is_labelled=True)


def _births(amount: Amount, today: date) -> tuple[Operator, tuple[date, ...]]:
    """Someone is "over 65" from her 65th birthday on."""

    def turned(years: int) -> date:
        return today.replace(year=today.year - years, day=min(today.day, 28) if today.month == 2 else today.day)

    low, high = int(amount.values[0]), int(amount.values[-1])
    if amount.operator in (Operator.GREATER, Operator.GREATER_OR_EQUAL):
        return Operator.LESS_OR_EQUAL, (turned(low),)
    if amount.operator in (Operator.LESS, Operator.LESS_OR_EQUAL):
        return Operator.GREATER, (turned(high + (amount.operator is Operator.LESS_OR_EQUAL)),)
    return Operator.BETWEEN, (turned(high + 1) + timedelta(days=1), turned(low))
