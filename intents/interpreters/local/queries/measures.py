"""The measures that a sentence may speak of. Whether one is shown, sorted by or bounded is a phrase's to say."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.flags import is_set, paid_flags
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue, Cued, Superlative
from intents.language.morphology import Role
from intents.query.schema import Field, Kind, Schema
from intents.query.tree import Condition, Function, Measure
from realms.text.tokens import Span


@dataclass(frozen=True)
class SaidMeasure:
    linked: Linked
    kind: str
    measure: Measure
    head: Link | Span
    entity: str
    field: Field | None
    cues: tuple[Span, ...] = ()
    features: tuple[str, ...] = ()
    implied: Condition | None = None

    @property
    def span(self) -> Span:
        return self.head.span if isinstance(self.head, Link) else self.head

    def as_phrase(
        self, part: Part, use: str, meaning: object, *features: str, cues: tuple[Span | None, ...] = ()
    ) -> Phrase:
        made = phrase(
            self.linked,
            part,
            f"{use}: {self.kind}",
            self.head,
            meaning,
            f"{self.measure.function}",
            *features,
            entity=self.entity,
            field=self.field,
            cues=(*self.cues, *cues),
        )
        shared = (*(f"{self.kind}|{one}" for one in self.features), *(f"{use}|{one}" for one in features))
        return replace(made.with_features(*shared), implied=self.implied)


@lru_cache(maxsize=1)
def measures(linked: Linked) -> list[SaidMeasure]:
    return [*_counts(linked), *_of_fields(linked), *_of_money(linked)]


def _counts(linked: Linked) -> Iterator[SaidMeasure]:
    for cue in linked.notes.find(Cue.COUNT, Cue.SUM):
        tag = linked.tags[cue.start]
        numbers = (link for link in linked.fields if link.is_plain and link.field and link.field.kind is Kind.NUMBER)
        counted = (
            *(one for one in linked.named if one.is_sure),
            *(one for one in numbers if one.span.start == cue.end),
        )
        if not any(one.span > cue and linked.cue_near(one.span, [Cue.COUNT], side="<") == cue for one in counted):
            yield SaidMeasure(linked, "bare count", Measure(), cue, "", None, features=(tag,))
        for link, gap in linked.near((*linked.nouns, *linked.fields), cue):
            if linked.before(link.span.start) in ("each", "by") and link.span > cue:
                continue
            distinct = linked.cue_near(link.span, [Cue.DISTINCT], side="<")
            cues = (cue, *filter(None, [distinct]))
            features: tuple[str, ...] = (f"{tag}|gap={gap}", f"distinct={bool(distinct)}")
            if link.field is None:
                passed = any(noun.span.start in linked.between(cue, link.span) for noun in linked.named)
                features += (f"plural={linked.is_plural(link.span)}|{tag}", f"passed a noun={passed}")
                yield SaidMeasure(linked, "count", Measure(), link, link.entity, None, cues, features)
            elif _is_column(link.field) and tag == "count" and not (link.span < cue and linked.is_in_name(cue)):
                measure = Measure(Function.DISTINCT, link.name)
                yield SaidMeasure(linked, "count of values", measure, link, link.entity, link.field, cues, features)


def function_of(cued: Cued, field: Field | None) -> Function | None:
    if cued.superlative:
        is_descending = field and is_greatest(cued.superlative, field)
        return Function.GREATEST if is_descending else Function.LEAST
    if Cue.AVERAGE in cued.cues:
        return Function.AVERAGE
    return Function.SUM if cued.cues & {Cue.SUM, Cue.HOW_MUCH, Cue.COUNT} else None


def is_greatest(superlative: Superlative, field: Field) -> bool:
    """The oldest has the earliest date, and the greatest age."""
    is_inverse = superlative.compares == "date" and Role.AGE in lexicon.roles(field)
    return superlative.is_descending != is_inverse


def _of_fields(linked: Linked) -> Iterator[SaidMeasure]:
    for link in linked.fields:
        field = link.field
        if not (field and _is_column(field) and field.kind in (Kind.NUMBER, *lexicon.DATES)):
            continue
        if lexicon.is_amount(field):
            if ",part" not in link.evidence or linked.notes.find(Cue.MONEY, Cue.SUM, Cue.EACH):
                yield SaidMeasure(linked, "bare sum", Measure(Function.SUM, field.name), link, link.entity, field)
            if distinct := linked.cue_near(link.span, [Cue.DISTINCT], side="<"):
                counted = Measure(Function.DISTINCT, field.name)
                yield SaidMeasure(linked, "different values", counted, link, link.entity, field, (distinct,))
        for cued in linked.notes.cues:
            function, gap = function_of(cued, field), linked.gap(cued.span, link.span)
            if cued.superlative and cued.span < link.span and _is_attributive(linked, link):
                continue
            if function and gap and (field.kind is Kind.NUMBER or cued.superlative):
                counting = linked.cue_near(link.span, [Cue.COUNT], side="<", reach=1)
                cues = (cued.span, *filter(None, [counting]))
                features = (f"gap={gap}", f"cue={linked.tags[cued.span.start]}|{gap[0]}")
                yield SaidMeasure(
                    linked, "of a field", Measure(function, field.name), link, link.entity, field, cues, features
                )


def _is_attributive(linked: Linked, link: Link) -> bool:
    """ "The lowest priced item" is an item, and no price."""
    heads = (one for one in (*linked.nouns, *linked.values) if one.is_plain and one.entity == link.entity)
    return any(one.span.start == link.span.end for one in heads)


def _of_money(linked: Linked) -> Iterator[SaidMeasure]:
    """ "Income", "how much" and "the average file" leave it to be guessed which number is meant."""
    notes = linked.notes
    functions = [cued for cued in notes.cues if cued.superlative or cued.cues & {Cue.SUM, Cue.AVERAGE, Cue.HOW_MUCH}]
    heads = [*notes.find(Cue.MONEY, Cue.OWING, Cue.TRADE), *(cued.span for cued in functions if not cued.superlative)]
    heads = [head for head in heads if not linked.cue_near(head, [Cue.AGE], reach=0)]
    for entity in linked.graph.depths if heads else ():
        paid = next((field for own, field in paid_flags(linked) if own == entity), None)
        for (field, times, nature, common), head in product(_amounts(linked.schema, entity), heads):
            own, tag = notes.cue_at[head.start], linked.tags[head.start]
            if nature in ("other", "factor") and own.cues & {Cue.MONEY, Cue.OWING, Cue.TRADE}:
                continue
            owed = is_set(paid, False, linked, head) if paid and Cue.OWING in own.cues else None
            near = (cued for cued in functions if own not in functions and linked.gap(cued.span, head))
            for cued in (None, *near):
                measure = Measure(function_of(cued or own, field) or Function.SUM, field.name, times)
                features = (*common, f"{tag}|{nature}", f"{tag}|unpaid={bool(owed)}")
                beside = f"with={linked.tags[cued.span.start] if cued else None}"
                cues = (cued.span,) if cued else ()
                yield SaidMeasure(linked, "of money", measure, head, entity, field, cues, (*features, beside), owed)


def _amounts(schema: Schema, entity: str) -> Iterator[tuple[Field, str, str, tuple[str, ...]]]:
    """The numbers that an entity's rows may be measured by: a field, what multiplies it, its nature, and features."""
    fields = list(filter(lexicon.is_amount, schema.fields(entity).values()))
    money = lexicon.money_fields(schema, entity)
    price, quantity = lexicon.price_and_quantity(schema, entity) or (None, None)
    is_dated = any(field.kind in lexicon.DATES for field in schema.fields(entity).values())
    options = [(one, "") for one in fields if one in money or one is quantity or (len(fields) < 3 and not money)]
    for field, times in (*options, *([(price, quantity.name)] if price and quantity else [])):
        if field is quantity or field not in money:
            nature = "quantity" if field is quantity else "other"
        elif field is price:
            nature = "product" if times else "factor"
        else:
            nature = "price" if Role.PRICE in lexicon.roles(field) else "amount"
        place = (f"nth={min(fields.index(field), 2)}", f"rivals={min(len(money), 3)}|{nature}")
        yield field, times, nature, (*place, f"{nature}|dated={is_dated}", f"named={lexicon.dimension(field)}")


def _is_column(field: Field) -> bool:
    return field.is_readable and not field.is_many and field.kind is not Kind.FILTER
