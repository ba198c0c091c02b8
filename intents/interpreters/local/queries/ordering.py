"""Phrases that sort rows, and that ask for the first few."""

from collections.abc import Iterator

from intents.enums import Operator
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.measures import is_greatest, measures
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue, Cued, Superlative
from intents.language.morphology import Role
from intents.query.schema import Field, Kind
from intents.query.tree import Column, Function, Measure, Sort
from realms.text.tokens import Span

_MOST_ROWS = 1000


def sorted_by(linked: Linked) -> Iterator[Phrase]:
    """ "By name, descending", where a word announces the key."""
    notes = linked.notes
    announcers = notes.find(Cue.SORT, Cue.BY, Cue.ASCENDING, Cue.DESCENDING)
    announcers += [cued.span for cued in notes.cues if cued.superlative and cued.superlative.compares == "text"]
    announcers = [one for one in announcers if not (notes.has(one.start, Cue.SORT) and linked.is_in_name(one))]
    if not announcers:
        return
    for link in (*linked.fields, *(noun for noun in linked.nouns if linked.before(noun.span.start) in ("by", "sort"))):
        field = link.field
        if not (linked.is_to_do(link) or (field and (field.is_many or field.kind is Kind.FILTER))):
            for meaning, cues, features in _directions(linked, link.span, Column(link.name), field, announcers):
                yield phrase(
                    linked, Part.SORT, "sort" if field else "sort by records", link, meaning, *features, cues=cues
                )
    for said in measures(linked):
        whole = said.span.join(said.cues[0]) if said.cues else said.span
        for meaning, cues, features in _directions(linked, whole, said.measure, None, announcers):
            yield said.as_phrase(Part.SORT, "sort", meaning, *features, cues=cues)
    for cue in notes.find(Cue.AGE):  # The greatest age is the earliest birth.
        for entity in linked.graph.depths:
            for field in linked.schema.fields(entity).values():
                if field.kind in lexicon.DATES and Role.BIRTH in lexicon.roles(field):
                    for meaning, cues, features in _directions(linked, cue, Column(field.name), field, announcers):
                        is_dated = any(c.superlative and c.superlative.compares == "date" for c in notes.cues)
                        is_descending = meaning.is_descending if isinstance(meaning, Sort) else False
                        inverse = Sort(Column(field.name), is_descending == is_dated)
                        yield phrase(
                            linked, Part.SORT, "sort by age", cue, inverse, *features, entity=entity, cues=cues
                        )
    for cue in notes.find(Cue.ASCENDING, Cue.DESCENDING):  # Of whatever is shown.
        verbs = tuple(notes.find(Cue.SORT))
        yield phrase(linked, Part.SORT, "sort what is shown", cue, notes.has(cue.start, Cue.DESCENDING), cues=verbs)


def _directions(
    linked: Linked, span: Span, key: Column | Measure, field: Field | None, announcers: list[Span]
) -> Iterator[tuple[Sort | Column | Measure, tuple[Span, ...], tuple[str, ...]]]:
    notes = linked.notes
    near = [(len(linked.between(one, span)), gap, one) for one in announcers if (gap := linked.gap(one, span))]
    near = [item for item in near if item[2] < span or not notes.has(item[2].start, Cue.BY)]
    if not near:
        return
    _distance, gap, announcer = min(near)
    verbs = tuple(one for one in notes.find(Cue.SORT) if not one.overlaps(span))
    features = (f"announced={linked.tags[announcer.start]}|{gap}", f"verb={bool(verbs)}")
    directions = [c for c in notes.cues if c.superlative or c.cues & {Cue.ASCENDING, Cue.DESCENDING}]
    # "By" stays free, as it does before a group.
    used = () if notes.has(announcer.start, Cue.BY) else (announcer,)
    if announcer < span and notes.has(announcer.start, Cue.SORT) and linked.before(span.start) == "and":
        used = ()  # A further key shares the first one's verb.
    yield key, used, (*features, f"no direction|said={bool(directions)}")
    for cued in (cued for cued in directions if not (cued.span.overlaps(span) or linked.is_in_name(cued.span))):
        is_descending, cues = _direction(linked, cued, field)
        yield Sort(key, is_descending), (*used, *cues), (*features, f"direction={linked.gap(cued.span, span)}")


def _direction(linked: Linked, cued: Cued, field: Field | None) -> tuple[bool, tuple[Span, ...]]:
    """With the "first", "last" or "reverse" that says where the extreme goes, and the other end of "from … to …"."""
    notes = linked.notes
    if not cued.superlative:
        return Cue.DESCENDING in cued.cues, (cued.span,)
    is_descending = is_greatest(cued.superlative, field) if field else cued.superlative.is_descending
    cues = [cued.span]
    later = [other for other in notes.cues if other.span > cued.span and other.span.start < cued.span.end + 5]
    if place := next((c for c in later if c.cues & {Cue.LEADING, Cue.TRAILING}), None):
        cues.append(place.span)
        is_descending ^= Cue.TRAILING in place.cues
    elif end := next((c for c in later if c.superlative and linked.before(c.span.start) == "to"), None):
        cues.append(end.span)
    elif cued.superlative.compares == "text" and (reverse := linked.cue_near(cued.span, [Cue.DESCENDING])):
        cues.append(reverse)
        is_descending = not is_descending
    return is_descending, tuple(cues)


def extremes(linked: Linked) -> Iterator[Phrase]:
    """ "The most expensive" asks for the first rows, and "most expensive first" for all of them in that order."""
    for cued in (*linked.notes.cues, *_earliest(linked)):
        if not cued.superlative or linked.is_in_name(cued.span):
            continue
        _is_descending, cues = _direction(linked, cued, None)
        placed = f"placed={len(cues) > 1}|verb={bool(linked.notes.find(Cue.SORT))}"
        is_placed = any(linked.notes.has(cue.start, Cue.LEADING, Cue.TRAILING) for cue in cues[1:])
        is_placed = is_placed and not any(link.span.start == cues[-1].start and link.is_whole for link in linked.fields)
        for part in (Part.SORT,) if is_placed else (Part.TOP, Part.SORT):
            use = "top" if part is Part.TOP else "sort from an extreme"
            yield from _by_extreme(linked, cued, part, use, (placed, f"compares={cued.superlative.compares}"))


def _earliest(linked: Linked) -> Iterator[Cued]:
    """With no number and no other extreme, "first" asks for the earliest."""
    notes = linked.notes
    if not any(cued.superlative for cued in notes.cues):
        for cue in notes.find(Cue.LEADING):
            is_counted = any(amount.span.start == cue.end for amount in notes.amounts)
            if notes.has(cue.start, Cue.TOP) and not is_counted and "FIELD" not in linked.tags[cue.end : cue.end + 2]:
                yield Cued(cue, frozenset(), Superlative("date", is_descending=False))


def _by_extreme(linked: Linked, cued: Cued, part: Part, use: str, common: tuple[str, ...]) -> Iterator[Phrase]:
    assert cued.superlative
    span, compares = cued.span, cued.superlative.compares
    is_descending, cues = _direction(linked, cued, None)

    def by(field: Field) -> Sort:
        return Sort(Column(field.name), _direction(linked, cued, field)[0])

    for link, _side in linked.near(linked.fields, span):
        if (field := link.field) and not field.is_many and field.kind is not Kind.FILTER:
            counting = linked.cue_near(link.span, [Cue.COUNT], side="<", reach=1)
            features = (*common, f"{compares}|{_nature(field)}")
            yield phrase(
                linked, part, f"{use} by a field", span, by(field), *features, label=link, cues=(*cues, counting)
            )
    for entity, depth in linked.graph.depths.items():
        is_possible = depth < 2 and not linked.notes.has(span.end, Cue.FREQUENT)
        fields = [f for f in linked.schema.fields(entity).values() if _may_compare(compares, f)] if is_possible else []
        fields = [field for field in fields if lexicon.dimension(field) == compares] or fields
        for number, field in enumerate(fields[:4]):
            features = (*common, f"{compares}|{_nature(field)}", f"nth={number} of {min(len(fields), 3)}")
            features += (f"named elsewhere={any(label.is_sure for label in linked.labels(entity, field))}",)
            yield phrase(
                linked,
                part,
                f"{use} by what it compares",
                span,
                by(field),
                *features,
                entity=entity,
                field=field,
                cues=cues,
            )
    if compares == "text":
        verbs = tuple(linked.notes.find(Cue.SORT))
        yield phrase(linked, part, f"{use} of what is shown", span, is_descending, cues=(*cues, *verbs))
    if compares not in ("any", "size"):
        return
    frequent = span if Cue.FREQUENT in cued.cues else linked.cue_near(span, [Cue.FREQUENT], side=">")
    counted = Sort(Measure(), is_descending)
    numbers = (link for link in linked.fields if link.field and link.field.kind is Kind.NUMBER and link.is_sure)
    if frequent or not any(linked.gap(link.span, span) in ("<", ">") for link in numbers):
        said_so = f"said={bool(frequent)}"
        yield phrase(linked, part, f"{use} by frequency", span, counted, *common, said_so, cues=(*cues, frequent))
    for noun, side in linked.near(linked.nouns, span):
        if side.startswith(">"):
            plural = f"plural={linked.is_plural(noun.span)}"
            yield phrase(linked, part, f"{use} by records", span, counted, *common, plural, label=noun, cues=cues)
    for said in measures(linked):
        whole = said.span.join(said.cues[0]) if said.cues else said.span
        gap = linked.gap(whole, span)
        if gap and gap != "<far!" and said.measure.function not in (Function.LEAST, Function.GREATEST):
            yield said.as_phrase(part, use, Sort(said.measure, is_descending), *common, f"gap={gap}", cues=cues)


def _nature(field: Field) -> str:
    roles = lexicon.roles(field)
    telling = [role for role in (Role.BIRTH, Role.AGE, Role.YEAR, Role.FUTURE, Role.FAMILY) if role in roles]
    return f"{field.kind},{telling[0].value if telling else lexicon.dimension(field) or None}"


def _may_compare(compares: str, field: Field) -> bool:
    if compares == "date":
        return field.kind in lexicon.DATES or (
            field.kind is Kind.NUMBER and bool(lexicon.roles(field) & {Role.AGE, Role.YEAR})
        )
    if compares == "text":
        return field.is_name
    return lexicon.is_amount(field) and (compares in ("any", "size") or lexicon.dimension(field) in (compares, None))


def limits(linked: Linked) -> Iterator[Phrase]:
    notes = linked.notes
    has_extreme = any(cued.superlative for cued in notes.cues)
    for amount in notes.amounts:
        is_count = amount.operator is Operator.EQUALS and amount.values and not amount.unit and not amount.is_key
        if is_count and amount.values[0] == (size := int(amount.values[0])) and 0 < size <= _MOST_ROWS:
            top = linked.cue_near(amount.span, [Cue.TOP], reach=0)
            paged = next((one for one in notes.find(Cue.PER_PAGE) if linked.gap(one, amount.span)), None)
            kind = "page size" if paged else "top rows" if top and not notes.has(top.start, Cue.LEADING) else "limit"
            evidence = f"cue={bool(top)}|extreme={has_extreme}"
            yield phrase(linked, Part.LIMIT, kind, amount.span, size, evidence, f"one={size == 1}", cues=(top, paged))
    for cue in notes.find(Cue.TOP):
        if not notes.has(cue.start, Cue.LEADING):
            yield phrase(linked, Part.LIMIT, "top", cue, None)
