"""Extends a claim on a value over the words around it: its alternatives, its label, its verb and its negation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from intents.enums import DataType, Operator, ParameterType
from intents.interpreters.rules.candidates import Candidate, is_default
from intents.interpreters.rules.claims import Claim, Kind
from intents.interpreters.rules.finders.names import is_counted
from intents.interpreters.rules.marks import MOST_MARKS, Marks, mask_of, word
from intents.interpreters.rules.negations import negated, undone
from intents.language.cues import PREPOSITIONS, Cue
from intents.language.morphology import is_past
from realms.text.names import INFLECTED
from realms.text.tokens import words
from security.specs import ActivityType

_LABELLED = 0.15


def extend(candidate: Candidate, claims: Iterable[Claim]) -> list[Claim]:
    values = list(claims)
    values += _chains(candidate, values)
    values += [labelled for claim in values for labelled in _labelled(candidate, claim)]
    values = [claim for claim in values if claim.quality]
    values = [claim for claim in values if not (_is_command(candidate, claim) or _is_to_come(candidate, claim))]
    pending = [undone(candidate, claim) for claim in values]
    values = [claim for claim, other in zip(values, pending, strict=True) if other is None]
    values += [linked for claim in values for linked in _linked(candidate, claim)]
    turned = [*filter(None, pending), *(negated(candidate, claim) for claim in values)]
    return [_placed(candidate, claim) for claim in turned]


def _is_command(candidate: Candidate, claim: Claim) -> bool:
    """ "Cancel order 5" does not look for a cancelled one."""
    marks, slot = candidate.marks, claim.slot
    if slot is None or is_default(slot) or not candidate.operation or any(s.is_plural for s in candidate.own_subjects):
        return False
    wording = marks.language.wording
    is_opening = claim.mask & marks.content & -marks.content and claim.mask.bit_count() == 1
    is_inflected = claim.quality == INFLECTED and not marks.text(claim.mask).endswith(
        wording.participles + wording.plurals
    )
    return bool(is_opening and is_inflected and (marks.content & ~claim.mask))


def _is_to_come(candidate: Candidate, claim: Claim) -> bool:
    """Those that "close next week" are not the closed ones."""
    marks, slot = candidate.marks, claim.slot
    if not (slot and slot.domain and candidate.operation and claim.quality < 1) or is_default(slot):
        return False
    named = words(" ".join(claim.descriptions))
    return (
        any(is_past(text, marks.language) for text in named)
        and not is_past(marks.sentence.folded[claim.span.end - 1], marks.language)
        and any(claim.span < period.span and marks.are_near(claim.span, period.span) for period in marks.periods)
        and any(subject.span < claim.span for subject in candidate.own_subjects)
    )


def _placed(candidate: Candidate, claim: Claim) -> Claim:
    """On a change form a value may find the record or be its new one: "from Paris", "to Paris"."""
    if candidate.operation is not ActivityType.UPDATE or claim.slot is None or not is_default(claim.slot):
        return claim
    marks = candidate.marks
    is_new = any(marks.has(at, Cue.TO) for at in range(max(claim.span.start - 2, 0), claim.span.end))
    is_finding = marks.introducer(claim.span) & PREPOSITIONS or any(s.span > claim.span for s in candidate.own_subjects)
    is_member = claim.slot.parameter.is_collection and marks.has(claim.span.end, Cue.TO)
    return replace(claim, bias=claim.bias + (0.1 if is_new or is_member else -0.1 if is_finding else 0.03))


def _chains(candidate: Candidate, claims: list[Claim]) -> list[Claim]:
    """ "A, B or C": one claim for neighbouring values of one slot."""
    marks, by_slot = candidate.marks, defaultdict(list)
    for claim in claims:
        is_value = claim.kind is Kind.VALUE and claim.operator is Operator.EQUALS and claim.terms and claim.slot
        if (
            is_value
            and claim.slot
            and not claim.slot.is_record
            and (candidate.operation or claim.slot.parameter.is_collection)
        ):
            by_slot[claim.slot].append(claim)
    chains = []
    for members in by_slot.values():
        starting = {c.span.start: c for c in sorted(members, key=lambda claim: claim.gain(marks))}
        for chain in members[:MOST_MARKS]:
            while (joined := _joined(marks, chain, starting)) and len(joined.terms) <= MOST_MARKS:
                chains.append(chain := joined)
    return chains


def _joined(marks: Marks, chain: Claim, starting: dict[int, Claim]) -> Claim | None:
    """The chain with the value that follows its next conjunction."""
    joiners = 0
    for at in range(chain.span.end, len(marks)):
        if joiners and (following := starting.get(at)):
            quality = (chain.quality + following.quality) / 2
            return chain.widened(
                following.mask | joiners & marks.words, terms=chain.terms + following.terms, quality=quality
            )
        if marks.has(at, Cue.AND, Cue.OR) or marks.sentence.folded[at] in ("/", "&", "+"):
            joiners |= 1 << at
        elif marks.content >> at & 1:
            break
    return None


def _labelled(candidate: Candidate, claim: Claim) -> Iterator[Claim]:
    marks, slot = candidate.marks, claim.slot
    if slot is None or claim.is_labelled or (slot.is_record and candidate.operation):
        return
    skip = candidate.subject_mask | mask_of(*marks.find(Cue.NEGATION, Cue.PERSONAL))
    is_after_noun = any(s.is_plural is False and s.span.end == claim.span.start for s in candidate.own_subjects)
    if is_after_noun and is_counted(slot):
        skip &= ~candidate.subject_mask  # In "score entry 5" the number belongs to the noun.
    labelled, flags = [], candidate.typed(DataType.BOOLEAN)
    for label in candidate.labels(slot):
        mask = mask_of(label.span)
        # "Change the status of X to closed"
        is_set = is_default(slot) and label.span < claim.span and Cue.TO in marks.introducer(claim.span)
        is_flag = any(
            flag.span == label.span for other in flags if other is not slot for flag in candidate.labels(other)
        )
        if claim.kind is Kind.TEXT and not mask & ~candidate.subject_mask:
            continue  # The noun is in many a column's name, and vouches for no text.
        if is_flag and not marks.has(label.span.end, Cue.BY, Cue.WITH, Cue.ON):
            continue
        if not mask & claim.mask and not label.is_denied and (is_set or marks.are_near(label.span, claim.span, skip)):
            # A label vouches for a number or a date, but cannot mend a name's spelling.
            own = claim.quality if slot.source and claim.quality else max(claim.quality, 0.95)
            quality = min(own, (own + label.quality) / 2)
            gap = (marks.between(label.span, claim.span) & marks.words).bit_count()
            bias = claim.bias + _LABELLED * (1 + is_flag) - min(gap, 4) / 50
            labelled.append(claim.widened(mask, quality=quality, is_labelled=True, bias=bias))
    yield from labelled
    # A label on each side: "priced at 5 in total"
    before = [one for one in labelled if one.span.start < claim.span.start]
    after = [one for one in labelled if one.span.end > claim.span.end]
    yield from (one.widened(other.mask) for one in before[:2] for other in after[:2])


def _linked(candidate: Candidate, claim: Claim) -> Iterator[Claim]:
    """In "treated by Ann" the verb adds nothing to the row. Before a date it might: "cancelled in May"."""
    marks, slot = candidate.marks, claim.slot
    if slot is None or not (slot.table or slot.domain) or claim.kind is Kind.TEXT or not candidate.operation:
        return
    # One word after "containing" is more likely text to look for than a row's whole name.
    is_row = slot.holds_keys and claim.quality == 1 and claim.mask.bit_count() > 1
    if is_row and (verb := marks.before(claim.span, (Cue.CONTAINING,))):
        yield claim.widened(mask_of(verb), bias=claim.bias + _LABELLED)
    if slot.parameter.parameter_type is ParameterType.ORDERED_BY or not (cue := marks.before(claim.span, PREPOSITIONS)):
        return
    at = cue.start - 1
    is_free = at >= 0 and (marks.unknown & ~candidate.label_mask & ~claim.mask) >> at & 1
    is_agent = marks.has(cue.start, Cue.BY, Cue.TO, Cue.WITH, Cue.ON) or (
        slot.holds_keys and marks.has(cue.start, Cue.IN)
    )
    if is_free and is_agent and marks.sentence.folded[at].endswith(marks.language.wording.participles):
        size = (claim.mask & marks.content).bit_count()
        yield claim.widened(mask_of(word(at)), quality=(claim.quality * size + 0.6) / (size + 1))
