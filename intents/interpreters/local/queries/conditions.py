"""Phrases that compare a field with values, rows or nothing, and the words that join them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from intents.enums import Operator
from intents.interpreters.local.annotations import positions, word
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue, ordinals
from intents.language.morphology import Role
from intents.query.schema import Field, Kind, Source
from intents.query.tree import Compare, Condition, Not, Related, Value
from realms.text.tokens import Span

_ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th|o|a)")
_PLACING = (Role.ORIGIN, Role.GOAL, Role.PLACE, Role.COUNTRY, Role.OWNER, Role.AGENT)


def values(linked: Linked) -> Iterator[Phrase]:
    records = {(one.entity, one.span): one for one in linked.values if one.field is None and not one.values[0].options}
    for link in (*linked.values, *_alternatives(linked)):
        if link.span.start in linked.pending and link.field and link.field.choices:
            continue
        if link.field and link.field.choices and (_is_a_verb(linked, link) or asks_whether(linked, link)):
            continue
        is_a_record = _repeats(link, records.get((link.entity, link.span))) or _is_within_a_name(linked, link)
        is_number = (
            link.field
            and link.field.kind is Kind.TEXT
            and not link.is_whole
            and linked.tags[link.span.start] == "NUMBER"
        )
        is_bare_key = link.evidence == "KEY" and not _is_announced(linked, link)
        # These need their field's name. The record's own link says the first as well.
        yield from (
            one for one in with_values(linked, link) if one.is_labelled or not (is_a_record or is_number or is_bare_key)
        )


def _repeats(link: Link, record: Link | None) -> bool:
    """Whether a value only repeats its record's name, as a slug does. A place may have that name by chance."""
    if not (record and link.field):
        return False
    if link.field.is_name:
        return link.is_whole
    is_place = lexicon.roles(link.field) & {Role.PLACE, Role.COUNTRY}
    return link.field.kind is Kind.TEXT and not is_place and (record.is_whole or not link.is_whole)


def _is_within_a_name(linked: Linked, link: Link) -> bool:
    """ "Ann Lee" is a record, and not a first name beside a last name."""
    records = (one for one in linked.values if one.field is None and one.is_whole and one.entity == link.entity)
    return bool(link.field and link.field.is_name) and any(
        positions(link.span) < positions(one.span) for one in records
    )


def _is_a_verb(linked: Linked, link: Link) -> bool:
    """Those "that close" soon are not those that are "closed", and "open order 7" opens it in any state."""
    at = link.span.start
    if (
        at == 0
        and linked.tags[:2] == ["display", "NOUN"]
        and linked.after(2) in ("NUMBER", "count", "NAME", "ODD", "VALUE")
    ):
        return not linked.is_plural(word(1))
    is_bare = link.evidence == "INFLECTED" and len(link.span.positions) == 1 and linked.form(at) == "WORD"
    return is_bare and linked.notes.has(at - 1, Cue.RELATIVE)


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


def _is_announced(linked: Linked, link: Link) -> bool:
    """Whether a number can be a key: after "#" or its table's noun, or all alone."""
    entities = (link.entity, link.field.target if link.field else "")
    nouns = (noun for noun in linked.nouns if noun.entity in entities and noun.span < link.span)
    is_beside = any(linked.content.isdisjoint(linked.between(noun.span, link.span)) for noun in nouns)
    return is_beside or linked.content <= set(link.span.positions)


def with_values(linked: Linked, link: Link, kind: str = "") -> Iterator[Phrase]:
    """A value by itself, with its field's name, and as the row of each relation that leads to it."""
    field, span = link.field, link.span
    kind = kind or ("key" if link.evidence == "KEY" else "row" if field is None or field.target else "value")
    features = [
        f"several={len(link.values[0].options) > 1 and not link.is_whole}|{link.is_whole}",
        f"alternatives={len(link.values) > 1}",
    ]
    features += [f"quoted={span in linked.notes.quotes}", f"form={linked.form(span.start)}"]
    if any(amount.span == span for amount in linked.notes.amounts):
        features.append("is a number")
    before = linked.before(span.start)

    def compared(name: str) -> Condition:
        condition = Compare(name, Operator.EQUALS, link.values)
        return Not(condition) if link.is_denied else condition

    def placing(one: Field) -> list[str]:
        return [f"{role}|before={before}" for role in _PLACING if role in lexicon.roles(one)]

    ends = _ends(linked, link, before)
    if not ends or field in ends:
        yield phrase(linked, Part.WHERE, kind, link, compared(link.name), *features, *(placing(field) if field else ()))
    for label, _gap in linked.near(linked.labels(link.entity, field) if field else (), span):
        yield phrase(linked, Part.WHERE, f"labelled {kind}", link, compared(link.name), *features, label=label)
    if field and field.is_name and (cue := linked.cue_near(span, [Cue.NAMING], side="<")):
        yield phrase(linked, Part.WHERE, f"named {kind}", link, compared(link.name), *features, cues=(cue,))
    if field and field.kind is Kind.TEXT and not link.is_whole and link.is_sure:
        contained = Compare(field.name, Operator.CONTAINS, (Value(said := link.values[0].said, said),))
        for name in (None, *(label for label, _gap in linked.near(linked.labels(link.entity, field), span))):
            yield phrase(linked, Part.WHERE, "part of a value", link, contained, *features, label=name)
    if field and field.choices and link.values[0].options:  # A word that several choices share means them all.
        every = Compare(field.name, values=tuple(Value(one, link.values[0].said) for one in link.values[0].options))
        yield phrase(linked, Part.WHERE, "shared word", link, every, f"plural={linked.is_plural(span)}")
    for entity, relations in linked.graph.relations.items() if field is None else ():
        leading = [one for one in relations if one.target == link.entity]
        for number, relation in enumerate(leading):
            for label, _gap in linked.near(linked.labels(entity, relation), span):
                meaning = compared(relation.name)
                yield phrase(
                    linked,
                    Part.WHERE,
                    f"labelled {kind}",
                    link,
                    meaning,
                    *features,
                    label=label,
                    entity=entity,
                    field=relation,
                )
            is_open = (
                len(leading) > 1 and _is_near(linked, entity) if entity != link.entity else _may_be_kin(linked, link)
            )
            if is_open and not relation.is_reverse and (not ends or relation in ends):
                more = [*features, *placing(relation), f"nth={number}|before={before}", f"own={entity == link.entity}"]
                yield phrase(
                    linked,
                    Part.WHERE,
                    f"{kind} of one relation",
                    link,
                    compared(relation.name),
                    *more,
                    entity=entity,
                    field=relation,
                )


def _ends(linked: Linked, link: Link, before: str) -> list[Field]:
    """The field that "from" or "to" stands for, in an entity that has both an origin and a goal."""
    leading = [f for one in linked.named for f in linked.graph.relations[one.entity] if f.target == link.entity]
    if link.field:
        leading = [
            one.field for one in linked.values if one.field and (one.span, one.entity) == (link.span, link.entity)
        ]
    origins, goals = ([f for f in leading if role in lexicon.roles(f)] for role in (Role.ORIGIN, Role.GOAL))
    return {"from": origins, "to": goals}.get(before, []) if origins and goals else []


def _is_near(linked: Linked, entity: str) -> bool:
    """Whether it is spoken of, or is one step from what is."""
    return linked.graph.depths[entity] < 2 or any(noun.entity == entity for noun in linked.nouns)


def _may_be_kin(linked: Linked, link: Link) -> bool:
    """Whether other records of its own table may be asked for, as they are in "members under Ann Lee"."""
    named = {noun.entity for noun in linked.named if noun.is_sure and noun.is_whole}
    return (link.entity in named or not named) and not is_apposed(linked, link)


def is_apposed(linked: Linked, link: Link | Phrase) -> bool:
    """In "member Ann Lee" the name is the member's own, and not that of a member whom she is related to."""
    nouns = (noun for noun in linked.nouns if noun.entity == link.entity and not noun.via)
    return any(noun.span.end == link.span.start and not linked.is_plural(noun.span) for noun in nouns) or (
        linked.content <= set(link.span.positions)
    )


def _alternatives(linked: Linked) -> Iterator[Link]:
    """ "A, B or C": one link for neighbouring values of one field."""
    by_field: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in linked.values:
        if not link.is_denied and link.is_sure:
            by_field[link.entity, link.name].append(link)
    for links in by_field.values():
        links.sort(key=lambda link: (link.span.start, -link.span.end))
        for chain in links:
            for following in links:
                between = linked.between(chain.span, following.span) if chain.span.end < following.span.start else ()
                joiners = [at for at in between if _joins(linked, at)]
                idle = ("determiner", "quote", "in", "from", "by", "of")
                if joiners and all(at in joiners or linked.tags[at] in idle for at in between):
                    weaker = max(chain, following, key=lambda link: (not link.is_sure, not link.is_whole))
                    chain = replace(
                        weaker, span=chain.span.join(following.span), values=chain.values + following.values
                    )
                    yield chain


def _joins(linked: Linked, at: int) -> bool:
    return linked.notes.has(at, Cue.AND, Cue.OR, Cue.VERSUS) or linked.notes.folded[at] in ("/", "&", "+")


def flags(linked: Linked) -> Iterator[Phrase]:
    """A field's name with no value: a boolean, or a test of emptiness."""
    for link in linked.fields:
        field, span = link.field, link.span
        assert field
        form = f"form={linked.form(span.start)}"
        is_denied = link.is_denied != (span.start in linked.pending)
        if asks_whether(linked, link):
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


def numbered(linked: Linked) -> Iterator[Phrase]:
    """ "First year" and "year 1" are the choice that is stored as 1."""
    notes = linked.notes
    said = [(Span(at, at + 1), n) for at in notes.words if (n := ordinals(notes.language).get(notes.folded[at]))]
    said += [(word(at), int(found[1])) for at in notes.words if (found := _ORDINAL.fullmatch(notes.folded[at]))]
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


def references(linked: Linked) -> Iterator[Phrase]:
    """Words that point outside the sentence: "this one", "her", "my"."""
    notes = linked.notes
    for number, (entity, key) in enumerate(linked.records[:3]):
        for cue in notes.find(Cue.THIS, Cue.PERSONAL):
            values = (Value(key, notes.sentence.quote(cue)),)  # type: ignore[arg-type]
            yield from with_values(linked, Link(cue, entity, None, f"RECENT{number}", values=values), "reference")
    for cue in notes.find(Cue.MINE, Cue.SELF):
        for entity in linked.graph.depths:
            fields = linked.schema.fields(entity).values()
            hidden = (f for f in fields if f.kind is Kind.RELATION and f.target not in linked.graph.depths)
            for field in (None, *hidden):
                if (key := linked.schema.own_key(Source(entity, field.name if field else ""))) is not None:
                    values = (Value(key, notes.sentence.quote(cue)),)  # type: ignore[arg-type]
                    evidence = "MINE" if notes.has(cue.start, Cue.MINE) else "SELF"
                    yield from with_values(linked, Link(cue, entity, field, evidence, values=values), "herself")


def connectives(linked: Linked) -> Iterator[Phrase]:
    notes = linked.notes
    for cue in notes.find(Cue.NEGATION, Cue.BUT, Cue.EMPTY):
        cues = notes.cue_at[cue.start].cues
        yield phrase(linked, Part.NOT, "not" if Cue.NEGATION in cues else "but" if Cue.BUT in cues else "none", cue)
        if again := next(
            (one for one in notes.find(Cue.CONCORD) if one > cue and not notes.has(one.start, Cue.OR)), None
        ):
            yield phrase(linked, Part.NOT, "not twice", cue, cues=(again,))
    yield from (phrase(linked, Part.OR, "or", cue) for cue in notes.find(Cue.OR))
    has_both = f"said={bool(notes.find(Cue.BOTH))},{bool(notes.find(Cue.ALSO))}"
    for cue in notes.find(Cue.AND, *([Cue.AS] if notes.find(Cue.BOTH) else []))[:6]:
        if cue.start in notes.words:
            both = next((one for one in notes.find(Cue.BOTH) if one < cue), None)
            yield phrase(linked, Part.BOTH, "both", cue, None, has_both, cues=(both,))
