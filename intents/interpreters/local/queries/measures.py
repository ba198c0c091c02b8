"""The measures that a sentence may speak of. Whether one is shown, sorted by or bounded is a phrase's to say."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.conditions import is_set, paid_flags
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link
from intents.interpreters.local.queries.phrases import Part, Phrase, phrase
from intents.language.cues import Cue, Cued, Superlative
from intents.language.morphology import Role
from intents.query.schema import Field, Kind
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
        if not any(
            noun.span > cue and linked.cue_near(noun.span, [Cue.COUNT], side="<") == cue
            for noun in linked.named
            if noun.is_sure
        ):
            yield SaidMeasure(linked, "bare count", Measure(), cue, "", None, features=(tag,))
        for link, gap in linked.near((*linked.nouns, *linked.fields), cue):
            distinct = linked.cue_near(link.span, [Cue.DISTINCT], side="<")
            cues, features = (cue, *filter(None, [distinct])), (f"{tag}|gap={gap}", f"distinct={bool(distinct)}")
            if link.field is None:
                passed = any(noun.span.start in linked.between(cue, link.span) for noun in linked.named)
                features += (f"plural={linked.is_plural(link.span)}|{tag}", f"passed a noun={passed}")
                yield SaidMeasure(linked, "count", Measure(), link, link.entity, None, cues, features)
            elif _is_column(link.field) and tag == "count":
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
            yield SaidMeasure(linked, "bare sum", Measure(Function.SUM, field.name), link, link.entity, field)
            if distinct := linked.cue_near(link.span, [Cue.DISTINCT], side="<"):
                counted = Measure(Function.DISTINCT, field.name)
                yield SaidMeasure(linked, "different values", counted, link, link.entity, field, (distinct,))
        for cued in linked.notes.cues:
            function, gap = function_of(cued, field), linked.gap(cued.span, link.span)
            if function and gap and (field.kind is Kind.NUMBER or cued.superlative):
                counting = linked.cue_near(link.span, [Cue.COUNT], side="<", reach=1)
                cues = (cued.span, *filter(None, [counting]))
                features = (f"gap={gap}", f"cue={linked.tags[cued.span.start]}|{gap[0]}")
                yield SaidMeasure(
                    linked, "of a field", Measure(function, field.name), link, link.entity, field, cues, features
                )


def _of_money(linked: Linked) -> Iterator[SaidMeasure]:
    """ "Revenue", "how much" and "the average order" leave it to be guessed which number is meant."""
    notes = linked.notes
    functions = [cued for cued in notes.cues if cued.superlative or cued.cues & {Cue.SUM, Cue.AVERAGE, Cue.HOW_MUCH}]
    heads = [*notes.find(Cue.MONEY, Cue.OWING, Cue.TRADE), *(cued.span for cued in functions if not cued.superlative)]
    for entity in linked.graph.depths if heads else ():
        fields = list(filter(lexicon.is_amount, linked.schema.fields(entity).values()))
        pair = lexicon.price_and_quantity(linked.schema, entity)
        dated = any(field.kind in lexicon.DATES for field in linked.schema.fields(entity).values())
        money = lexicon.money_fields(linked.schema, entity)
        options = [
            (field, "")
            for field in fields
            if field in money or (len(fields) < 3 and not money) or (pair and field is pair[1])
        ]
        for field, times in (*options, *([(pair[0], pair[1].name)] if pair else [])):
            nature = (
                "product"
                if times
                else "factor"
                if pair and field in pair
                else "price"
                if _is_price(field)
                else "amount"
            )
            nature = "quantity" if pair and field is pair[1] else nature if field in money else "other"
            for head in heads:
                own, tag = notes.cue_at[head.start], linked.tags[head.start]
                features = (f"{tag}|{nature}", f"{nature}|dated={dated}", f"nth={min(fields.index(field), 2)}")
                features += (f"rivals={min(len(money), 3)}|{nature}", f"named={lexicon.dimension(field)}")
                paid = next((f for e, f in paid_flags(linked) if e == entity and Cue.OWING in own.cues), None)
                owed = is_set(paid, False, linked, head) if paid else None
                features += (f"{tag}|unpaid={bool(paid)}",)
                for cued in (None, *(() if own in functions else functions)):
                    function = function_of(cued or own, field) or Function.SUM
                    if cued is None or linked.gap(cued.span, head):
                        cues = (cued.span,) if cued else ()
                        measure = Measure(function, field.name, times)
                        more = (f"with={linked.tags[cued.span.start] if cued else None}",)
                        yield SaidMeasure(linked, "of money", measure, head, entity, field, cues, features + more, owed)


def _is_price(field: Field) -> bool:
    return Role.PRICE in lexicon.roles(field)


def _is_column(field: Field) -> bool:
    return field.is_readable and not field.is_many and field.kind is not Kind.FILTER
