"""Maps a reading's mentions to a program's arguments, and asks where it cannot."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.metadata.specs import ResolverSpec
from intents.pipeline.choices import Chooser, UnsettledError, timed_out
from intents.pipeline.clarifications import Answers, Clarification, Option, option_id
from intents.pipeline.corrections import Corrections
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Mention, Reading, Term, Unresolved
from intents.pipeline.slots import Argument, Handle, Slot, Value
from intents.programs import Link
from intents.query.tree import Query
from realms.lookup.timeouts import LookupTimeoutError

_ENDS = {Operator.EMPTY: 0, Operator.NOT_EMPTY: 0, Operator.BETWEEN: 2}
_ALTERNATIVES = (Operator.EQUALS, Operator.NOT_EQUALS)


@dataclass
class Binding:
    """What a reading comes to."""

    resolver: ResolverSpec
    arguments: list[Argument] = field(default_factory=list)
    unresolved: list[Unresolved] = field(default_factory=list)
    clarification: Clarification | None = None
    """The first thing that she must still say."""
    query: Query | None = None
    url: str | None = None

    def follow(self, link: Link) -> None:
        """Take a program's link. What its page cannot take moves from the arguments to the unresolved words."""
        dropped = [argument for argument, _reason in link.dropped]
        self.arguments = [argument for argument in self.arguments if argument not in dropped]
        self.unresolved += link.unresolved
        self.url, self.query = link.url, link.query or self.query


def bind(inquiry: Inquiry, reading: Reading, answers: Answers, *, with_link: bool = True) -> Binding:
    binder = _Binder(inquiry, reading, answers)
    binding, program = binder.run(), binder.program
    if with_link and program.opens_page and not binding.clarification:
        binding.follow(program.link(binding.arguments))
    return binding


class _Binder:
    def __init__(self, inquiry: Inquiry, reading: Reading, answers: Answers) -> None:
        self.inquiry, self.reading, self.answers = inquiry, reading, answers
        self.program = inquiry.program(reading.resolver)
        self.chooser = Chooser(inquiry, answers, reading.resolver.name)
        self.binding = Binding(reading.resolver, unresolved=list(reading.unresolved))

    def run(self) -> Binding:
        mentions = list(self.reading.mentions)
        said = {mention.slot for mention in mentions}
        required = [parameter.name for parameter in self.reading.resolver.parameters if parameter.required]
        mentions += [Mention(name, Operator.EQUALS, (Term(""),), "") for name in required if name not in said]
        corrections = Corrections(self.inquiry, self.answers, self.reading.resolver.name)
        for position, guess in enumerate(mentions):
            mention, handle = corrections.mention(guess, position, is_required=guess.slot in required)
            if mention is None:
                continue
            try:
                if chosen := self._choose_slot(mention):
                    self._bind(chosen, handle)
            except LookupTimeoutError:
                self._give_up(mention, timed_out(), is_final=True)
        self.binding.clarification = self.chooser.clarification
        return self.binding

    def _choose_slot(self, mention: Mention) -> Mention | None:
        if not mention.rivals:
            return mention
        asked = self.answers.clarification_id(self.reading.resolver.name, "slot", mention.text)
        rivals = (mention, *mention.rivals)
        options = tuple(Option(option_id(asked, m.slot), self.program.slots[m.slot].parameter.caption) for m in rivals)
        question = Clarification(asked, _("What does “%(text)s” refer to?") % {"text": mention.text}, options)
        answer = self.answers.take(asked)
        if answer and (position := question.position_of(answer, by_words=True)) is not None:
            return rivals[position]
        self.chooser.ask(question)
        return None

    def _bind(self, mention: Mention, handle: Handle | None = None) -> None:
        slot, operator = self.program.slots.get(mention.slot), mention.operator
        if slot is None or operator not in slot.parameter.operators:
            return self._give_up(mention, _("This page cannot apply that condition."))
        is_repeated = slot.is_record and not self.program.opens_page  # A function is then called once for each.
        takes_many = (slot.parameter.is_collection or is_repeated) and operator in _ALTERNATIVES
        if len(mention.terms) != _ENDS.get(operator, 1) and not (takes_many and mention.terms):
            return self._give_up(mention, _("This page takes one value for that at a time."))
        values: list[Value | None] = []
        for number, term in enumerate(mention.terms):
            may_describe = takes_many and slot.is_record and term.text and term.matches is None
            described = self.program.described_rows(self.inquiry, slot, term.text) if may_describe else []
            values += described or [self._settle(slot, mention, number)]
        found = tuple({str(value.value): value for value in values if value}.values())
        if operator is Operator.BETWEEN and len(found) == 1 and all(values):
            operator = Operator.EQUALS
        if all(values) or (found and takes_many):
            self.binding.arguments.append(Argument(slot, operator, found, mention.text, handle))
        return None

    def _give_up(self, mention: Mention, reason: str, *, is_final: bool = False) -> None:
        self.binding.unresolved.append(Unresolved(mention.text or self.inquiry.sentence.text, reason))
        slot = self.program.slots.get(mention.slot)
        if slot and slot.parameter.required and mention.text and not is_final:
            self._bind(Mention(mention.slot, Operator.EQUALS, (Term(""),), ""))
        elif any(p.required and p.name == mention.slot for p in self.reading.resolver.parameters):
            asked = self.answers.clarification_id(mention.slot)
            self.answers.take(asked)  # No answer can help, so she is only told again.
            self.chooser.ask(Clarification(asked, reason))

    def _settle(self, slot: Slot, mention: Mention, number: int) -> Value | None:
        try:
            return self.chooser.settle(slot, mention.terms[number], number, mention.operator)
        except UnsettledError as error:
            self.binding.unresolved += filter(None, [error.unresolved])
            return None
