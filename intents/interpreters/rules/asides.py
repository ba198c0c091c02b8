"""The words that ask for nothing more, though no claim explains them."""

from collections.abc import Iterator

from intents.enums import ParameterType
from intents.interpreters.rules.candidates import PART_OF_LABEL
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.marks import mask_of, word
from intents.interpreters.rules.parses import Parse
from intents.interpreters.rules.subjects import MODIFIER
from intents.language.cues import Cue
from intents.language.morphology import Role, is_past, names_of
from intents.pipeline.slots import Slot
from realms.text.tokens import Span
from security.specs import ActivityType


def asides(parse: Parse) -> int:
    restated = (span for slot, claim in parse.values for span in _restated(parse, slot, claim))
    return _harmless(parse) | _remark(parse) | mask_of(*restated)


def _remark(parse: Parse) -> int:
    """What she says of a record besides deleting it: "X is wrong, delete it", "delete X because it is wrong"."""
    marks, candidate = parse.marks, parse.candidate
    if candidate.operation is not ActivityType.DELETE or not (parse.record and parse.record.mask and parse.verbs):
        return 0
    record, verb, end = parse.record.span, parse.verbs[0], len(marks)
    if record < verb:
        is_told = marks.has(record.end, Cue.COPULA, Cue.WITH) and marks.has(verb.end, Cue.THIS, Cue.PERSONAL)
        remark = marks.between(record, verb) if is_told else 0
    else:
        reason = marks.after(record, (Cue.BECAUSE,), candidate.subject_mask)
        remark = mask_of(Span(reason.start, end)) if reason else 0
    # With another noun or a field in it, "it" may be that.
    others = candidate.label_mask | mask_of(*(subject.span for subject in candidate.subjects))
    return 0 if remark & others & marks.unknown or marks.before(verb, (Cue.NEGATION, Cue.PROHIBITION)) else remark


def _harmless(parse: Parse) -> int:
    marks, candidate = parse.marks, parse.candidate
    harmless = candidate.subject_mask if parse.subject else 0
    # After a preposition, the first word of a compound noun means itself: "entries in review", of review entries.
    parts = (s.span for s in candidate.own_subjects if s.quality <= MODIFIER and Cue.IN in marks.introducer(s.span))
    harmless &= ~mask_of(*parts)
    is_dated = any(claim.mask & mask_of(period.span) for _slot, claim in parse.values for period in marks.periods)
    if candidate.operation is ActivityType.LIST and is_dated and parse.subject and parse.is_plural:  # "New ... today"
        harmless |= mask_of(*(span for span in marks.find(Cue.INSERT) if span.end == parse.subject.span.start))
    last = marks.words.bit_length() - 1
    is_habit = marks.has(last - 1, Cue.WE) and not is_past(marks.sentence.folded[last], marks.language)
    if is_habit and parse.is_plural and marks.unknown >> last & 1:  # "Which ... do we offer?"
        harmless |= 1 << last
    if parse.record and not parse.is_referred_to:  # "Ann's ..., change her ..."
        harmless |= mask_of(*marks.find(Cue.PERSONAL))
    if parse.record and len(parse.values) == 1 and candidate.operation in (ActivityType.DISPLAY, ActivityType.UPDATE):
        # The page shows the field that she asks about.
        labels = (label for slot in candidate.slots for label in candidate.labels(slot))
        fields = mask_of(*(label.span for label in labels if label.quality in (1, PART_OF_LABEL)))
        harmless |= fields & ~mask_of(*(subject.span for subject in candidate.subjects))
    return harmless


def _restated(parse: Parse, slot: Slot, claim: Claim) -> Iterator[Span]:
    """The rest of a slot's name, the relation that its column is reached through, and "date" after a sorted column."""
    marks, candidate, span = parse.marks, parse.candidate, claim.span
    yield from (
        label.span for label in candidate.labels(slot) if not label.is_denied and marks.are_near(label.span, span)
    )
    for relation in (other for other in candidate.slots if slot.name.startswith(f"{other.name}__")):
        yield from (label.span for label in candidate.labels(relation))
    if slot.parameter.parameter_type is ParameterType.ORDERED_BY:
        # "From the highest ... to the lowest"
        yield from (
            c.span for c in marks.cues if c.superlative and c.span > span and Cue.TO in marks.introducer(c.span)
        )
        dates, reach = names_of(Role.DATE, marks.language), range(span.start, min(span.end + 1, len(marks)))
        yield from (word(at) for at in reach if marks.sentence.folded[at] in dates)
