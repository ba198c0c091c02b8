"""A phrase is one way to read a few tokens: what they do in the query, and the features that speak for it."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from intents.interpreters.local.annotations import Positions
from intents.interpreters.local.queries import lexicon
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.links import Link, Via
from intents.language.morphology import Role
from intents.query.schema import Field
from intents.query.tree import Condition
from realms.text.tokens import Span


class Part(StrEnum):
    """What a phrase adds to the query, and so what its `meaning` is."""

    SHOW = auto()
    """Columns. The record itself is the empty path."""
    MENTION = auto()
    """Nothing: the sentence passes through the entity, or restates a field."""
    MEASURE = auto()
    """Measures."""
    GROUP = auto()
    """A Column."""
    SORT = auto()
    """A Sort, or a key whose direction was not said."""
    TOP = auto()
    """A Sort, of which the first rows are wanted."""
    LIMIT = auto()
    DISTINCT = auto()
    WHERE = auto()
    """A Condition."""
    BOUND = auto()
    """A Bound on the entity's rows."""
    NOT = auto()
    OR = auto()
    BOTH = auto()
    """What follows must hold of other rows than what came before."""
    VERB = auto()
    """A Purpose."""
    SET = auto()
    """An Assignment."""
    DROP = auto()
    """The path of a condition that the last query had, or None for all of them."""


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    part: Part
    kind: str
    """The rule that proposed it."""
    tokens: Positions
    span: Span
    """Where its head stands. Its tokens may reach further, and have gaps."""
    entity: str
    """The entity that its paths start from. Empty where that is not said."""
    meaning: Any
    features: tuple[str, ...]
    field: Field | None = None
    via: Via | None = None
    is_labelled: bool = False
    problem: str = ""
    """Why the words, though understood, cannot be applied."""
    verb: Span | None = None
    """The verb that an assignment belongs to."""
    is_guess: bool = False
    """One of its words is only thought to mean what it is linked to."""
    is_faint: bool = False
    implied: Condition | None = None
    """What a measure says of its rows: what is owed is unpaid."""

    @property
    def sort(self) -> str:
        """Its part, and whether it is about a field, as a feature."""
        return f"{self.part} field" if self.field else self.part

    def with_features(self, *features: str) -> "Phrase":
        return replace(self, features=self.features + features)


def phrase(
    linked: Linked,
    part: Part,
    kind: str,
    head: Span | Link,
    meaning: object = None,
    *features: str,
    entity: str | None = None,
    field: Field | None = None,
    label: Link | None = None,
    cues: tuple[Span | None, ...] = (),
    problem: str = "",
) -> Phrase:
    """A phrase, with the features that every one has: its links' evidence and its surroundings."""
    link = head if isinstance(head, Link) else None
    span = head.span if isinstance(head, Link) else head
    first = link or label
    entity = entity if entity is not None else first.entity if first else ""
    field = field or (first.field if first else None)
    tokens = linked.covering(span, label.span if label else None, *cues)
    start, end = min(tokens), max(tokens) + 1
    before, after = linked.before(start), linked.after(end)
    found = [kind, f"{kind}|before={before}", f"{kind}|after={after}", *(f"{kind}|{one}" for one in features)]
    for one in filter(None, (link, label)):
        found += [*linked.link_features(one), f"{kind}|{one.sort}:{one.evidence.partition(',')[2]}|{one.is_sure}"]
    if label:
        gap = linked.gap(label.span, span)
        found += [f"label|gap={gap}", f"{kind}|label gap={gap}", f"{kind}|label={linked.form(label.span.start)}"]
    if entity:
        nearness = linked.nearness(entity, label.span if label else span)
        found += [f"{kind}|entity={nearness}", f"{'field' if field else 'record'}|entity={nearness}|{bool(first)}"]
        guesses = (one for one in (link, label) if one and not one.is_sure)
        found += [f"guessed {one.sort}|entity={nearness}" for one in guesses]
    if field:
        found += [f"{kind}|{field.kind}", *(f"{kind}|field is {trait}" for trait in traits(field))]
    if any(tokens & name and not name <= tokens for name in linked.long_names):
        found += ["splits a name", f"{part}|splits a name"]
    via = first.via if first else None
    is_guess = any(one and not one.is_sure for one in (link, label))
    is_faint = any(one and one.is_faint for one in (link, label))
    return Phrase(
        part,
        kind,
        tokens,
        span,
        entity,
        meaning,
        tuple(found),
        field,
        via,
        bool(label),
        problem,
        None,
        is_guess,
        is_faint,
    )


def traits(field: Field) -> list[str]:
    flags = {
        "key": field.is_key or Role.KEY in lexicon.roles(field),
        "name": field.is_name,
        "listed": field.is_listed,
        "filter": field.is_filter,
        "main date": field.is_main_date,
        "money": lexicon.is_money(field),
        "optional": field.may_be_empty,
    }
    return [trait for trait, is_so in flags.items() if is_so]
