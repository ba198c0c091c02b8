"""Phrases that give a field a new value."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal

from intents.enums import Operator
from intents.interpreters.local.annotations import positions, word
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.commands import is_asked, is_commanded
from intents.interpreters.local.queries.conditions import is_apposed, with_values
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.interpreters.local.queries.quantities import in_unit
from intents.interpreters.local.queries.texts import free_spans, is_title
from intents.language.cues import Cue
from intents.query.schema import Field, Kind
from intents.query.tree import Assignment, Compare, Value
from realms.text.tokens import Span


def assignments(linked: Linked, conditions: Iterable[Phrase]) -> Iterator[Phrase]:
    """What could filter by one value could also set it, where the sentence has a verb for that."""
    notes = linked.notes
    verbs = [cue for cue in notes.find(Cue.UPDATE, Cue.INSERT, Cue.CLEAR) if is_commanded(linked, cue)]
    # Only a member is added to something. Anything else that is added is a new record.
    verbs = [cue for cue in verbs if notes.has(cue.start, Cue.UPDATE, Cue.CLEAR) or notes.find(Cue.TO)]
    first = next((word(at) for at in notes.sentence.word_positions if at in linked.content), None)
    if first and is_commanded(linked, first) and linked.before(first.start) in ("start", "filler", "auxiliary"):
        yield from _as_verb(linked, first, conditions)
        verbs += (
            [first]
            if linked.tags[first.start] in ("WORD", "ODD") and notes.find(Cue.TO, Cue.ON, Cue.AS, Cue.FOR)
            else []
        )
    signs = [word(at) for at, text in enumerate(notes.folded) if text == "=" and at in notes.literals]
    for cue in (
        () if verbs or is_asked(linked) else (*notes.find(Cue.TO, Cue.AS, Cue.BECOMES), *signs)
    ):  # "Status to closed"
        is_labelled = any(link.span.end == cue.start for link in linked.fields) and linked.form(cue.start - 1) != "PAST"
        verbs += [cue] if is_labelled and not notes.find(Cue.SHOW) else []
    for verb, mode in [(cue, mode) for cue in verbs[:2] for mode in _modes(linked, cue)]:
        for one in (*conditions, *_unknown_records(linked)):
            if (
                not verb.overlaps(one.span)
                and isinstance(one.meaning, Compare)
                and one.meaning.operator is Operator.EQUALS
            ):
                yield from _from_condition(linked, verb, one, mode)
        for link in linked.columns:
            field = link.field
            is_apart = not link.span.overlaps(verb) or (link.is_denied and field and field.target)  # "Unassign"
            if field and is_apart and not field.is_reverse and field.kind is not Kind.FILTER:
                if mode == "remove" and not field.is_many and field.kind is not Kind.BOOLEAN:
                    yield _setting(linked, "clear", verb, link, link.entity, field, Assignment(field.name))
                elif mode == "set":
                    yield from _new_values(linked, verb, link.entity, field, link)
        for entity in dict.fromkeys(link.entity for link in (*linked.named, *linked.values)) if mode == "set" else ():
            for field in linked.schema.fields(entity).values():
                is_renamed = notes.has(verb.start, Cue.RENAMING) and is_title(linked, entity, field)
                if is_renamed or lexicon.is_money(field) or field.kind in lexicon.DATES:
                    yield from _new_values(linked, verb, entity, field, None)


def _unknown_records(linked: Linked) -> Iterator[Phrase]:
    """In "move Ann's files to Bob", Bob is what Ann is, even if there is none of that name."""
    notes = linked.notes
    rows = [link for link in linked.values if link.field is None]
    named = {noun.entity for noun in linked.named}
    for span in (Span(cue.end, max(notes.words) + 1) for cue in notes.find(Cue.TO)[-1:]):
        if span.positions and all(map(notes.is_capitalized, span.positions)):
            known = {link.entity for link in linked.values if link.span.overlaps(span)}
            targets = {
                field.target for entity in named for field in linked.graph.relations[entity] if not field.is_many
            }
            is_placed = not known.isdisjoint(named | targets)
            for entity in [] if is_placed else sorted(targets.intersection(row.entity for row in rows)):
                link = Link(span, entity, None, "EXACT", values=(Value(None, notes.sentence.quote(span)),))
                yield next(with_values(linked, link))


def _modes(linked: Linked, verb: Span) -> Iterator[Literal["set", "remove"]]:
    if linked.notes.has(verb.start, Cue.CLEAR):
        is_given = any(linked.notes.has(amount.span.start - 1, Cue.TO) for amount in linked.notes.amounts)
        yield "set" if is_given else "remove"
    if linked.notes.has(verb.start, Cue.UPDATE, Cue.FILLER) or not linked.notes.has(verb.start, Cue.CLEAR):
        yield "set"


def _setting(
    linked: Linked,
    kind: str,
    verb: Span,
    head: Link | Span,
    entity: str,
    field: Field,
    meaning: Assignment,
    label: Link | None = None,
) -> Phrase:
    span = head.span if isinstance(head, Link) else head
    features = [f"writable={field.name in linked.schema.writable(entity)}", f"value after={linked.before(span.start)}"]
    features += [f"verb={linked.tags[verb.start]}", f"last={linked.after(span.end)}"]
    made = phrase(linked, Part.SET, f"set {kind}", head, meaning, *features, entity=entity, field=field, label=label)
    return replace(
        made.with_features(*(f"set|{one}" for one in features), f"set|{meaning.mode}|{features[2]}"), verb=verb
    )


def _from_condition(linked: Linked, verb: Span, one: Phrase, mode: Literal["set", "add", "remove"]) -> Iterator[Phrase]:
    values, graph = one.meaning.values, linked.graph
    targets = [(one.entity, one.field)] if one.field else []
    if one.field is None:
        targets = [(entity, f) for entity, fields in graph.relations.items() for f in fields if f.target == one.entity]
        if is_apposed(linked, one) and linked.cue_near(one.span, [Cue.TO], side=">"):
            return  # "Order 7 to …" names what is changed.
        if is_apposed(linked, one) and not any(cue < one.span for cue in linked.notes.find(Cue.TO)):
            targets = [(entity, field) for entity, field in targets if entity != one.entity]
    for entity, field in (target for target in targets if _may_be_changed(linked, target[0], one)):
        if (
            field.is_reverse
            or field.kind in (Kind.FILTER, Kind.NUMBER, *lexicon.DATES)
            or (len(values) > 1 and not field.is_many)
        ):
            continue
        meaning = Assignment(field.name, values, ("add" if mode == "set" else mode) if field.is_many else "set")
        if mode == "remove" and field.kind is Kind.BOOLEAN:
            meaning = Assignment(field.name, (Value(not values[0].value, values[0].said),))
        elif mode == "remove" and not field.is_many:
            continue
        made = _setting(linked, one.kind, verb, one.span, entity, field, meaning)
        evidence = [name for name in one.features if not name.startswith((one.kind, "field|entity", "record|entity"))]
        made = replace(made.with_features(*evidence), tokens=one.tokens)
        negation = linked.cue_near(one.span, [Cue.NEGATION], side="<", reach=1)
        if negation and field.kind is Kind.BOOLEAN:
            flipped = Assignment(field.name, (Value(not meaning.values[0].value, values[0].said),))
            made = replace(made, meaning=flipped, tokens=one.tokens | positions(negation))
        yield made
        far = (link for link in linked.labels(entity, field) if link.span < one.span and not one.is_labelled)
        nouns = (noun for noun in linked.named if noun.entity == field.target and not noun.span.overlaps(one.span))
        for label in (*far, *nouns) if field.kind is not Kind.BOOLEAN else ():
            named = _setting(linked, "named value", verb, one.span, entity, field, meaning, label=label)
            yield named.with_features(*evidence)


def _may_be_changed(linked: Linked, entity: str, value: Phrase) -> bool:
    """Whether anything but the new value speaks of its records. Dozens of tables may have a user."""
    others = (link for link in (*linked.nouns, *linked.values) if not link.span.overlaps(value.span))
    return linked.graph.depths[entity] == 0 or any(link.entity == entity for link in others)


def _as_verb(linked: Linked, verb: Span, conditions: Iterable[Phrase]) -> Iterator[Phrase]:
    """ "Close these" sets the value whose name is the verb's participle."""
    for one in conditions:
        is_state = one.field and one.field.kind in (Kind.CHOICE, Kind.BOOLEAN) and isinstance(one.meaning, Compare)
        is_derived = not any(feature.startswith(("value:EXACT", "field:EXACT")) for feature in one.features)
        if one.field and is_state and is_derived and one.tokens == positions(verb) and len(one.meaning.values) == 1:
            made = _setting(
                linked, "by its verb", verb, verb, one.entity, one.field, Assignment(one.field.name, one.meaning.values)
            )
            yield made.with_features(*(name for name in one.features if name.startswith(("value:", "field:"))))


def _new_values(linked: Linked, verb: Span, entity: str, field: Field, label: Link | None) -> Iterator[Phrase]:
    """Values that no row need have yet."""
    notes = linked.notes
    said: list[tuple[Span, object]] = []
    if field.kind is Kind.NUMBER:
        exact = (amount for amount in notes.amounts if amount.operator is Operator.EQUALS and amount.values)
        said = [(amount.span, numbers[0]) for amount in exact if (numbers := in_unit(amount, field))]
    elif field.kind in lexicon.DATES:
        nearest = [
            min(pair, key=lambda period: abs(period.values[0].toordinal() - notes.now.toordinal()))
            for pair in zip(notes.periods, notes.coming_periods, strict=False)
            if all(period.operator is Operator.EQUALS and period.values for period in pair)
        ]
        said = [(period.span, period.values[0]) for period in nearest]
    elif field.kind is Kind.TEXT:
        ends = [
            Span(cue.end, max(notes.words) + 1)
            for cue in notes.find(Cue.TO, Cue.AS, Cue.BECOMES)
            if cue.end <= max(notes.words)
        ]
        ends = [span for span in ends if not positions(span) & positions(*notes.quotes)]
        spans = [
            span
            for span in free_spans(linked, 8)
            if linked.before(span.start) in ("to", "as", "update", "sign", "becomes")
        ]
        said = [(span, notes.sentence.quote(span)) for span in dict.fromkeys([*spans, *ends])]
    for span, value in said:
        if (verb.start == span.start or not span.overlaps(verb)) and not (label and label.span.overlaps(span)):
            meaning = Assignment(field.name, (Value(value, notes.sentence.quote(span)),))  # type: ignore[arg-type]
            made = _setting(
                linked, "new value" if label else "unnamed value", verb, span, entity, field, meaning, label=label
            )
            inner = {linked.tags[at] for at in span.positions} & {"NOUN", "FIELD", "for", "on", "in", "and"}
            yield made.with_features(*(f"set|text holds {tag}" for tag in inner))
