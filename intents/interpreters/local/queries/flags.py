"""Phrases made of a field's name with no value: a boolean, or a test of emptiness."""

from collections.abc import Iterator

from intents.enums import Operator
from intents.interpreters.local.annotations import positions
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.query.schema import Field, Kind
from intents.query.tree import Compare, Condition, Not, Related, Value
from realms.text.tokens import Span


def flags(linked: Linked) -> Iterator[Phrase]:
    for link in linked.fields:
        field, span = link.field, link.span
        assert field
        form = f"form={linked.form(span.start)}"
        is_denied = link.is_denied != (span.start in linked.pending)
        if asks_whether(linked, link) or (field.kind is Kind.BOOLEAN and linked.is_far_fetched(span, link.entity)):
            continue
        if field.kind is Kind.BOOLEAN:
            yield phrase(linked, Part.WHERE, "flag", link, is_set(field, not is_denied, linked, span), form)
            if answer := linked.cue_near(span, [Cue.YES, Cue.NO], side=">"):
                said = is_set(field, linked.notes.has(answer.start, Cue.YES) != link.is_denied, linked, span)
                yield phrase(linked, Part.WHERE, "answered flag", link, said, cues=(answer,))
            if field.may_be_empty and (cue := linked.cue_near(span, [Cue.EMPTY], side=">")):
                yield phrase(linked, Part.WHERE, "empty", link, Compare(field.name, Operator.EMPTY), cues=(cue,))
        elif field.kind is not Kind.FILTER and link.is_sure and not field.is_key:
            filled = has_value(field)
            before, earlier = linked.before(span.start), linked.tags[: span.start]
            is_continued = before in ("or", "and", "filler") and not {"with", "negation"}.isdisjoint(earlier)
            is_had = is_continued or before in ("with", "negation", "link") or linked.form(span.start) == "PAST"
            is_certain = field.kind in lexicon.DATES and not field.may_be_empty
            if (is_denied or (is_had and field.target not in linked.graph.depths)) and not is_certain:
                yield phrase(linked, Part.WHERE, "filled", link, Not(filled) if is_denied else filled, form)
            # "Missing A or B" is a negation, which takes in both.
            is_shared = linked.after(span.end) == "or" and "negation" in earlier
            if not is_shared and (cue := linked.cue_near(span, [Cue.EMPTY])):
                yield phrase(linked, Part.WHERE, "empty", link, Not(filled), f"cue first={cue < span}", cues=(cue,))
            if cue := linked.cue_near(span, [Cue.FILLED], side=">"):
                yield phrase(linked, Part.WHERE, "said to be filled", link, filled, cues=(cue,))
    for noun in linked.named:  # "Empty folders" have nothing in them.
        if cue := linked.cue_near(noun.span, [Cue.EMPTY], reach=2):
            for field in (field for field in linked.graph.relations[noun.entity] if field.is_many):
                yield phrase(
                    linked,
                    Part.WHERE,
                    "hollow",
                    cue,
                    Not(Related(field.name)),
                    f"{field.is_reverse}",
                    entity=noun.entity,
                    field=field,
                )
    for cue in linked.notes.find(Cue.OWING):
        for entity, field in paid_flags(linked):
            yield phrase(
                linked, Part.WHERE, "owing", cue, is_set(field, False, linked, cue), entity=entity, field=field
            )


def asks_whether(linked: Linked, link: Link) -> bool:
    """Whether a state is asked of one record, in a sentence that says nothing else."""
    notes, field = linked.notes, link.field
    if not (field and (field.choices if link.values else field.kind is Kind.BOOLEAN)):
        return False
    if not notes.has(min(notes.words), Cue.BE):
        return False
    nouns = (noun.span for noun in linked.nouns if noun.entity == link.entity and not linked.is_plural(noun.span))
    said = positions(link.span, *nouns)
    records = (one for one in linked.values if one.field is None and one.entity == link.entity)
    return any(linked.content <= said | positions(one.span) for one in records if not one.span.overlaps(link.span))


def paid_flags(linked: Linked) -> Iterator[tuple[str, Field]]:
    for entity in linked.graph.depths:
        fields = linked.schema.fields(entity).values()
        yield from ((entity, f) for f in fields if f.kind is Kind.BOOLEAN and Role.PAID in lexicon.roles(f))


def is_set(field: Field, value: bool, linked: Linked, span: Span) -> Compare:
    return Compare(field.name, Operator.EQUALS, (Value(value, linked.notes.sentence.quote(span)),))


def has_value(field: Field) -> Condition:
    """A number that is never missing is had when it is not zero."""
    if field.kind is Kind.NUMBER and not field.may_be_empty:
        return Compare(field.name, Operator.NOT_EQUALS, (Value(0, "0"),))
    return Compare(field.name, Operator.NOT_EMPTY)
