"""Phrases that compare a number with a field, or with a count or a sum of rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from intents.enums import Operator
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.conditions import with_values
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.measures import measures
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.ages import births
from intents.language.amounts import Amount, find_amounts
from intents.language.cues import Cue
from intents.language.morphology import Role
from intents.language.units import MONEY, convert, tidy
from intents.query.schema import Field, Kind
from intents.query.tree import (
    Bound,
    Compare,
    Function,
    Measure,
    Value,
)
from realms.text.tokens import Sentence, Span


def amounts(linked: Linked) -> Iterator[Phrase]:
    for amount in (*linked.notes.amounts, *_around_labels(linked)):
        is_new_value = linked.opening == "update" and linked.before(amount.span.start) in ("to", "by")
        if is_new_value and amount.operator is Operator.EQUALS and amount.span.end > max(linked.notes.words):
            continue  # "Set the price to 5" is not about those that cost 5.
        if _is_a_limit(linked, amount):
            continue
        features = (f"operator={amount.operator}", f"spelled={amount.is_spelled}|{amount.operator is Operator.EQUALS}")
        for entity in linked.graph.depths:
            for field in linked.schema.fields(entity).values():
                if field.kind is Kind.NUMBER and field.is_readable:
                    yield from _of_field(linked, amount, entity, field, features)
                elif field.kind in lexicon.DATES and Role.BIRTH in lexicon.roles(field) and linked.is_meant(entity):
                    yield from _age(linked, amount, entity, field)
        if amount.values:
            yield from _bounds(linked, amount, features)
            yield from _unknown_key(linked, amount)


def _is_a_limit(linked: Linked, amount: Amount) -> bool:
    """ "The last 3 files", "the 3 files with the most pages"."""
    notes, span = linked.notes, amount.span
    is_plain = amount.operator is Operator.EQUALS and not amount.unit and all(value < 100 for value in amount.values)
    is_among = notes.has(span.start - 1, Cue.DETERMINER) and "extreme" in linked.tags[span.end :]
    is_ranked = is_among or notes.has(span.start - 1, Cue.TOP, Cue.TRAILING)
    return is_plain and is_ranked and any(noun.span.start == span.end and noun.is_plain for noun in linked.nouns)


def _around_labels(linked: Linked) -> Iterator[Amount]:
    """ "6 things or more" is one amount, with its label inside; and "2 or 3" is one with alternatives."""
    notes = linked.notes
    plain = [amount for amount in notes.amounts if amount.operator is Operator.EQUALS and amount.values]
    for amount in plain:
        rest = Span(amount.span.end + 1, min(amount.span.end + 3, len(notes)))
        if rest.start < rest.end and amount.span.end in linked.content:
            closed_up = Sentence(f"{notes.sentence.quote(amount.span)} {notes.sentence.quote(rest)}")
            for whole in find_amounts(closed_up, notes.language)[:1]:
                if whole.operator is not Operator.EQUALS:
                    yield replace(whole, span=amount.span.join(rest))
        for cue in notes.find(Cue.MORE, Cue.LESS) if notes.has(amount.span.start - 1, Cue.THAN) else ():
            if 1 < amount.span.start - cue.end <= 4:  # "A higher price than 5"
                operator = Operator.GREATER if notes.has(cue.start, Cue.MORE) else Operator.LESS
                yield replace(amount, span=cue.join(amount.span), operator=operator)
    for one, other in pairwise(plain):
        if other.span.start == one.span.end + 1 and notes.has(one.span.end, Cue.OR, Cue.AND):
            yield replace(other, span=one.span.join(other.span), values=one.values + other.values)


def _of_field(linked: Linked, amount: Amount, entity: str, field: Field, common: tuple[str, ...]) -> Iterator[Phrase]:
    numbers = in_unit(amount, field)
    is_key = field.is_key or Role.KEY in lexicon.roles(field)
    if numbers is None or (amount.is_key and not is_key and not linked.labels(entity, field)):
        return
    said, own = linked.notes.sentence.quote(amount.span), lexicon.dimension(field)
    meaning = Compare(field.name, amount.operator, tuple(Value(number, said) for number in numbers))
    is_year = bool(numbers) and all(1000 < number < 2200 and number == int(number) for number in numbers)
    features = [
        *common,
        f"dimensions={amount.dimension == own},{bool(amount.unit)},{bool(amount.dimension)},{bool(own)}",
    ]
    features += [f"year={is_year},{Role.YEAR in lexicon.roles(field)}", f"key={amount.is_key},{field.is_key}"]
    if Role.AGE in lexicon.roles(field):
        features.append(f"age|{amount.dimension}")
    if field.is_integer and any(number != int(number) for number in numbers):
        features.append("a fraction of a whole number")
    problem, labels = amount.problem or "", linked.labels(entity, field)
    for label, _gap in linked.near(labels, amount.span):
        yield phrase(
            linked, Part.WHERE, "labelled amount", amount.span, meaning, *features, label=label, problem=problem
        )
    inner = [label for label in labels if label.span.overlaps(amount.span)]
    for label in inner:
        yield phrase(
            linked, Part.WHERE, "amount in its unit", label, meaning, *features, cues=(amount.span,), problem=problem
        )
    rivals = sum(map(lexicon.is_amount, linked.schema.fields(entity).values()))
    features += [f"rivals={min(rivals, 3)}", f"named elsewhere={any(label.is_sure for label in labels)}"]
    if amount.dimension == MONEY:
        features.append(f"money={lexicon.is_money(field)}")
    if linked.graph.depths[entity] < 2 and _needs_no_label(linked, amount, entity, field):
        cue = linked.cue_near(amount.span, [Cue.AGE if Role.AGE in lexicon.roles(field) else Cue.MONEY])
        features += [f"{bool(cue)}", f"range={_place_in_range(linked, entity, field, numbers)}"]
        yield phrase(
            linked,
            Part.WHERE,
            "amount",
            amount.span,
            meaning,
            *features,
            cues=(cue,),
            entity=entity,
            field=field,
            problem=problem,
        )


def _needs_no_label(linked: Linked, amount: Amount, entity: str, field: Field) -> bool:
    own, roles = lexicon.dimension(field), lexicon.roles(field)
    labels = (one for one in linked.fields if one.span.start == amount.span.end and one.is_plain and one.is_whole)
    if not amount.unit and any(one.field and one.field.kind is Kind.NUMBER for one in labels):
        return False
    if any(_is_numbered(linked, noun, amount) for noun in linked.named):
        return field.is_key or field.is_name or field.is_unique or bool(roles & {Role.KEY, Role.COUNT, Role.YEAR})
    if amount.dimension == MONEY and own is None:
        near = (one for one in linked.graph.depths if linked.graph.shape(entity, one) in ("same", "o"))
        return not any(lexicon.dimension(f) == MONEY for one in near for f in lexicon.money_fields(linked.schema, one))
    if amount.dimension == MONEY:
        return own == MONEY
    # Nothing says that a plain number is in centimetres.
    return not amount.unit or (bool(own) and own == amount.dimension) or Role.AGE in roles


def _place_in_range(linked: Linked, entity: str, field: Field, numbers: Sequence[Decimal | int]) -> str:
    """A number that no word assigns is likelier meant for a column that holds its like."""
    is_spoken = linked.graph.depths[entity] == 0
    if not (is_spoken and numbers and (known := linked.ranges(entity).get(field.name))):
        return "unknown"
    (low, high), number = known, float(numbers[0])
    return "within" if low <= number <= high else "near" if low / 3 <= number <= high * 3 else "far"


def _is_numbered(linked: Linked, noun: Link, amount: Amount) -> bool:
    """Whether a number stands straight after a singular noun, as a record's own does."""
    is_plain = amount.operator is Operator.EQUALS and not amount.unit and not amount.is_spelled
    return is_plain and noun.span.end == amount.span.start and not linked.is_plural(noun.span)


def in_unit(amount: Amount, field: Field) -> list[Decimal | int] | None:
    """An amount's values in the field's unit, or None if they cannot be."""
    converted = [convert(v, amount.unit, field.unit) if amount.unit and field.unit else v for v in amount.values]
    numbers = [tidy(round(number, 6)) for number in converted if number is not None]
    return [int(n) if n == int(n) else n for n in numbers] if len(numbers) == len(converted) else None


def _age(linked: Linked, amount: Amount, entity: str, field: Field) -> Iterator[Phrase]:
    if born := births(amount, linked.notes.now.date()):
        cue, said = linked.cue_near(amount.span, [Cue.AGE]), linked.notes.sentence.quote(amount.span)
        meaning = Compare(field.name, born[0], tuple(Value(day, said) for day in born[1]))
        evidence = f"said={bool(cue or amount.dimension)}|{amount.operator is Operator.EQUALS}"
        yield phrase(linked, Part.WHERE, "age", amount.span, meaning, evidence, entity=entity, field=field, cues=(cue,))


def _bounds(linked: Linked, amount: Amount, common: tuple[str, ...]) -> Iterator[Phrase]:
    span, said = amount.span, linked.notes.sentence.quote(amount.span)
    if not amount.unit and not amount.is_key and all(value == int(value) < 1000 for value in amount.values):
        count = Bound(Measure(), amount.operator, tuple(Value(int(value), said) for value in amount.values))
        cue = linked.cue_near(span, [Cue.FREQUENT, Cue.COUNT])
        yield phrase(
            linked,
            Part.BOUND,
            "bound on rows",
            span,
            count,
            *common,
            f"cue={bool(cue) or amount.is_count}",
            cues=(cue,),
        )
        for noun in (noun for noun in linked.nouns if span.start < noun.span.start < span.end):
            yield phrase(linked, Part.BOUND, "bound on a count", span, count, *common, label=noun)
        for noun, _gap in linked.near(linked.nouns, span):
            cue = linked.cue_near(noun.span, [Cue.COUNT], side="<")
            if noun.span > span or cue:
                yield phrase(linked, Part.BOUND, "bound on a count", span, count, *common, label=noun, cues=(cue,))
    is_a_date = amount.operator is Operator.EQUALS and any(one.span.overlaps(span) for one in linked.notes.periods)
    for said_measure in () if is_a_date else measures(linked):
        measure, field = said_measure.measure, said_measure.field
        if measure.path and (gap := linked.gap(said_measure.span, span)) and field and field.is_readable:
            numbers = amount.values if measure.function is Function.DISTINCT else in_unit(amount, field)
            bound = Bound(measure, amount.operator, tuple(Value(number, said) for number in numbers or ()))
            if bound.values:
                yield said_measure.as_phrase(Part.BOUND, "bound", bound, *common, f"gap={gap}", cues=(span,))


def _unknown_key(linked: Linked, amount: Amount) -> Iterator[Phrase]:
    """A number after a noun names a record, even if none of hers has it."""
    named = [noun for noun in linked.named if noun.is_sure]
    for noun in named if amount.operator is Operator.EQUALS and not amount.unit and not amount.is_spelled else ():
        found = [link for link in linked.values if link.span.overlaps(amount.span) and link.entity == noun.entity]
        rows = [link for link in found if link.field is None]
        if amount.is_key and rows:
            yield from with_values(linked, replace(rows[0], span=amount.span), "marked key")
        elif not found and _is_numbered(linked, noun, amount):
            values = tuple(Value(None, str(value)) for value in amount.values)
            yield phrase(linked, Part.WHERE, "unknown key", amount.span, Compare("", values=values), entity=noun.entity)
