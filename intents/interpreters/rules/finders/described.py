"""Claims on free text for a resolver that is only described, where a parameter's role must say what it takes."""

from collections.abc import Iterator

from intents.enums import DataType
from intents.interpreters.rules.candidates import Candidate
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.finders.stretches import stretches_after
from intents.interpreters.rules.finders.texts import labelled_texts, recognized_texts, text_claim
from intents.interpreters.rules.marks import mask_of, word
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.morphology import Role
from intents.language.periods import find_times
from intents.pipeline.slots import Slot
from realms.text.tokens import Span


def find_described_texts(candidate: Candidate) -> Iterator[Claim]:
    marks = candidate.marks
    slots = [slot for slot in candidate.slots if slot.takes_text]
    for slot in slots:
        roles = candidate.roles(slot)
        if Role.TIME in roles:
            periods = () if candidate.typed(DataType.DATE, DataType.DATETIME) else marks.periods
            spans = [*(period.span for period in periods), *find_times(marks.sentence, marks.language)]
            yield from (text_claim(candidate, slot, span, 0.8) for span in spans)
            continue
        yield from (
            c
            for c in labelled_texts(candidate, slot)
            if Role.REASON in roles or _is_name(candidate, c.mask & ~candidate.label_mask)
        )
        yield from recognized_texts(candidate, slot)
        for cue in marks.find(Cue.BECAUSE) if Role.REASON in roles else ():
            spans = list(stretches_after(candidate, cue, is_prose=True))
            yield from (text_claim(candidate, slot, span, 0.8, mask_of(cue)) for span in spans[:1])
    slots = [slot for slot in slots if Role.TIME not in candidate.roles(slot)]
    for cue in marks.find(*PREPOSITIONS, Cue.NAMING) if slots else ():
        anchor = cue.join(word(cue.end)) if marks.has(cue.end, Cue.DETERMINER) else cue
        for span in _names_after(candidate, anchor):
            if suggested := _suggested(candidate, slots, cue):
                yield text_claim(candidate, suggested, span, 0.7)
    for slot in slots[:1]:
        yield from (text_claim(candidate, slot, span, 0.9) for span in marks.quotes)


def _names_after(candidate: Candidate, anchor: Span) -> Iterator[Span]:
    marks = candidate.marks
    for span in stretches_after(candidate, anchor):
        if _is_name(candidate, mask_of(span)):
            yield span
            # "Springfield, Illinois"
            is_qualified = marks.sentence.folded[span.end : span.end + 1] == (",",)
            for more in stretches_after(candidate, word(span.end)) if is_qualified else ():
                if _is_name(candidate, mask_of(more)) and marks.unknown >> more.start & 1:
                    yield span.join(more)


def _is_name(candidate: Candidate, mask: int) -> bool:
    """It starts and ends with a capital or a digit."""
    marks = candidate.marks
    ends = {(mask & -mask).bit_length() - 1, mask.bit_length() - 1} if mask else set()
    is_number = [marks.sentence.folded[at][0].isdigit() for at in ends]
    return not all(is_number) and all(
        marks.is_capitalized(at) or digit for at, digit in zip(ends, is_number, strict=True)
    )


def _suggested(candidate: Candidate, slots: list[Slot], cue: Span) -> Slot | None:
    """The first slot with the role that a preposition suggests, or the only slot there is."""
    marks = candidate.marks
    wanted: list[set[Role]] = []
    if marks.has(cue.start, Cue.FROM):
        wanted.append({Role.ORIGIN})
    if marks.has(cue.start, Cue.TO, Cue.FOR):
        wanted.append({Role.GOAL})
    if marks.has(cue.start, Cue.BY, Cue.WITH):
        wanted.append({Role.AGENT})
    elif marks.has(cue.start, Cue.NAMING):
        wanted.append({Role.NAME})
    else:
        wanted.append({Role.PLACE})
    for roles in wanted:
        if slot := next((slot for slot in slots if roles <= candidate.roles(slot)), None):
            return slot
    return slots[0] if len(slots) == 1 else None
