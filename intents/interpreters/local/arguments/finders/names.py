"""Links from the words that name a known value or a row."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from intents.enums import DataType, Operator, ParameterType
from intents.interpreters.local.annotations import positions
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.links import Kind, Link
from intents.interpreters.local.arguments.wording import between
from intents.language.cues import Cue
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from realms.domains import Domain
from realms.mappers import Match
from realms.text.names import INFLECTED, MISSPELT, Hit
from realms.text.tokens import fold
from realms.text.translations import variants

T = TypeVar("T")

SMALL_DOMAIN = 60
"""A larger one has a value for part of any word, so it is matched only whole and as spelt."""


def find_names(candidate: Candidate) -> Iterator[Link]:
    for slot in candidate.slots:
        if slot.domain and not is_counted(slot):
            yield from _known_values(candidate, slot, slot.domain)
        for hit in _fullest(candidate.rows.get(slot.name, [])):
            yield from _keyed(candidate, slot, hit) if hit.is_key else _named(candidate, slot, hit)


def find_order(candidate: Candidate) -> Iterator[Link]:
    """A column after "sorted by", for a page that takes an order."""
    wording = candidate.wording
    for slot in candidate.program.slots.values():
        if slot.parameter.parameter_type is not ParameterType.ORDERED_BY or not slot.domain:
            continue
        for link in _known_values(candidate, slot, slot.domain):
            cue, direction = (
                wording.before(link.span, Cue.SORT, Cue.BY),
                wording.after(link.span, Cue.DESCENDING, Cue.ASCENDING),
            )
            if cue and (matches := link.terms[0].matches):
                is_descending = direction and candidate.annotations.has(direction.start, Cue.DESCENDING)
                terms = (Term(f"-{matches[0].value}"),) if is_descending else link.terms
                said = positions(*filter(None, (wording.before(cue, Cue.SORT), cue, direction)))
                yield replace(link.plus("labelled", said=said), terms=terms, is_labelled=True)


def is_counted(slot: Slot) -> bool:
    """Whether a slot's values are plain numbers, which are said as amounts."""
    is_number = slot.parameter.data_type in (DataType.INTEGER, DataType.NUMERIC)
    return is_number and (not slot.domain or all(str(known.value) == known.description for known in slot.domain.values))


def _fullest(hits: list[Hit[T]]) -> Iterator[Hit[T]]:
    """Part of a name is no rival to more of the same name."""
    for hit in hits:
        longer = (other for other in hits if positions(hit.span) < positions(other.span))
        if not any(other.spelling >= hit.spelling and other.targets[0] in hit.targets for other in longer):
            yield hit


def _known_values(candidate: Candidate, slot: Slot, domain: Domain) -> Iterator[Link]:
    annotations, weak, is_small = candidate.annotations, candidate.wording.weak, len(domain.values) <= SMALL_DOMAIN
    index = domain.index(candidate.vocabulary.root if is_small else None)
    suspect = annotations.misspelt - candidate.noun_words - candidate.label_words if is_small else ()

    def links(hits: list[Hit[int]]) -> Iterator[Link]:
        for hit in _fullest(hits):
            matches = tuple(map(domain.match, hit.targets))
            yield from _named(candidate, slot, Hit(hit.span, matches, hit.coverage, hit.spelling))

    hits = index.find(annotations.sentence, weak=weak, suspect=suspect, partial=is_small)
    yield from links(hits)
    for place in annotations.places if is_small else ():
        spellings = set(map(fold, place.names))
        same = (n for n, known in enumerate(domain.values) if spellings & set(map(fold, variants(known.description))))
        if found := tuple(same):
            yield from links([Hit(place.span, found, 1, 1)])
    if Operator.NOT_EQUALS in slot.parameter.operators:
        twin, denied = candidate.wording.denied
        denied -= positions(*(hit.span for hit in hits if hit.spelling > MISSPELT))
        opposites = [hit for hit in index.find(twin, weak=weak, partial=False) if positions(hit.span) & denied]
        yield from (replace(link, operator=Operator.NOT_EQUALS) for link in links(opposites))


def _named(candidate: Candidate, slot: Slot, hit: Hit[Match]) -> Iterator[Link]:
    annotations, said = candidate.annotations, positions(hit.span)
    text = annotations.sentence.quote(hit.span)
    is_small = slot.domain is not None and len(slot.domain.values) <= SMALL_DOMAIN
    kind = Kind.ROW if slot.holds_keys else Kind.CHOICE if is_small else Kind.ENTRY
    is_plain = bool(said & annotations.unknown - candidate.noun_words - candidate.label_words)
    is_number = any(amount.span == hit.span for amount in annotations.amounts)
    if not hit.is_whole and (
        not is_plain or said & annotations.literals or kind is Kind.ENTRY or (is_number and is_small)
    ):
        return
    if (
        len(said) == 1
        and annotations.has(hit.span.start, Cue.DETERMINER)
        and not annotations.is_capitalized(hit.span.start)
    ):
        return
    if kind is Kind.ROW and not hit.is_whole and said <= candidate.own_words:
        return  # The verb of "archive it" is no part of a name.
    # A list's records go by their choice's plural. Other inflections are mostly verbs.
    is_kind = slot.parameter.parameter_type is ParameterType.FILTER and candidate.wording.is_plural(hit.span.end - 1)
    facts = {
        "part of a name": not hit.is_whole,
        "inflected": hit.spelling == INFLECTED and not is_kind,
        "misspelt": hit.spelling < INFLECTED,
        "several fit": len(hit.targets) > 1,
        "same case": any(text in match.description for match in hit.targets),
        "no plain word": not is_plain,
    }
    features = tuple(name for fact, holds in facts.items() if holds for name in (fact, f"{kind}: {fact}"))
    is_inferred = hit.spelling < INFLECTED or not hit.is_whole
    yield Link(kind, said, slot.name, (Term(text, hit.targets),), features=features, is_inferred=is_inferred)


def _keyed(candidate: Candidate, slot: Slot, hit: Hit[Match]) -> Iterator[Link]:
    """A number is a key after "#", or among those that follow its table's name."""
    annotations = candidate.annotations
    for amount in (a for a in annotations.amounts if a.span == hit.span or (a.is_key and a.span.overlaps(hit.span))):
        labels = (label.span for label in candidate.labels(slot) if label.span < amount.span)
        others = positions(*(other.span for other in annotations.amounts), *annotations.find(Cue.AND))
        if amount.is_key or any(not between(label, amount.span) & annotations.words - others for label in labels):
            term = Term(annotations.sentence.quote(amount.span), hit.targets)
            yield Link(Kind.ROW, positions(amount.span), slot.name, (term,), features=("key",))
