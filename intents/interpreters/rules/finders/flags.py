"""Claims on a label that stands with no value: a boolean, or a test of emptiness."""

from collections.abc import Iterator

from intents.enums import DataType, Operator
from intents.interpreters.rules.candidates import Candidate, Label
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.finders.names import is_counted
from intents.interpreters.rules.marks import mask_of
from intents.language.cues import PREPOSITIONS, Cue
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import scalar


def find_flags(candidate: Candidate) -> Iterator[Claim]:
    for slot in candidate.slots:
        for label in candidate.labels(slot):
            if slot.parameter.data_type is DataType.BOOLEAN:
                yield from _boolean(candidate, slot, label)
            if not slot.is_record and candidate.operation:
                yield from _emptiness(candidate, slot, label)


def _boolean(candidate: Candidate, slot: Slot, label: Label) -> Iterator[Claim]:
    marks = candidate.marks

    def claim(mask: int, value: bool) -> Claim:
        terms = (Term(marks.text(mask), (scalar(value != label.is_denied),)),)
        return Claim(mask, label.quality, slot=slot, terms=terms, is_labelled=True, bias=0.05 * label.is_denied)

    if mask_of(label.span) & ~candidate.subject_mask:
        yield claim(mask_of(label.span), True)
    if answer := marks.after(label.span, (Cue.YES, Cue.NO), candidate.subject_mask):
        is_followed = answer.end < len(marks) and marks.content >> answer.end & 1
        if not is_followed:
            yield claim(mask_of(label.span, answer), marks.has(answer.start, Cue.YES))


def _emptiness(candidate: Candidate, slot: Slot, label: Label) -> Iterator[Claim]:
    marks, parameter, span = candidate.marks, slot.parameter, label.span
    is_count = is_counted(slot) and not slot.source and Operator.EMPTY not in parameter.operators

    def claim(mask: int, *, is_empty: bool, quality: float = 0.9) -> Claim:
        is_empty = is_empty != label.is_denied
        operator = Operator.EMPTY if is_empty else Operator.NOT_EMPTY
        terms: tuple[Term, ...] = ()
        if is_count:
            operator, terms = Operator.EQUALS if is_empty else Operator.GREATER, (Term("0", (scalar(0),)),)
        return Claim(mask, quality * label.quality, slot=slot, operator=operator, terms=terms, is_labelled=True)

    if parameter.data_type is DataType.BOOLEAN and Operator.EMPTY not in parameter.operators:
        return
    is_flag = parameter.data_type is DataType.BOOLEAN
    is_tensed = candidate.is_tensed(slot, label)
    negation = marks.before(span, (Cue.NEGATION,))
    if cue := marks.before(span, (Cue.EMPTY,)):
        yield claim(mask_of(span, cue), is_empty=True, quality=0.95)
    elif negation and not is_flag and not is_tensed:
        yield claim(mask_of(span, negation), is_empty=True)
    inner = marks.after(span, (Cue.NEGATION,))
    for kind in (Cue.EMPTY, Cue.FILLED):
        if cue := marks.after(span, (kind,)):
            yield claim(mask_of(span, cue), is_empty=kind is Cue.EMPTY, quality=0.85)
        elif inner and (cue := marks.after(inner, (kind,))):
            yield claim(mask_of(span, inner, cue), is_empty=kind is not Cue.EMPTY)
    if is_flag or negation or is_tensed or not (is_count or Operator.EMPTY in parameter.operators):
        return
    is_participle = marks.sentence.folded[span.end - 1].endswith(marks.language.wording.participles)
    is_adjective = (
        is_participle
        and not marks.introducer(span) & PREPOSITIONS
        and not marks.has(span.end, Cue.BY, Cue.IN, Cue.TO, Cue.ON)
    )
    is_followed = span.end < len(marks) and (marks.unknown & ~candidate.subject_mask) >> span.end & 1
    if label.is_denied or is_adjective or (Cue.WITH in marks.introducer(span) and not is_followed):
        yield claim(mask_of(span), is_empty=False, quality=0.7)
