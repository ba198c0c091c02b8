"""Links from free text: what a label announces, what shows by its shape where it belongs, and a new record's name."""

import re
from collections.abc import Iterator
from dataclasses import replace

from intents.enums import DataType, Operator
from intents.interpreters.local.annotations import positions, word
from intents.interpreters.local.arguments.additions import Source
from intents.interpreters.local.arguments.candidates import Candidate
from intents.interpreters.local.arguments.finders.spans import capitalized, prose_from, span_before, spans_after
from intents.interpreters.local.arguments.links import Kind, Link
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.morphology import Role
from intents.language.periods import find_times
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from realms.mappers import Match
from realms.text.tokens import Span

_PHONE = re.compile(r"\+?\(?\d[\d ().-]{6,20}\d")
_COLONS = frozenset(":-")


def find_texts(candidate: Candidate) -> Iterator[Link]:
    slots = [slot for slot in candidate.slots if slot.takes_text]
    for slot in slots:
        yield from _labelled(candidate, slot)
        yield from _recognized(candidate, slot)
        if _is_prose(candidate, slot):
            yield from _prose(candidate, slot)
        if not candidate.program.opens_page:
            yield from _ends_of_a_route(candidate, slot)
        if not candidate.noun:
            yield from (_text(candidate, slot, quote, "quoted") for quote in candidate.annotations.quotes)
        for span in (span for span in capitalized(candidate.annotations) if _may_take(candidate, slot, span)):
            yield replace(_text(candidate, slot, span, "capitalized"), is_inferred=True)
    if candidate.noun:
        yield from _new_names(candidate, slots)


def _text(candidate: Candidate, slot: Slot, span: Span, how: str, cue: Span | None = None) -> Link:
    annotations = candidate.annotations
    text, is_quoted = annotations.sentence.quote(span), span in annotations.quotes
    operator = Operator.EQUALS if Operator.EQUALS in slot.parameter.operators else Operator.CONTAINS
    is_cut = span.end in annotations.unknown - candidate.label_words - candidate.own_words
    is_plain = not (is_quoted or annotations.is_capitalized(span.start) or annotations.folded[span.start][0].isdigit())
    facts = {how: True, f"{how}, in small letters": is_plain, "in quotes": is_quoted, "cut short": is_cut}
    facts["opens with a label"] = span.start in candidate.label_words and not is_quoted
    features = tuple(f"text: {fact}" for fact, holds in facts.items() if holds)
    terms = (Term(text, (Match(text, text),)),)
    return Link(Kind.TEXT, positions(span, cue or span), slot.name, terms, operator, features, is_labelled=bool(cue))


def _may_take(candidate: Candidate, slot: Slot, name: Span) -> bool:
    """On a form, a name that nothing announces is more likely a row that was not found."""
    roles, introducer = candidate.roles(slot), candidate.wording.introducer(name)
    if not candidate.noun:
        return not roles & {Role.TIME, Role.REASON}
    return (
        bool(introducer & {Cue.IN, Cue.FROM}) if Role.PLACE in roles else Role.AGENT in roles and Cue.BY in introducer
    )


def _is_prose(candidate: Candidate, slot: Slot) -> bool:
    """A function's only text is whatever the user dictates."""
    is_only = not candidate.program.opens_page and sum(other.takes_text for other in candidate.slots) == 1
    return slot.is_prose or is_only or Role.REASON in candidate.roles(slot)


def _labels(candidate: Candidate, slot: Slot) -> Iterator[Span]:
    """Text starts after all of a label, and not after its first word."""
    every = [label.span for other in candidate.slots for label in candidate.labels(other)]
    for label in candidate.labels(slot):
        is_start = any(other.start <= label.span.start and other.end > label.span.end for other in every)
        if not (is_start or label.is_denied or label.is_misspelt):
            yield label.span


def _labelled(candidate: Candidate, slot: Slot) -> Iterator[Link]:
    annotations = candidate.annotations
    for label in _labels(candidate, slot):
        # The "to" of "add a note to X" does not announce the note.
        is_title = label.start in candidate.title_words
        if not (is_title and annotations.has(label.end, *PREPOSITIONS)):
            for span in spans_after(candidate, label, is_announced=True):
                if not is_title or span in annotations.quotes:
                    yield _text(candidate, slot, span, "labelled", label)
                elif annotations.is_capitalized(span.start):
                    yield replace(_text(candidate, slot, span, "after a title's word", label), is_inferred=True)
        # "Change the city of X to Y"
        for goal in annotations.find(Cue.TO) if annotations.has(candidate.wording.opening, Cue.UPDATE) else ():
            for span in spans_after(candidate, goal, is_announced=True) if goal > label else ():
                yield _text(candidate, slot, span, "labelled")


def _ends_of_a_route(candidate: Candidate, slot: Slot) -> Iterator[Link]:
    """ "From" and "to" announce an origin and a goal, in small letters too. Where a longer name ends is a guess."""
    for cue, role in ((Cue.FROM, Role.ORIGIN), (Cue.TO, Role.GOAL)):
        for anchor in candidate.annotations.find(cue) if role in candidate.roles(slot) else ():
            for span in spans_after(candidate, anchor) if anchor.start > candidate.wording.opening else ():
                if not candidate.annotations.is_capitalized(span.start):
                    yield replace(_text(candidate, slot, span, "labelled"), is_inferred=len(span.positions) > 1)


def _prose(candidate: Candidate, slot: Slot) -> Iterator[Link]:
    """All that follows a colon, "because" or "saying". After a bare label, it may as well be more of the request."""
    annotations = candidate.annotations
    colons = [at for at, text in enumerate(annotations.folded) if text in _COLONS and not annotations.is_glued(at)]
    cues = [*map(word, colons[:1]), *annotations.find(Cue.BECAUSE)[:1]]
    for cue in () if candidate.noun and not any(_labels(candidate, slot)) else cues:
        start = cue.end + (annotations.folded[cue.end : cue.end + 1] == (":",))
        is_reason = annotations.has(cue.start, Cue.BECAUSE) and not annotations.has(cue.start, Cue.SAYING)
        # In "add a note because ..." she may be saying why she asks.
        is_subject = any(label.start in candidate.title_words for label in _labels(candidate, slot))
        is_inferred = is_reason and (is_subject or Role.REASON not in candidate.roles(slot))
        for span in prose_from(candidate, start):
            yield replace(_text(candidate, slot, span, "dictated", cue), is_inferred=is_inferred)
    for label in _labels(candidate, slot):
        if label.end in annotations.words and not annotations.has(label.end, *PREPOSITIONS, Cue.BECAUSE):
            for span in prose_from(candidate, label.end + annotations.has(label.end, Cue.RELATIVE, Cue.COPULA)):
                if len(positions(span) & candidate.wording.content) > 1:  # Not "add a note later".
                    yield replace(_text(candidate, slot, span, "all after its label", label), is_inferred=True)


def _recognized(candidate: Candidate, slot: Slot) -> Iterator[Link]:
    annotations, roles, sentence = candidate.annotations, candidate.roles(slot), candidate.annotations.sentence
    if Role.EMAIL in roles:
        addresses = (word(at) for at in sentence.word_positions if "@" in sentence.folded[at])
        yield from (_text(candidate, slot, span, "by its shape") for span in addresses)
    for found in _PHONE.finditer(sentence.text) if Role.PHONE in roles else ():
        inside = [at for at, token in enumerate(sentence.tokens) if found.start() <= token.start < found.end()]
        if inside and not any(inside[0] in p.span.positions for p in annotations.periods if not p.is_weak):
            yield _text(candidate, slot, Span(inside[0], inside[-1] + 1), "by its shape")
    for place in annotations.places if Role.COUNTRY in roles else ():
        said = sentence.quote(place.span)
        name = next((name for name in place.names if name.lower() == said.lower()), place.names[0])
        yield replace(_text(candidate, slot, place.span, "by its shape"), terms=(Term(said, (Match(name, name),)),))
    if Role.TIME in roles and not candidate.noun:
        periods = () if candidate.typed(DataType.DATE, DataType.DATETIME) else annotations.periods
        spans = {*(period.span for period in periods), *find_times(sentence, annotations.language)}
        yield from (_text(candidate, slot, span, "a time") for span in sorted(spans))


def _new_names(candidate: Candidate, slots: list[Slot]) -> Iterator[Link]:
    """What the new record is called. A person's name is split into first and last."""
    annotations = candidate.annotations
    given, family = (next((s for s in slots if role in candidate.roles(s)), None) for role in (Role.GIVEN, Role.FAMILY))
    names = [slot for slot in slots if slot.is_name and Role.EMAIL not in candidate.roles(slot)]
    names = [slot for slot in names if Role.NAME in candidate.roles(slot)] or names
    for span, how in _name_spans(candidate):
        said = sorted(positions(span) & annotations.words)
        if given and family and len(said) > 2 and annotations.has(said[0], Cue.HONORIFIC):
            said = said[1:]
        second = next((at for at in said[1:] if not annotations.is_glued(at)), None)
        if given and family and any(annotations.has(at, Cue.AND) for at in said):
            continue  # Two people.
        if given and family and second:
            first = _text(candidate, given, Span(said[0], second), how)
            partner = _text(candidate, family, Span(second, span.end), how)
            yield replace(first, said=positions(span), features=(*partner.features, "text: split"), partner=partner)
        elif names and said:
            is_code = Role.NAME not in candidate.roles(names[0])
            yield _text(candidate, names[0], span, how).plus(*["text: for what is not called a name"] * is_code)


def _name_spans(candidate: Candidate) -> Iterator[tuple[Span, str]]:
    annotations, noun = candidate.annotations, candidate.noun
    assert noun
    for cue in annotations.find(Cue.NAMING):
        yield from ((span, "called") for span in spans_after(candidate, cue, is_announced=True))
    yield from ((span, "a quoted name") for span in annotations.quotes)
    if noun.source is not Source.VERB:
        how = "after a choice" if noun.source is Source.VALUE else "after the noun"
        yield from ((span, how) for span in spans_after(candidate, noun.span))
        yield from ((span, "before the noun") for span in span_before(candidate, noun.span) if not noun.is_plural)
    for verb in candidate.verbs[:1]:  # "Add X as a ...", where some languages put a "to" before a person.
        anchor = word(verb.end) if annotations.has(verb.end, Cue.TO) else verb
        yield from ((span, "called") for span in spans_after(candidate, anchor) if annotations.has(span.end, Cue.AS))
