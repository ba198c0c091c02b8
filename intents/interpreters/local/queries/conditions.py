"""Phrases that compare a field with values or rows, and the words that join them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from intents.enums import Operator
from intents.interpreters.local.annotations import positions, word
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.flags import asks_whether
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.query.schema import Field, Kind, Source
from intents.query.tree import Compare, Condition, Not, Value
from realms.text.tokens import Span

_NAMING_TAGS = ("NUMBER", "count", "NAME", "ODD", "VALUE")
_PLACING = (Role.ORIGIN, Role.GOAL, Role.PLACE, Role.COUNTRY, Role.OWNER, Role.AGENT)


def values(linked: Linked) -> Iterator[Phrase]:
    links = (*linked.values, *_alternatives(linked))
    records = {(one.entity, one.span): one for one in links if one.field is None and not one.values[0].options}
    for link in links:
        if link.span.start in linked.pending and link.field and link.field.choices:
            continue
        if link.field and link.field.choices and (_is_a_verb(linked, link) or asks_whether(linked, link)):
            continue
        if _is_narrowed(linked, link):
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


def _is_narrowed(linked: Linked, link: Link) -> bool:
    """In "member Ann from Leeds" the other condition says which Ann, so her name is a condition too."""
    if link.field or (link.is_whole and not link.values[0].options) or not is_apposed(linked, link):
        return False
    own = [one for one in linked.values if one.field and one.is_plain and one.entity == link.entity]
    return any(one.span == link.span for one in own) and any(not one.span.overlaps(link.span) for one in own)


def _is_within_a_name(linked: Linked, link: Link) -> bool:
    """ "Ann Lee" is a record, and not a first name beside a last name."""
    records = (one for one in linked.values if one.field is None and one.is_whole and one.entity == link.entity)
    is_inside = any(positions(link.span) < positions(one.span) for one in records)
    return bool(link.field and link.field.is_name) and is_inside


def _is_a_verb(linked: Linked, link: Link) -> bool:
    """Those "that close" soon are not those that are "closed", and "open order 7" opens it in any state."""
    at = link.span.start
    if at == 0 and linked.tags[:2] == ["display", "NOUN"] and linked.after(2) in _NAMING_TAGS:
        return not linked.is_plural(word(1))
    is_bare = link.evidence == "INFLECTED" and len(link.span.positions) == 1 and linked.form(at) == "WORD"
    return is_bare and linked.notes.has(at - 1, Cue.RELATIVE)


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
    for label, gap in linked.near(linked.labels(link.entity, field) if field else (), span):
        is_contained = gap == ">in" and before in ("with", "negation") and field and field.kind is Kind.TEXT
        if not is_contained:  # "With X in the name"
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
            is_rival = len(leading) > 1 and _is_near(linked, entity)
            is_open = _may_be_kin(linked, link) if entity == link.entity else is_rival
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


def _joins_bounds(linked: Linked, cue: Span) -> bool:
    """ "Over 5 but under 10" denies nothing."""
    notes = linked.notes
    said = [(one.span, one.operator) for one in notes.amounts] + [(one.span, one.operator) for one in notes.periods]
    bounds = [span for span, operator in said if operator not in (Operator.EQUALS, Operator.BETWEEN)]
    is_between = any(one.end == cue.start for one in bounds) and any(one.start == cue.end for one in bounds)
    return is_between and notes.has(cue.start, Cue.BUT)


def connectives(linked: Linked) -> Iterator[Phrase]:
    notes = linked.notes
    for cue in notes.find(Cue.NEGATION, Cue.BUT, Cue.EMPTY):
        if linked.is_a_state(cue) or _joins_bounds(linked, cue):
            continue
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
