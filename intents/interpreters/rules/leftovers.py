"""The words that a parse leaves over, and which of them she must be told about."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from intents.enums import DataType
from intents.interpreters.rules.asides import asides
from intents.interpreters.rules.claims import Claim
from intents.interpreters.rules.marks import extent, mask_of, word
from intents.interpreters.rules.parses import Parse
from intents.language.cues import PREPOSITIONS, Cue, single_words
from intents.pipeline.readings import Unresolved
from intents.pipeline.slots import Slot
from realms.text.tokens import Span, words
from security.specs import ActivityType


def left_over(parse: Parse) -> int:
    asking = parse.marks.content | mask_of(*_adjectives(parse), *_particles(parse))
    return asking & ~parse.claimed & ~asides(parse)


def unresolved(parse: Parse, leftover: int) -> Iterator[Unresolved]:
    """On a page of records every word left over asked for something. Elsewhere, only what looks like a condition."""
    marks = parse.marks
    yield from (Unresolved(marks.text(claim.mask), claim.problem) for claim in parse.claims if claim.problem)
    for run in marks.runs(leftover):
        if parse.candidate.operation or _is_condition(parse, run):
            yield Unresolved(marks.sentence.quote(run), _("Nothing on this page matches that."))


def _adjectives(parse: Parse) -> Iterator[Span]:
    """A verb that ties no value to the subject is a condition itself: "submitted ones", "those written off"."""
    marks, candidate = parse.marks, parse.candidate
    # After a row, a last preposition points back at it: "which ones is Ann listed on?"
    prepositions = 0 if parse.has_rows else mask_of(*marks.find(*PREPOSITIONS))
    for span in marks.find(Cue.LINK, Cue.NAMING) if candidate.operation is ActivityType.LIST else ():
        is_participle = marks.sentence.folded[span.end - 1].endswith(marks.language.wording.participles)
        is_before_noun = any(subject.span.start == span.end for subject in candidate.own_subjects)
        is_tied = any(c.span < span and not marks.between(c.span, span) & marks.words for _slot, c in parse.values)
        rest = marks.words >> span.end << span.end
        if is_participle and not is_tied and (is_before_noun or not rest & ~prepositions):
            yield span if is_before_noun else extent(mask_of(span) | rest)


def _particles(parse: Parse) -> Iterator[Span]:
    """A preposition with no object is a condition: "those that are out". So is "opted out", for "opted in"."""
    marks, subject = parse.marks, parse.subject
    if parse.candidate.operation is not ActivityType.LIST or subject is None or not marks.find(Cue.PARTICLE):
        return
    states = [(claim.span, name) for slot, claim in parse.values for name in _states(parse, slot, claim) if name]
    cues = single_words(marks.language)
    for span in marks.find(Cue.PARTICLE):
        is_last = not marks.words >> span.end
        is_after = (is_last or span.end == subject.span.start) and any(said.end == span.start for said, _name in states)
        is_before = any(said.start == span.end and Cue.PARTICLE in cues.get(name[0], ()) for said, name in states)
        is_own = any(marks.sentence.folded[span.start] in name for _said, name in states)
        if not is_own and (is_after or is_before or (is_last and not parse.has_rows)):
            yield span


def _states(parse: Parse, slot: Slot, claim: Claim) -> list[tuple[str, ...]]:
    """The words of a boolean's names, or of the known values that a claim is on."""
    if slot.parameter.data_type is DataType.BOOLEAN:
        return list(map(words, parse.candidate.vocabulary.names(slot.parameter)))
    return list(map(words, claim.descriptions)) if slot.domain else []


def _is_condition(parse: Parse, run: Span) -> bool:
    marks = parse.marks
    controls = marks.find(Cue.PER_PAGE, Cue.ASCENDING, Cue.DESCENDING)
    is_sorting = any(marks.has(at, Cue.SORT) and marks.has(at + 1, Cue.BY, Cue.SORT) for at in run.positions)
    if is_sorting or mask_of(run) & (marks.sure_values | mask_of(*marks.quotes, *controls)):
        return True
    if parse.has_rows and any(amount.span.overlaps(run) for amount in marks.amounts):
        return True
    announced = (at for at in run.positions if marks.introducer(word(at)) & PREPOSITIONS)
    return any(parse.has_rows or (marks.is_capitalized(at) and marks.unknown >> at & 1) for at in announced)
