"""Claims on the words that name a known value or a row."""

from collections.abc import Iterator
from dataclasses import replace

from intents.enums import DataType, Operator
from intents.interpreters.rules.candidates import Candidate, is_default
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.marks import mask_of, positions_of, word
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.morphology import Role, singular
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from realms.domains import Domain
from realms.mappers import Match
from realms.text.names import INFLECTED, MISSPELT, Hit
from realms.text.tokens import Span, fold, words
from realms.text.translations import variants

SMALL_DOMAIN = 60
"""A larger one has a value for part of any word, so it is matched only whole and as spelt."""


def find_names(candidate: Candidate) -> Iterator[Claim]:
    for slot in candidate.slots:
        if slot.domain and not is_counted(slot):
            yield from _known_values(candidate, slot, slot.domain)
        for hit in candidate.rows.get(slot.name, ()):
            if claim := _key(candidate, slot, hit) if hit.is_key else _named(candidate, slot, hit):
                yield claim


def is_counted(slot: Slot) -> bool:
    """Whether a slot's values are plain numbers, which are said as amounts."""
    is_number = slot.parameter.data_type in (DataType.INTEGER, DataType.NUMERIC)
    return is_number and (not slot.domain or all(str(known.value) == known.description for known in slot.domain.values))


def _known_values(candidate: Candidate, slot: Slot, domain: Domain) -> Iterator[Claim]:
    marks, is_small = candidate.marks, len(domain.values) <= SMALL_DOMAIN
    index = domain.index(candidate.vocabulary.stem if is_small else None)
    weak = marks.weak
    suspect = positions_of(marks.suspect & ~candidate.subject_mask & ~candidate.label_mask) if is_small else []

    def claims(hits: list[Hit[int]]) -> Iterator[Claim]:
        for hit in hits:
            matched = Hit(hit.span, tuple(map(domain.match, hit.targets)), hit.coverage, hit.spelling)
            if claim := _named(candidate, slot, matched):
                yield claim

    hits = index.find(marks.sentence, weak=weak, suspect=suspect, partial=is_small)
    yield from claims(hits)
    for at in suspect:
        # "Admins" for administrators.
        short = singular(marks.sentence.folded[at], marks.language)
        longer = [
            n
            for n, known in enumerate(domain.values)
            if any(fold(t).startswith(short) for t in variants(known.description))
        ]
        if len(short) > 4 and len(longer) == 1:
            yield from claims([Hit(word(at), tuple(longer), 1, MISSPELT)])
    for place in marks.places if is_small else ():
        spellings = set(map(fold, place.names))
        same = (
            at
            for at, known in enumerate(domain.values)
            if spellings.intersection(map(fold, variants(known.description)))
        )
        if found := tuple(same):
            yield from claims([Hit(place.span, found, 1, 1)])
    twin, denied = marks.denied
    denied &= ~mask_of(*(hit.span for hit in hits if hit.spelling > MISSPELT))
    if denied and Operator.NOT_EQUALS in slot.parameter.operators:
        opposites = [hit for hit in index.find(twin, weak=weak, partial=False) if mask_of(hit.span) & denied]
        yield from (replace(c, operator=Operator.NOT_EQUALS, quality=0.8 * c.quality) for c in claims(opposites))


def _named(candidate: Candidate, slot: Slot, hit: Hit[Match]) -> Claim | None:
    marks, mask = candidate.marks, mask_of(hit.span)
    text = marks.sentence.quote(hit.span)
    plain = mask & marks.unknown & ~candidate.subject_mask & ~candidate.label_mask
    if mask & marks.sure_values and not (hit.is_whole and (plain or slot.is_record or slot.is_name)):
        return None
    if not plain and not (hit.is_whole and _is_meant(candidate, slot, hit)):
        return None
    if not hit.is_whole and any(amount.span == hit.span for amount in marks.amounts) and slot.domain:
        return None
    quality = hit.spelling * (1 if hit.is_whole else 0.75 + 0.15 * hit.coverage)
    claim = Claim(mask, quality, slot=slot, terms=(Term(text, hit.targets),), bias=_bias(candidate, slot, hit.span))
    # "Listings" are records, and not those that are "listed".
    if hit.spelling == INFLECTED and text.lower().endswith(marks.language.wording.verbal_nouns):
        return None
    if slot.domain and len(hit.targets) > 1 and slot.parameter.is_collection and hit.spelling == INFLECTED:
        # A plural that several values share means them all.
        return replace(claim, terms=tuple(Term(text, (match,)) for match in hit.targets))
    is_column = slot.table and not slot.holds_keys
    if is_column and not hit.is_whole and (slot.is_name or len(hit.targets) > 1 or is_default(slot)):
        if Operator.CONTAINS not in slot.parameter.operators or hit.spelling < 1:
            return None
        return replace(claim, operator=Operator.CONTAINS, terms=(Term(text),))
    return claim


def _is_meant(candidate: Candidate, slot: Slot, hit: Hit[Match]) -> bool:
    """Whether ordinary words that are also a whole name stand as one."""
    marks, span = candidate.marks, hit.span
    if slot.domain and (len(slot.domain.values) <= SMALL_DOMAIN or mask_of(span) & marks.content):
        is_opening = span.start == 0 and marks.has(0, Cue.FILLER) and marks.has(1, Cue.ME, Cue.DETERMINER)
        is_said = mask_of(span) & marks.content or hit.spelling == 1
        return bool(is_said) and not is_opening and not marks.has(span.start, Cue.DETERMINER)
    if slot.domain:
        return any(marks.sentence.quote(span) == match.description for match in hit.targets) and span.start > 0
    said = marks.sentence.quote(span)
    if span in marks.quotes or (marks.is_capitalized(span.start) and any(said in m.description for m in hit.targets)):
        return True
    is_last = not marks.words >> span.end
    is_announced = marks.introducer(span) & {*PREPOSITIONS, Cue.NAMING} or (
        mask_of(Span(0, span.start)) & (candidate.subject_mask | candidate.label_mask)
    )
    return len(words(said)) > 1 or bool(is_last and is_announced and not marks.has(span.start, Cue.FILLER))


def _key(candidate: Candidate, slot: Slot, hit: Hit[Match]) -> Claim | None:
    """A number is a key after "#", after its table's name, or alone."""
    marks = candidate.marks
    amount = next((amount for amount in marks.amounts if amount.span.overlaps(hit.span)), None)
    if amount is None or not (amount.is_key or amount.span == hit.span):
        return None
    mask, term = mask_of(amount.span), Term(marks.sentence.quote(amount.span), hit.targets)
    names = [label.span for label in candidate.labels(slot)]
    names += [subject.span for subject in candidate.own_subjects] if slot.is_record else []
    keywords = mask_of(*(Span(at, at + 1) for at in positions_of(marks.words) if marks.sentence.folded[at] == "id"))
    for name in names:
        gap = marks.between(name, amount.span)
        if name.end <= amount.span.start and (
            not gap & marks.words or (gap & keywords and marks.are_near(name, amount.span, keywords))
        ):
            return Claim(mask | gap & keywords, 1, slot=slot, terms=(term,), bias=0.1)
    if slot.is_record and (amount.is_key or not marks.unknown & ~mask):
        return Claim(mask, 0.9, slot=slot, terms=(term,))
    return None


def _bias(candidate: Candidate, slot: Slot, span: Span) -> float:
    """Among slots that the same words fit: the record, then what the preposition suggests, then the first."""
    introducer, roles = candidate.marks.introducer(span), candidate.roles(slot)
    bias = -candidate.slots.index(slot) / 500
    if slot.is_record:
        return bias + (-0.06 if candidate.own_subjects and introducer & {Cue.BY, Cue.FOR, Cue.IN} else 0.06)
    if slot.is_name:
        return bias + (-0.15 if slot.locates else 0.3 if Cue.NAMING in introducer else -0.05)
    if slot.domain and not introducer & PREPOSITIONS:
        return bias + 0.04
    is_place = roles & {Role.PLACE, Role.COUNTRY}
    if (Cue.FROM in introducer and Role.ORIGIN in roles) or (Cue.TO in introducer and Role.GOAL in roles):
        return bias + 0.06
    return bias + (0.04 if is_place and introducer & {Cue.IN, Cue.FROM} else 0)
