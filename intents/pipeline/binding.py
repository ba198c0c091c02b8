"""Maps a reading's words to values that the caller may use, and asks where it cannot."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db.models import Model
from django.utils.translation import gettext as _

from intents.enums import Operator, ParameterType
from intents.pipeline.clarifications import MOST_OPTIONS, Answers, Clarification, Option, invalid_answer, option_id
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Mention, Reading, Term, Unresolved
from intents.pipeline.slots import Argument, Slot, Value, show
from intents.pipeline.values import map_words
from intents.programs import Program
from realms.columns import describe
from realms.lookup.candidates import LookupTimeoutError
from realms.lookup.search import map_description
from realms.lookup.tables import MOST_MATCHES, Table
from realms.mappers import Match
from realms.text.tokens import words
from security.permissions.rows import intersect

_ENDS = {Operator.EMPTY: 0, Operator.NOT_EMPTY: 0, Operator.BETWEEN: 2}
_ALTERNATIVES = (Operator.EQUALS, Operator.NOT_EQUALS)


@dataclass
class Binding:
    program: Program
    arguments: list[Argument] = field(default_factory=list)
    """What the program is given."""
    locators: list[Argument] = field(default_factory=list)
    """What found the record."""
    unresolved: list[Unresolved] = field(default_factory=list)
    clarification: Clarification | None = None
    """The first thing that she must still say."""


def bind(inquiry: Inquiry, reading: Reading, answers: Answers) -> Binding:
    return _Binder(inquiry, reading, answers).run()


class _Binder:
    def __init__(self, inquiry: Inquiry, reading: Reading, answers: Answers) -> None:
        self.inquiry, self.reading, self.answers = inquiry, reading, answers
        self.program = inquiry.program(reading.resolver)
        self.binding = Binding(self.program, unresolved=list(reading.unresolved))

    def run(self) -> Binding:
        mentions = list(self.reading.mentions)
        said = {mention.slot for mention in mentions}
        for parameter in self.reading.resolver.parameters:
            if parameter.required and parameter.name not in said:
                mentions.append(Mention(parameter.name, Operator.EQUALS, (Term(""),), ""))
        # Locators come first, as they decide among the records.
        for mention in sorted(mentions, key=lambda mention: not mention.slot.startswith("record.")):
            try:
                if chosen := self._choose_slot(mention):
                    self._bind(chosen)
            except LookupTimeoutError:
                self._give_up(mention, _("The search took too long, and was cut off."), is_final=True)
        return self.binding

    def _choose_slot(self, mention: Mention) -> Mention | None:
        if not mention.rivals:
            return mention
        asked = self.answers.clarification_id(self.reading.resolver.name, "slot", mention.text)
        choices = {option_id(asked, one.slot): one for one in (mention, *mention.rivals)}
        options = tuple(Option(key, self.program.slots[one.slot].parameter.caption) for key, one in choices.items())
        answer = self.answers.take(asked)
        if answer and answer.option_id:
            if answer.option_id not in choices:
                raise invalid_answer()
            return choices[answer.option_id]
        typed = set(words(answer.text or "")) if answer else set()
        if len(named := [option for option in options if typed.intersection(words(option.label))]) == 1:
            return choices[named[0].id]
        self._ask(Clarification(asked, _("What does “%(text)s” refer to?") % {"text": mention.text}, options))
        return None

    def _bind(self, mention: Mention) -> None:
        slot, operator = self.program.slots.get(mention.slot), mention.operator
        if slot is None or operator not in slot.parameter.operators:
            return self._give_up(mention, _("This page cannot apply that condition."))
        takes_many = slot.parameter.is_collection and operator in _ALTERNATIVES
        if len(mention.terms) != _ENDS.get(operator, 1) and not (takes_many and mention.terms):
            return self._give_up(mention, _("This page takes one value for that at a time."))
        values = [self._settle(slot, mention, number) for number in range(len(mention.terms))]
        found = tuple({str(value.value): value for value in values if value}.values())
        if operator is Operator.BETWEEN and len(found) == 1 and all(values):
            operator = Operator.EQUALS
        if all(values) or (found and takes_many):
            into = self.binding.locators if slot.locates else self.binding.arguments
            into.append(Argument(slot, operator, found, mention.text))
        return None

    def _give_up(self, mention: Mention, reason: str, *, is_final: bool = False) -> None:
        self.binding.unresolved.append(Unresolved(mention.text or self.inquiry.sentence.text, reason))
        slot = self.program.slots.get(mention.slot)
        if slot and slot.parameter.required and mention.text and not is_final:
            self._bind(Mention(mention.slot, Operator.EQUALS, (Term(""),), ""))
        elif any(p.required and p.name == mention.slot for p in self.reading.resolver.parameters):
            asked = self.answers.clarification_id(mention.slot)
            self.answers.take(asked)  # No answer can help, so she is only told again.
            self._ask(Clarification(asked, reason))

    def _ask(self, clarification: Clarification) -> None:
        self.binding.clarification = self.binding.clarification or clarification

    def _settle(self, slot: Slot, mention: Mention, number: int) -> Value | None:
        """The one value that a term means, after her answers about it."""
        term = mention.terms[number]
        text, fits = term.text, self._fits(slot, term, mention.operator)
        while len(fits) != 1:
            if not fits and not slot.parameter.required:
                reason = _("No %(label)s matches that.") % {"label": slot.parameter.caption}
                self.binding.unresolved.append(Unresolved(text, reason))
                return None
            asked = self.answers.clarification_id(self.reading.resolver.name, slot.name, str(number), text)
            offered = self._offered(slot, text, fits)
            if not (answer := self.answers.take(asked)):
                self._ask(Clarification(asked, _question(slot, text, fits), self._options(asked, slot, offered)))
                return None
            if answer.text:
                text, fits = self._narrow(slot, text, fits, answer.text)
            elif not (fits := [value for value in offered if option_id(asked, value.value) == answer.option_id]):
                raise invalid_answer()
        return fits[0]

    def _narrow(self, slot: Slot, text: str, fits: list[Value], typed: str) -> tuple[str, list[Value]]:
        """Typed text adds to what she said, if that helps, or else replaces it."""
        both = f"{text} {typed}"
        if fits and (narrowed := self._fits(slot, Term(both))):
            return both, narrowed
        new = self._fits(slot, Term(typed))
        earlier = {str(value.value) for value in fits}
        return typed, [value for value in new if str(value.value) in earlier] or new

    def _fits(self, slot: Slot, term: Term, operator: Operator = Operator.EQUALS) -> list[Value]:
        if operator is Operator.CONTAINS:
            return [Value(term.text, term.text, term.text)]
        matches = map_words(self.inquiry, slot, term.text) if term.matches is None else term.matches
        if not (slot.table and slot.holds_keys):
            return [Value(term.text, match.description, match.value) for match in matches]
        keys = [match.value for match in matches]
        if slot.is_record and self.binding.locators:
            keys = self._located(slot.table, term.text, keys)
        # The rows are read again from her own queryset, whoever proposed the keys.
        rows = slot.table.rows.among(keys) if keys else []
        by_key = {str(row.pk): row for row in rows}
        named = {str(match.value): match for match in matches}
        return [
            Value(term.text or self._locator_text(), _name(slot, row, named.get(key)), row.pk, row)
            for key in dict.fromkeys(map(str, keys))
            if (row := by_key.get(key))
        ]

    def _located(self, table: Table, text: str, keys: list[object]) -> list[object]:
        """Those of the keys that the locators leave, or with no name, any that they leave."""
        rows = self.program.locate(self.binding.locators)
        if len(keys) >= MOST_MATCHES:
            # A common name's matches were cut short, so it is looked for again among the located rows.
            located = replace(table.rows, queryset=intersect(table.rows.queryset, rows))
            keys = [match.value for match in map_description(replace(table, rows=located), text)]
        is_ordered = any(a.slot.parameter.parameter_type is ParameterType.ORDERED_BY for a in self.binding.locators)
        rows = rows.filter(pk__in=keys) if text else rows
        with self.program.time_limit.reading(rows.db):
            return list(rows.values_list("pk", flat=True)[: 1 if is_ordered else MOST_MATCHES])

    def _locator_text(self) -> str:
        return " ".join(argument.text for argument in self.binding.locators) or self.inquiry.sentence.text

    def _offered(self, slot: Slot, text: str, fits: list[Value]) -> list[Value]:
        if slot.realm and slot.realm.is_protected:
            return []
        if not fits and slot.domain and len(slot.domain.values) <= MOST_OPTIONS:
            matches = map(slot.domain.match, range(len(slot.domain.values)))
            return [Value(match.description, match.description, match.value) for match in matches]
        return fits[:MOST_OPTIONS]

    def _options(self, asked: str, slot: Slot, offered: Sequence[Value]) -> tuple[Option, ...]:
        labels = [show(slot, value) for value in offered]
        if len(set(labels)) < len(labels) and slot.is_record:
            details = self.program.tell_apart([value.row for value in offered if value.row])
            labels = [f"{label} ({detail})" if detail else label for label, detail in zip(labels, details, strict=True)]
        return tuple(Option(option_id(asked, value.value), label) for value, label in zip(offered, labels, strict=True))


def _name(slot: Slot, row: Model, match: Match | None) -> str:
    realm = slot.realm
    is_chosen = realm and (realm.description_mapper or realm.description_fields)
    return match.description if is_chosen and match and match.description else describe(row)


def _question(slot: Slot, text: str, fits: Sequence[Value]) -> str:
    names = {"label": slot.parameter.caption, "text": text}
    if not fits:
        return (_("No %(label)s matches “%(text)s”. Which do you mean?") if text else _("Which %(label)s?")) % names
    if len(fits) > MOST_OPTIONS or (slot.realm and slot.realm.is_protected):
        return _("More than one %(label)s fits. Can you give more detail?") % names
    return _("Which %(label)s do you mean?") % names
