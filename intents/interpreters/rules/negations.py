"""Turns a claim that the words before it deny."""

from dataclasses import replace

from django.utils.translation import gettext as _

from intents.enums import DataType, Operator, ParameterType
from intents.interpreters.rules.candidates import Candidate, is_default
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.marks import Marks, mask_of
from intents.language.cues import Cue
from intents.language.morphology import is_past
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from intents.pipeline.values import scalar
from realms.text.tokens import Span, words

_NEGATED = {
    Operator.EQUALS: Operator.NOT_EQUALS,
    Operator.NOT_EQUALS: Operator.EQUALS,
    Operator.LESS: Operator.GREATER_OR_EQUAL,
    Operator.LESS_OR_EQUAL: Operator.GREATER,
    Operator.GREATER: Operator.LESS_OR_EQUAL,
    Operator.GREATER_OR_EQUAL: Operator.LESS,
}


def negated(candidate: Candidate, claim: Claim) -> Claim:
    """The claim as a negation before it, or within it, turns it. The plain one is not offered beside it."""
    marks, slot = candidate.marks, claim.slot
    if slot is None or not claim.terms or slot.parameter.parameter_type is ParameterType.ORDERED_BY:
        return claim
    inner = [s for s in marks.find(Cue.NEGATION) if s.overlaps(claim.span) and not mask_of(s) & claim.mask]
    cue: Span | None = next(iter(inner), None) or marks.before(claim.span, (Cue.NEGATION,), candidate.subject_mask)
    after_noun = (span for span in marks.find(Cue.BUT) if mask_of(span) & candidate.subject_mask << 1)
    cue = cue or next((span for span in after_noun if marks.are_near(span, claim.span) and span < claim.span), None)
    if cue is None or (claim.is_labelled and claim.terms[0].text == "0"):
        return claim
    claim = claim.widened(mask_of(cue))
    if flipped := _flipped(marks, claim):
        return flipped
    if claim.operator in _NEGATED:
        # Another slot may be able to say it.
        operator = _NEGATED[claim.operator]
        return replace(
            claim, operator=operator, quality=claim.quality * (1 if operator in slot.parameter.operators else 0.7)
        )
    return replace(claim, problem=_("This page cannot leave that out."))


def undone(candidate: Candidate, claim: Claim) -> Claim | None:
    """Those "to be approved", "to approve" or that "need approving" are not the approved ones."""
    marks, slot, start = candidate.marks, claim.slot, claim.span.start
    cue = None if claim.mask & ~marks.unknown else marks.before(claim.span, (Cue.PENDING,))
    if slot is None or is_default(slot) or cue is None or not candidate.subject_mask & mask_of(Span(0, cue.start)):
        return None
    is_set_to = marks.has(start - 1, Cue.TO) and is_past(marks.sentence.folded[start], marks.language)
    is_next = all(marks.has(at, Cue.COPULA) for at in range(cue.end, start))
    if is_set_to or not is_next or not _is_deed(candidate, slot, claim):
        return None
    claim = claim.widened(mask_of(cue))
    if flipped := _flipped(marks, claim):
        return flipped
    if claim.operator is Operator.NOT_EMPTY:
        return replace(claim, operator=Operator.EMPTY)
    # Nothing says which of the other values come before this one, so the words are left over.
    return replace(claim, quality=0) if slot.domain else None


def _is_deed(candidate: Candidate, slot: Slot, claim: Claim) -> bool:
    """Whether the slot, or its value, is named by the past participle of the verb that she used."""
    marks, vocabulary = candidate.marks, candidate.vocabulary
    named = words(" ".join([*vocabulary.names(slot.parameter), *claim.descriptions]))
    root = vocabulary.root(marks.sentence.folded[claim.span.start])
    return any(is_past(text, marks.language) and vocabulary.root(text) == root for text in named)


def _flipped(marks: Marks, claim: Claim) -> Claim | None:
    """A boolean's claim, for the other value."""
    is_flag = claim.slot and claim.slot.parameter.data_type is DataType.BOOLEAN
    if is_flag and claim.terms and (matches := claim.terms[0].matches):
        return replace(claim, terms=(Term(marks.text(claim.mask), (scalar(not matches[0].value),)),))
    return None
