"""Lets the user correct a guess: take another reading, or change or remove one of its values.

A correction travels as an answer, so it holds for one user and one sentence, and nothing is stored.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from intents.enums import Operator
from intents.language.amounts import find_amounts
from intents.pipeline.clarifications import Answer, Answers, invalid_answer, option_id
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Mention, Term
from intents.pipeline.slots import Handle
from intents.programs.stock_filters import as_comparison
from intents.query.schema import Kind, fields_along
from intents.query.tree import Compare, Condition, Search, Value
from realms.text.tokens import Sentence


def removal_id(handle: Handle) -> str:
    """The option that removes the value."""
    return option_id(handle.id, "remove")


def picking(answers: Answers, identity: str) -> Answer:
    """The answer that takes the reading with this identity, whatever its rank."""
    asked = answers.clarification_id("pick")
    return Answer(asked, option_id(asked, identity))


def picked(answers: Answers, identities: Sequence[str]) -> int | None:
    """Which reading she took, if she took one."""
    if not (answer := answers.take(answers.clarification_id("pick"))):
        return None
    for position, identity in enumerate(identities):
        if picking(answers, identity).option_id == answer.option_id:
            return position
    raise invalid_answer()


@dataclass(frozen=True)
class Corrections:
    """Those of one reading. Each method gives a part as she wants it, or None if she removed it, and its handle."""

    inquiry: Inquiry
    answers: Answers
    resolver: str

    def condition(
        self, entity: str, condition: Condition, position: int, *, is_required: bool = False
    ) -> tuple[Condition | None, Handle]:
        compare = as_comparison(condition)
        has_values = isinstance(condition, Search) or bool(compare and compare.values)
        handle, answer = self._take(f"condition {position}", is_changeable=has_values, is_removable=not is_required)
        if not (answer and answer.text):
            return None if answer else condition, handle
        return self._compared_with(entity, compare, answer.text) if compare else Search(answer.text), handle

    def mention(self, mention: Mention, position: int, *, is_required: bool) -> tuple[Mention | None, Handle]:
        part = f"mention {position}"
        handle, answer = self._take(part, is_changeable=bool(mention.terms), is_removable=not is_required)
        if not (answer and answer.text):
            return None if answer else mention, handle
        changed = replace(mention, operator=_of_one_value(mention.operator), terms=(Term(answer.text),))
        return replace(changed, text=answer.text), handle

    def control(self, name: str) -> tuple[bool, Handle]:
        """Whether a list's order or page size is kept."""
        handle, answer = self._take(name, is_changeable=False, is_removable=True)
        return answer is None, handle

    def _take(self, part: str, *, is_changeable: bool, is_removable: bool) -> tuple[Handle, Answer | None]:
        handle = Handle(self.answers.clarification_id("correction", self.resolver, part), is_changeable, is_removable)
        if answer := self.answers.take(handle.id):
            if not (is_changeable if answer.text else is_removable and answer.option_id == removal_id(handle)):
                raise invalid_answer()
            self.answers.allow_unused()  # She may have been asked about the value that is now gone.
        return handle, answer

    def _compared_with(self, entity: str, compare: Compare, typed: str) -> Compare:
        """A number may bring a comparison of its own, as in "under 20". Binding does the same for dates."""
        fields = fields_along(self.inquiry.schema, entity, compare.path)
        is_number = fields and fields[-1].kind is Kind.NUMBER
        match find_amounts(Sentence(typed), self.inquiry.language) if is_number else ():
            case [amount] if amount.values and not amount.unit and amount.operator is not Operator.EQUALS:
                return Compare(compare.path, amount.operator, tuple(Value(number, typed) for number in amount.values))
        return replace(compare, operator=_of_one_value(compare.operator), values=(Value(None, typed),))


def _of_one_value(operator: Operator) -> Operator:
    return Operator.EQUALS if operator is Operator.BETWEEN else operator
