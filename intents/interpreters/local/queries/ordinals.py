"""Phrases in which a number gives a place: a choice by its stored number, or the nth of something."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from intents.enums import Operator
from intents.interpreters.local.annotations import word
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.query.schema import Kind
from intents.query.tree import Compare, Value
from realms.text.tokens import Span


def numbered(linked: Linked) -> Iterator[Phrase]:
    """ "First year" and "year 1" are the choice that is stored as 1."""
    notes = linked.notes
    said = [(word(at), number) for at, number in notes.ordinals.items()]
    yield from _nth(linked, said)
    exact = (one for one in notes.amounts if one.operator is Operator.EQUALS and one.values)
    said += [(one.span, int(one.values[0])) for one in exact if one.values[0] == int(one.values[0])]
    for label in linked.fields if said else ():
        known = label.field.choices.values if label.field and label.field.choices else ()
        for span, number in said:
            if len(linked.between(span, label.span)) < 2 and not span.overlaps(label.span):
                for value in (Value(number, notes.sentence.quote(span)) for one in known if one.value == number):
                    # It is as good as the choice's own name, so it shares that rule's weights.
                    link = Link(span, label.entity, label.field, "EXACT", values=(value,))
                    made = phrase(
                        linked, Part.WHERE, "labelled value", link, Compare(label.name, values=(value,)), label=label
                    )
                    yield replace(made, features=tuple(name for name in made.features if "cue" not in name))


def _nth(linked: Linked, said: list[tuple[Span, int]]) -> Iterator[Phrase]:
    """The "second floor" is floor 2."""
    for (span, number), label in product(said, linked.fields):
        is_place = (
            label.field
            and label.field.kind is Kind.NUMBER
            and label.field.is_integer
            and label.is_plain
            and label.is_whole
        )
        if is_place and label.span.start == span.end and not linked.is_plural(label.span):
            meaning = Compare(label.name, values=(Value(number, linked.notes.sentence.quote(span)),))
            dates = (period.span for period in linked.notes.periods if period.span.end == span.end)  # "The 4th"
            yield phrase(linked, Part.WHERE, "labelled amount", next(dates, span), meaning, label=label)
