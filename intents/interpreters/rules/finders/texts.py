"""Claims on free text: for a form's field, for a search, or for a column to contain."""

import re
from collections.abc import Iterator
from dataclasses import replace

from intents.enums import Operator
from intents.interpreters.rules.candidates import Candidate, Label, is_default
from intents.interpreters.rules.claims import Claim, Kind
from intents.interpreters.rules.finders.stretches import stretch_before, stretches_after
from intents.interpreters.rules.marks import mask_of, positions_of, word
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.morphology import Role
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from realms.mappers import Match
from realms.text.tokens import Span
from security.specs import ActivityType

_PHONE = re.compile(r"\+?\(?\d[\d ().-]{6,20}\d")


def find_texts(candidate: Candidate) -> Iterator[Claim]:
    """For the pages of records. `find_described_texts` serves the others."""
    for slot in candidate.slots:
        if slot.is_search:
            yield from _searches(candidate, slot)
        elif Operator.CONTAINS in slot.parameter.operators:
            yield from _contained(candidate, slot)
        elif slot.takes_text:
            yield from labelled_texts(candidate, slot)
            yield from recognized_texts(candidate, slot)
    if candidate.operation in (ActivityType.INSERT, ActivityType.UPDATE):
        yield from _names(candidate)


def text_claim(candidate: Candidate, slot: Slot, span: Span, quality: float, cue: int = 0) -> Claim:
    text = candidate.marks.sentence.quote(span)
    operator = Operator.EQUALS if slot.takes_text and Operator.EQUALS in slot.parameter.operators else Operator.CONTAINS
    quality = max(quality, 0.95) if span in candidate.marks.quotes else quality
    terms = (Term(text, (Match(text, text),)),)
    return Claim(mask_of(span) | cue, quality, Kind.TEXT, slot, operator, terms, is_labelled=bool(cue))


def labelled_texts(candidate: Candidate, slot: Slot) -> Iterator[Claim]:
    is_prose = slot.is_prose or Role.REASON in candidate.roles(slot)
    for label in _longest_labels(candidate, slot):
        if label.is_denied or label.quality < 0.9 or not mask_of(label.span) & ~candidate.subject_mask:
            continue
        spans = stretches_after(candidate, label.span, is_announced=True, is_prose=is_prose)
        yield from (text_claim(candidate, slot, span, 0.78, mask_of(label.span)) for span in spans)
        # "Change the city of X to Y"
        for goal in candidate.marks.find(Cue.TO) if candidate.operation in (ActivityType.UPDATE, None) else ():
            if goal.start > label.span.end and is_default(slot):
                spans = stretches_after(candidate, goal, is_announced=True, is_prose=is_prose)
                yield from (text_claim(candidate, slot, span, 0.77, mask_of(label.span)) for span in spans)


def recognized_texts(candidate: Candidate, slot: Slot) -> Iterator[Claim]:
    """An address, a phone number or a country shows by its shape where it belongs."""
    marks, roles, sentence = candidate.marks, candidate.roles(slot), candidate.marks.sentence
    if Role.EMAIL in roles:
        addresses = (word(at) for at in sentence.word_positions if "@" in sentence.folded[at])
        yield from (replace(text_claim(candidate, slot, span, 0.9), kind=Kind.VALUE) for span in addresses)
    if Role.PHONE in roles:
        for found in _PHONE.finditer(sentence.text):
            inside = [at for at, token in enumerate(sentence.tokens) if found.start() <= token.start < found.end()]
            if inside and not mask_of(*map(word, inside)) & mask_of(*(p.span for p in marks.periods if not p.is_weak)):
                yield replace(text_claim(candidate, slot, Span(inside[0], inside[-1] + 1), 0.97), kind=Kind.VALUE)
    if Role.COUNTRY in roles:
        for place in marks.places:
            said = sentence.quote(place.span)
            name = next((name for name in place.names if name.lower() == said.lower()), place.names[0])
            yield Claim(mask_of(place.span), 0.9, slot=slot, terms=(Term(said, (Match(name, name),)),))
    cues = (Cue.IN, Cue.FROM) if Role.PLACE in roles else (Cue.BY,) if Role.AGENT in roles else ()
    if cues and candidate.operation is ActivityType.INSERT:
        for cue in marks.find(*cues):
            spans = (span for span in stretches_after(candidate, cue) if marks.is_capitalized(span.start))
            yield from (text_claim(candidate, slot, span, 0.6) for span in spans)


def _longest_labels(candidate: Candidate, slot: Slot) -> list[Label]:
    """Text starts after all of a label, and not after its first word."""
    every = [label.span for other in candidate.slots for label in candidate.labels(other) if label.quality >= 0.9]
    return [
        label
        for label in candidate.labels(slot)
        if not any(s.start <= label.span.start and s.end > label.span.end for s in every)
    ]


def _names(candidate: Candidate) -> Iterator[Claim]:
    """What the new record is called: after "called", in quotes, or beside its noun."""
    marks = candidate.marks
    announced = [
        (span, 0.8) for cue in marks.find(Cue.NAMING) for span in stretches_after(candidate, cue, is_announced=True)
    ]
    if candidate.operation is ActivityType.UPDATE:
        goals = marks.find(Cue.TO) if marks.find(Cue.RENAMING) else []
        spans = [(span, 0.8) for goal in goals for span in stretches_after(candidate, goal, is_announced=True)]
    else:
        spans = [*announced, *((span, 0.9) for span in marks.quotes)]
        for subject in (subject for subject in candidate.own_subjects if not subject.is_verb):
            spans += [(span, 0.72) for span in stretches_after(candidate, subject.span)]
            spans += [(span, 0.6) for span in stretch_before(candidate, subject.span) if not subject.is_plural]
        for verb in marks.find(Cue.INSERT)[:1]:  # "Add X as a ..."
            spans += [(span, 0.7) for span in stretches_after(candidate, verb) if marks.has(span.end, Cue.COPULA)]
    slots = [slot for slot in candidate.slots if is_default(slot) and slot.takes_text]
    given, family = (next((s for s in slots if role in candidate.roles(s)), None) for role in (Role.GIVEN, Role.FAMILY))
    names = [slot for slot in slots if slot.is_name and Role.EMAIL not in candidate.roles(slot)]
    names = [slot for slot in slots if Role.NAME in candidate.roles(slot) and slot.is_name] or names
    for span, quality in spans:
        positions = positions_of(mask_of(span) & marks.words)
        if given and family and len(positions) > 2 and marks.has(positions[0], Cue.HONORIFIC):
            positions = positions[1:]
        tokens = marks.sentence.tokens
        second = next((at for at in positions[1:] if tokens[at - 1].end < tokens[at].start), None)
        if given and family and any(marks.has(at, Cue.AND) for at in positions):
            continue  # Two people.
        if given and family and second:
            first = text_claim(candidate, given, Span(positions[0], second), quality)
            partner = text_claim(candidate, family, Span(second, span.end), quality)
            yield replace(first, mask=mask_of(span), partner=partner, bias=0.2)
        elif names and positions:
            yield text_claim(candidate, names[0], span, quality)


def _contained(candidate: Candidate, slot: Slot) -> Iterator[Claim]:
    marks, labels = candidate.marks, [label for label in _longest_labels(candidate, slot) if not label.is_denied]
    names = [other for other in candidate.slots if other.is_name and Role.NAME in candidate.roles(other)]
    for cue in marks.find(Cue.CONTAINING, Cue.SEARCH):
        owners = [mask_of(label.span) for label in labels if marks.are_near(label.span, cue) and label.span < cue]
        if not owners and names == [slot] and marks.has(cue.start, Cue.CONTAINING):
            owners = [0]
        for span in stretches_after(candidate, cue, is_announced=True) if owners else ():
            yield replace(text_claim(candidate, slot, span, 1, mask_of(cue) | owners[0]), bias=0.1)
    for label in labels:
        mask = mask_of(label.span)
        # "With love in the title"
        if inside := marks.before(label.span, (Cue.IN,), mask_of(*marks.find(Cue.PERSONAL))):
            for span in stretch_before(candidate, inside):
                verb = marks.before(span, (Cue.CONTAINING,))
                yield text_claim(
                    candidate, slot, span, 1, mask | marks.between(span, label.span) | (mask_of(verb) if verb else 0)
                )
        # A column that has a realm was searched already, and nothing was found.
        if (not slot.table or Role.EMAIL in candidate.roles(slot)) and mask & ~candidate.subject_mask:
            spans = [*stretches_after(candidate, label.span, is_announced=True), *stretch_before(candidate, label.span)]
            # In "code starting AB" the verb is no part of the text.
            endings = marks.language.wording.participles
            spans = [
                s
                for s in spans
                if marks.is_capitalized(s.start) or not marks.sentence.folded[s.start].endswith(endings)
            ]
            yield from (text_claim(candidate, slot, span, 0.75, mask) for span in spans)
    if len(candidate.texts) == 1:
        yield from (
            replace(text_claim(candidate, slot, span, 0.7), kind=Kind.VALUE)
            for span in candidate.texts.get(slot.name, ())
        )
    if names == [slot]:
        yield from (replace(text_claim(candidate, slot, span, 0.9), quality=0.9) for span in marks.quotes)


def _searches(candidate: Candidate, slot: Slot) -> Iterator[Claim]:
    marks = candidate.marks
    yield from (replace(text_claim(candidate, slot, span, 1), quality=0.85) for span in marks.quotes)
    if len(candidate.texts) > 1:
        yield from (text_claim(candidate, slot, span, 0.7) for span in next(iter(candidate.texts.values())))
    for cue in marks.find(Cue.SEARCH, Cue.CONTAINING):
        # The text follows the cue, or the noun and "for" that follow it.
        anchors = [
            cue,
            *(s.span for s in candidate.own_subjects if s.span.start >= cue.end and marks.are_near(cue, s.span)),
        ]
        anchors += [Span(a.start, a.end + 1) for a in anchors if marks.has(a.end, *PREPOSITIONS - {Cue.FROM, Cue.IN})]
        for span in {span for anchor in anchors for span in stretches_after(candidate, anchor)}:
            yield replace(text_claim(candidate, slot, span, 0.93, mask_of(cue) & marks.content), bias=0.03)
