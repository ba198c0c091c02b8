"""Phrases that compare a field with another, with an aggregate of its own column, or with another record's."""

from collections.abc import Iterator

from intents.enums import Operator
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.query.schema import Field, Kind
from intents.query.tree import Column, Compare, CompareFields, CompareQuery, Function, Measure, Query, join
from realms.text.tokens import Span

_OPERATORS = {Cue.SAME: Operator.EQUALS, Cue.MORE: Operator.GREATER, Cue.LESS: Operator.LESS}


def comparisons(linked: Linked) -> Iterator[Phrase]:
    for cue in linked.notes.find(*_OPERATORS):
        operator = next(operator for kind, operator in _OPERATORS.items() if linked.notes.has(cue.start, kind))
        lefts = [link for link, _gap in linked.near(linked.columns, cue) if link.field and not link.field.is_many]
        for left in lefts:
            yield from _two_fields(linked, cue, operator, left)
        for right in linked.fields if not lefts and operator is not Operator.EQUALS else ():
            yield from _against_field(linked, cue, operator, right)
        yield from _against_aggregate(linked, cue, operator, lefts)
        yield from _against_record(linked, cue, operator, lefts)


def _two_fields(linked: Linked, cue: Span, operator: Operator, left: Link) -> Iterator[Phrase]:
    for right in (right for right in linked.columns if right.span > cue):
        assert left.field
        assert right.field
        gap = linked.gap(cue.join(left.span), right.span)
        routes = [route for route in linked.graph.routes(left.entity, right.entity) if route.is_to_one]
        if gap and routes and _are_comparable(left.field, operator, right.field):
            meaning = CompareFields(left.name, operator, join(routes[0].path, right.name))
            features = (f"gap={gap}", f"route={routes[0].shape}", right.evidence)
            cues = (right.span, linked.cue_near(right.span, [Cue.THAN], side="<"))
            yield phrase(linked, Part.WHERE, "two fields", cue, meaning, *features, label=left, cues=cues)


def _are_comparable(left: Field, operator: Operator, right: Field) -> bool:
    if left.kind in lexicon.DATES:
        return right is not left and right.kind in lexicon.DATES
    is_alike = right is not left and (left.kind, left.target) == (right.kind, right.target)
    return is_alike and (left.kind is Kind.NUMBER or operator is Operator.EQUALS)


def _against_field(linked: Linked, cue: Span, operator: Operator, right: Link) -> Iterator[Phrase]:
    """In "files above their folder's limit" the first field goes unsaid."""
    gap = linked.gap(cue, right.span) if right.span > cue and right.field and lexicon.is_amount(right.field) else None
    for entity in dict.fromkeys(noun.entity for noun in linked.named if gap and noun.span < cue):
        routes = [route for route in linked.graph.routes(entity, right.entity) if route.is_to_one]
        for field in lexicon.money_fields(linked.schema, entity)[:2] if routes else ():
            if field is not right.field:
                meaning = CompareFields(field.name, operator, join(routes[0].path, right.name))
                features = (f"gap={gap}", f"route={routes[0].shape}", right.evidence)
                yield phrase(
                    linked,
                    Part.WHERE,
                    "two fields",
                    cue,
                    meaning,
                    *features,
                    entity=entity,
                    field=field,
                    cues=(right.span,),
                )


def _against_record(linked: Linked, cue: Span, operator: Operator, lefts: list[Link]) -> Iterator[Phrase]:
    """ "With more credit than Ann Lee". It shares the weights of a comparison with an aggregate."""
    rows = (link for link in linked.values if link.field is None and link.is_whole and link.span > cue)
    for row in (row for row in rows if linked.graph.depths[row.entity] == 0):
        nouns = (noun.span for noun in linked.nouns if noun.entity == row.entity and noun.span.end == row.span.start)
        whole = next(nouns, row.span).join(row.span)
        if not (than := linked.cue_near(whole, [Cue.THAN], side="<", reach=1)):
            continue
        labels = {left.field: left for left in lefts if left.entity == row.entity and left.is_sure}
        for field in filter(lexicon.is_amount, linked.schema.fields(row.entity).values()):
            if field in labels or not labels:
                own = Query(row.entity, Compare("", values=row.values), (Column(field.name),))
                evidence = f"labels={field in labels},False|age={Role.AGE in lexicon.roles(field)}"
                meaning, label = CompareQuery(field.name, operator, own), labels.get(field)
                yield phrase(
                    linked,
                    Part.WHERE,
                    "aggregate",
                    cue,
                    meaning,
                    evidence,
                    entity=row.entity,
                    field=field,
                    label=label,
                    cues=(than, whole),
                )


def _against_aggregate(linked: Linked, cue: Span, operator: Operator, lefts: list[Link]) -> Iterator[Phrase]:
    notes = linked.notes
    for cued in (cued for cued in notes.cues if cued.span > cue and linked.gap(cue, cued.span)):
        if Cue.AVERAGE not in cued.cues and not cued.superlative:
            continue
        function = Function.AVERAGE
        if cued.superlative:
            function = Function.GREATEST if cued.superlative.is_descending else Function.LEAST
        rights = [link for link, gap in linked.near(linked.fields, cued.span) if gap.startswith(">")]
        for entity in (entity for entity, depth in linked.graph.depths.items() if depth == 0):
            for field in filter(lexicon.is_amount, linked.schema.fields(entity).values()):
                left, right = (next((one for one in some if one.field is field), None) for some in (lefts, rights))
                left = None if left and right and left.span == right.span else left
                meaning = CompareQuery(field.name, operator, Query(entity, columns=(Measure(function, field.name),)))
                evidence = f"labels={bool(left)},{bool(right)}|age={Role.AGE in lexicon.roles(field)}"
                cues = (cued.span, right.span if right else None)
                yield phrase(
                    linked,
                    Part.WHERE,
                    "aggregate",
                    cue,
                    meaning,
                    evidence,
                    f"{function}",
                    entity=entity,
                    field=field,
                    label=left,
                    cues=cues,
                )
