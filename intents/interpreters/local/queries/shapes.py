"""Phrases that say what to show and how to group it."""

from collections.abc import Iterator
from dataclasses import replace

from intents.interpreters.local.annotations import word
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.flags import asks_whether
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.measures import function_of, measures
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue, date_units
from intents.language.morphology import Role
from intents.query.schema import Field, Kind
from intents.query.tree import Column, DateUnit
from realms.text.tokens import Span

_ASKED = {
    Cue.WHEN: lambda field: field.kind in lexicon.DATES or Role.YEAR in lexicon.roles(field),
    Cue.WHERE: lambda field: bool(lexicon.roles(field) & {Role.PLACE, Role.COUNTRY}),
    Cue.HOW_MUCH: lexicon.is_money,
    Cue.HOW: lambda field: field.kind is Kind.CHOICE or (lexicon.is_amount(field) and not lexicon.is_money(field)),
    Cue.WHO: lambda field: field.kind is Kind.RELATION and not field.is_many,
}
_MEASURING = {Cue.COUNT, Cue.SUM, Cue.AVERAGE, Cue.HOW_MUCH, Cue.MONEY}


def shown(linked: Linked) -> Iterator[Phrase]:
    first = min((link.span.start for link in linked.named), default=0)
    for noun in linked.nouns:
        plural = f"plural={linked.is_plural(noun.span)}"
        features = (plural, f"first={noun.span.start <= first}", f"{plural}|after={linked.after(noun.span.end)}")
        is_a_verb = linked.opening == "who" and linked.form(noun.span.start) == "PAST"
        if not (is_a_verb or _is_a_modifier(linked, noun)):
            yield phrase(linked, Part.SHOW, "records", noun, (Column(),), *features, f"opening={linked.opening}")
        yield phrase(linked, Part.MENTION, "mention", noun, None, *features)
    for link in linked.fields:
        field = link.field
        assert field
        if link.is_sure and _is_said_elsewhere(linked, link):
            yield phrase(linked, Part.MENTION, "restated", link)
        if _is_shown(field) and not _is_half_a_name(linked, link):
            place = f"before the nouns={link.span.start < first}|opening={linked.opening}"
            counting = linked.cue_near(link.span, [Cue.COUNT], side="<", reach=1) if field.kind is Kind.NUMBER else None
            form = f"form={linked.form(link.span.start)}"
            yield phrase(linked, Part.SHOW, "column", link, (Column(field.name),), place, form, cues=(counting,))
            yield from _whole_name(linked, link.span, link.entity, field)
    yield from _asked(linked)
    yield from _whether(linked)
    for cue in linked.notes.find(Cue.DISTINCT):
        yield phrase(linked, Part.DISTINCT, "distinct", cue)
    for at in linked.notes.words:  # "Name" is whatever names the record.
        if Role.NAME in linked.roles_at(at):
            for entity in dict.fromkeys(link.entity for link in linked.named or linked.values):
                names = [field for field in linked.schema.fields(entity).values() if field.is_name]
                columns = tuple(
                    Column(field.name) for field in names if lexicon.roles(field) & {Role.GIVEN, Role.FAMILY}
                )
                full = next((cue for cue in linked.notes.find(Cue.WHOLE) if abs(cue.start - at) == 1), None)
                evidence = f"parts={len(columns)}|full={bool(full)}"
                meaning = columns if len(columns) > 1 else (Column(),)
                yield phrase(linked, Part.SHOW, "name", word(at), meaning, evidence, entity=entity, cues=(full,))


def _is_half_a_name(linked: Linked, link: Link) -> bool:
    """A "name" is not a last name alone."""
    roles = lexicon.roles(link.field) if link.field else frozenset()
    is_bare = len(link.span.positions) == 1 and Role.NAME in linked.roles_at(link.span.start)
    return is_bare and (Role.FAMILY in roles or (Role.GIVEN in roles and not link.is_whole))


def _is_a_modifier(linked: Linked, noun: Link) -> bool:
    """ "User groups" are no users."""
    heads = (one for one in linked.named if one.span.start == noun.span.end and one.is_sure and not one.via)
    is_compound = any(one.entity != noun.entity and linked.is_plural(one.span) for one in heads)
    is_first = linked.content.isdisjoint(range(noun.span.start)) and linked.opening not in ("which", "what")
    return is_compound and is_first and not (linked.is_plural(noun.span) or linked.notes.language.wording.head_first)


def _is_said_elsewhere(linked: Linked, link: Link) -> bool:
    """Whether another phrase may be about the field, so that this word only restates it."""
    notes, field = linked.notes, link.field
    assert field
    if any(other.field is field and not other.span.overlaps(link.span) for other in (*linked.fields, *linked.values)):
        return True
    if field.target:
        return any(other.entity == field.target for other in (*linked.values, *linked.fields))
    is_ranked = any(cued.superlative for cued in notes.cues)
    return field.kind in (Kind.NUMBER, *lexicon.DATES) and bool(is_ranked or notes.amounts or notes.periods)


def _is_shown(field: Field) -> bool:
    return field.is_readable and not field.is_many and field.kind is not Kind.FILTER


def _whole_name(linked: Linked, span: Span, entity: str, field: Field) -> Iterator[Phrase]:
    """In "first and last name" two fields share their last word."""
    notes = linked.notes
    for other in linked.fields:
        is_joined = other.span.end == span.start - 1 and notes.has(other.span.end, Cue.AND) and not other.is_whole
        if not (is_joined and other.entity == entity and other.field and other.field is not field):
            continue
        is_shared = set(other.field.names[0].split()[-1:]) & set(field.names[0].split())
        if is_shared and _is_shown(other.field) and len(span.positions) > 1:
            columns = (Column(other.name), Column(field.name))
            yield phrase(linked, Part.SHOW, "two columns", other.span.join(span), columns, entity=entity)


def _asked(linked: Linked) -> Iterator[Phrase]:
    """A question word stands for a field, or for the people that are asked about."""
    notes = linked.notes
    owners = {link.entity for link in (*linked.named, *(one for one in linked.values if one.field is None))}
    plain = {noun.entity for noun in linked.named if noun.is_plain and not noun.via}
    said_owners = owners - {link.entity for link in linked.named if link.evidence.startswith("DERIVED")}
    for cue in [cue for cue in notes.find(*_ASKED) if linked.opens_clause(cue.start)][:2]:
        tag = linked.tags[cue.start]
        fits = next(test for one, test in _ASKED.items() if notes.has(cue.start, one))
        for entity in linked.graph.depths:
            is_a_deed = entity in owners - said_owners and not lexicon.is_person(linked.schema, entity)
            if notes.has(cue.start, Cue.WHO) and not is_a_deed:
                is_inline = bool(linked.schema.entities[entity].parent)
                person = f"person={lexicon.is_person(linked.schema, entity)}|inline={is_inline}"
                yield phrase(linked, Part.SHOW, "who", cue, (Column(),), person, entity=entity)
            fields = [field for field in linked.schema.fields(entity).values() if _is_shown(field) and fits(field)]
            for number, field in enumerate(fields):
                features = [f"{tag}|nth={min(number, 2)} of {min(len(fields), 2)}"]
                if field.target in linked.graph.depths:
                    features.append(f"person={lexicon.is_person(linked.schema, field.target)}")
                meaning = (Column(field.name),)
                for label in linked.labels(entity, field):
                    if not label.span.overlaps(cue):
                        yield phrase(linked, Part.SHOW, "asked by name", label, meaning, tag, cues=(cue,))
                if entity in (said_owners if field.target else owners) and field.target not in plain:
                    yield phrase(linked, Part.SHOW, "asked", cue, meaning, *features, entity=entity, field=field)


def _whether(linked: Linked) -> Iterator[Phrase]:
    """ "Is order 7 paid?" is answered by that field of that record."""
    for link in (*linked.values, *linked.fields):
        if asks_whether(linked, link) and link.field and _is_shown(link.field):
            yield phrase(linked, Part.SHOW, "whether", link, (Column(link.name),))


def measured(linked: Linked) -> Iterator[Phrase]:
    notes = linked.notes
    for said in measures(linked):
        if said.cues and linked.before(min(said.span, *said.cues).start) == "by":
            continue  # What follows "by" groups or sorts.
        yield said.as_phrase(Part.MEASURE, "measure", (said.measure,), f"opening={linked.opening}")
        # "The least, the greatest and the average price"
        chain, cues = [said.measure], []
        start = said.cues[0].start if said.cues and said.cues[0] < said.span and said.field else 0
        for cued in (cued for cued in reversed(notes.cues) if cued.span.end <= start):
            if cued.span.end < start or not cued.cues & {Cue.AND, Cue.DETERMINER}:
                function = function_of(cued, said.field) if cued.span.end == start else None
                if function is None:
                    break
                chain.insert(0, replace(said.measure, function=function))
                cues.append(cued.span)
                yield said.as_phrase(Part.MEASURE, "measures", tuple(chain), cues=tuple(cues))
            start = cued.span.start
        # Some languages put them after the field.
        second = said.cues[0].end + 1 if said.cues and said.cues[0] > said.span and said.field else None
        if (
            second in notes.cue_at
            and notes.has(second - 1, Cue.AND)
            and (function := function_of(notes.cue_at[second], said.field))
        ):
            both = (said.measure, replace(said.measure, function=function))
            yield said.as_phrase(Part.MEASURE, "measures", both, cues=(notes.cue_at[second].span,))


def grouped(linked: Linked) -> Iterator[Phrase]:
    notes = linked.notes
    is_measured = any(cued.superlative or cued.cues & _MEASURING for cued in notes.cues)
    for link in (*linked.nouns, *linked.fields):
        if (link.field is None or _is_shown(link.field) or link.field.target) and not linked.is_to_do(link):
            cue = linked.cue_near(link.span, [Cue.EACH, Cue.BY, Cue.DISTINCT], side="<", reach=1)
            far = next(
                (one for one in notes.find(Cue.EACH, Cue.BY) if one < link.span and linked.gap(one, link.span)), None
            )
            cue = cue or far
            if cue and linked.tags[cue.start] == "by" and linked.before(cue.start) == "sort":
                continue
            # "Every order" is all of them, unless something is to be worked out for each.
            if cue and (is_measured or not notes.has(cue.start, Cue.LIST)):
                kind = "group by a field" if link.field else "group by records"
                features = (
                    f"cue={linked.tags[cue.start]}|{linked.gap(cue, link.span)}",
                    f"plural={linked.is_plural(link.span)}",
                )
                yield phrase(linked, Part.GROUP, kind, link, Column(link.name), *features)
    for at in notes.words - notes.literals:
        if unit := date_units(notes.language).get(notes.folded[at]) or date_units(notes.language).get(linked.lemma(at)):
            for entity, depth in linked.graph.depths.items():
                dates = [f for f in linked.schema.fields(entity).values() if f.shows_days]
                for number, field in enumerate(dates if depth < 3 else ()):
                    column = Column(field.name, DateUnit(unit))
                    place = (
                        f"nth={min(number, 2)} of {min(len(dates), 2)}",
                        f"birth={Role.BIRTH in lexicon.roles(field)}",
                    )
                    yield phrase(
                        linked, Part.GROUP, "group by time", word(at), column, *place, entity=entity, field=field
                    )
                    for label in linked.labels(entity, field):
                        if at not in label.span.positions:
                            yield phrase(linked, Part.GROUP, "group by a date", word(at), column, label=label)
