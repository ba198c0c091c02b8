"""The claims chosen for one candidate, and what can be said of them. `evidence` gives each fact its weight."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from intents.enums import DataType, Operator
from intents.interpreters.rules.candidates import Candidate, is_default
from intents.interpreters.rules.claims import Claim, Kind
from intents.interpreters.rules.marks import mask_of
from intents.interpreters.rules.subjects import Subject
from intents.language.cues import PREPOSITIONS, WRITES, Cue
from intents.pipeline.slots import Slot
from realms.text.names import INFLECTED, MISSPELT
from realms.text.tokens import POSSESSIVE
from security.specs import ActivityType


class Parse:
    def __init__(self, candidate: Candidate, claims: Sequence[Claim]) -> None:
        self.candidate, self.marks, self.claims = candidate, candidate.marks, claims
        self.claimed = sum(claim.mask for claim in claims)
        self.values = [(claim.slot, claim) for claim in claims if claim.slot]
        self.verbs = [claim.span for claim in self.of_kind(Kind.OPERATION)]
        self.record = next((claim for slot, claim in self.values if slot.is_record), None)
        self.has_rows = any(slot.holds_keys and not claim.problem for slot, claim in self.values)
        self.has_topic = any(self.of_kind(Kind.TOPIC))
        self.is_located = any(slot.locates for slot, _claim in self.values)
        self.is_located_by_name = self.is_located and all(
            slot.is_name and claim.is_labelled and claim.operator is Operator.EQUALS for slot, claim in self.values
        )
        self.defaults = [slot for slot, _claim in self.values if is_default(slot)]

    def of_kind(self, *kinds: Kind) -> Iterator[Claim]:
        return (claim for claim in self.claims if claim.kind in kinds)

    @cached_property
    def subject(self) -> Subject | None:
        spans = [claim.span for claim in self.of_kind(Kind.SUBJECT)]
        return next((subject for subject in self.candidate.own_subjects if subject.span in spans), None)

    @property
    def is_plural(self) -> bool | None:
        return self.subject.is_plural if self.subject else None

    @property
    def is_referred_to(self) -> bool:
        """The record is the one that she is on, or last touched."""
        return bool(self.record and self.record.kind is Kind.REFERENCE)

    @cached_property
    def refines(self) -> bool:
        """It narrows the list that she is on."""
        candidate, location = self.candidate, self.candidate.context.location
        is_here = location and location.query is not None and location.object_name == candidate.resolver.object_name
        is_narrowing = self.subject is None or self.marks.find(Cue.REFINE, Cue.THOSE)
        return bool(is_here and candidate.operation is ActivityType.LIST and self.values and is_narrowing)

    @cached_property
    def is_named(self) -> bool:
        """Something says which kind of record is meant."""
        is_called_by_value = any(self._is_noun(slot, claim) for slot, claim in self.values)
        return bool(self.subject or self.has_topic or self.refines or self.is_referred_to or is_called_by_value)

    @property
    def is_commanded(self) -> bool:
        return bool(self.verbs or self.has_topic or (self.subject and self.subject.is_verb))

    @property
    def is_labelled(self) -> bool:
        """A list's row is named together with its relation: "assigned to Ann"."""
        is_list = self.candidate.operation is ActivityType.LIST
        return is_list and any(slot.holds_keys and claim.is_labelled for slot, claim in self.values)

    @property
    def is_slight(self) -> bool:
        """It rests on nothing, or on one word of a name lost among idle ones, which is as likely to be chance."""
        marks, rows = self.marks, [claim for slot, claim in self.values if slot.table]
        is_wordy = (marks.words & ~marks.content).bit_count() > 1
        is_chance = len(self.values) < 3 and all(map(self._is_faint, rows or [claim for _slot, claim in self.values]))
        # No value at all, or only part of a boolean's name.
        if all(
            slot.parameter.data_type is DataType.BOOLEAN and claim.quality < INFLECTED for slot, claim in self.values
        ):
            return True
        return is_chance and is_wordy and not self.verbs

    @property
    def is_unfounded(self) -> bool:
        """Its subject is a faint guess, and no known value bears it out. For a verb, a related row will do."""
        if not (self.subject and self.subject.is_faint):
            return False
        is_participle = self.marks.text(mask_of(self.subject.span)).endswith(self.marks.language.wording.participles)
        sure = (slot for slot, claim in self.values if claim.quality >= INFLECTED)
        return not any(slot.domain or (is_participle and slot.holds_keys) for slot in sure)

    @property
    def is_doubtful(self) -> bool:
        """With no sure noun it only looks up its own name, or takes an unsaid record beside another kind's noun."""
        is_unsure = self.subject is None or self.subject.is_guess
        has_other_noun = len(self.candidate.subjects) > len(self.candidate.own_subjects)
        # "Who has X?" does not ask for X itself.
        if self.subject is None and self.record and self.marks.introducer(self.record.span) & {Cue.WITH, Cue.BY}:
            return True
        return any(
            (is_unsure and slot.is_name and not is_default(slot)) or (has_other_noun and not claim.mask)
            for slot, claim in self.values
        )

    @property
    def is_aside(self) -> bool:
        """In "A with B", B only says something about A. In "B's A" and "B A", the last noun leads."""
        marks, subject = self.marks, self.subject
        if subject and subject.is_guess and not subject.is_plural and marks.has(subject.span.start - 1, Cue.IN, Cue.ON):
            return True
        prepositions = mask_of(*marks.find(*PREPOSITIONS)) & marks.words
        return subject is not None and any(
            other.span < subject.span and marks.between(other.span, subject.span) & prepositions
            for other in self.candidate.subjects
            if other.family != subject.family and not other.is_guess and mask_of(other.span) & marks.content
        )

    @property
    def is_shadowed(self) -> bool:
        """Its noun is part of a longer one."""
        subject = self.subject
        return subject is not None and any(
            subject.span != other.span == other.span.join(subject.span) and other.quality >= subject.quality
            for other in self.candidate.subjects
        )

    @property
    def is_goal(self) -> bool:
        """Something goes to the subject: "add Ann to team Blue" makes no team."""
        subject = self.subject
        is_after_to = subject is not None and Cue.TO in self.marks.introducer(subject.span)
        return is_after_to and any(subject and claim.span < subject.span for _slot, claim in self.values)

    @property
    def is_possessed(self) -> bool:
        """One thing of somebody's: "Ann's account"."""
        before = self.marks.sentence.folded[: self.subject.span.start] if self.subject else ()
        return self.is_plural is False and before[-1:] == (POSSESSIVE,) and not self.marks.find(Cue.LIST)

    @property
    def is_followed_by_name(self) -> bool:
        """Its noun is singular, and the next word is one that nothing explains."""
        unexplained = self.marks.unknown & ~self.claimed & ~self.candidate.label_mask
        return bool(
            self.subject and self.is_plural is False and not self.values and unexplained >> self.subject.span.end & 1
        )

    @property
    def is_only_adding(self) -> bool:
        """Its verb is one that makes a record."""
        has = self.marks.has
        return bool(self.verbs) and all(has(v.start, Cue.INSERT) and not has(v.start, Cue.UPDATE) for v in self.verbs)

    @property
    def is_unfinished(self) -> bool:
        """A field is named and given no value."""
        return bool(self.candidate.label_mask & ~self.candidate.subject_mask & ~self.claimed)

    def ignores_command(self, leftover: int) -> bool:
        """The first word that matters asks to write, and is left over. "Record" is idle, but not in "record a"."""
        if self.marks.has(0, Cue.INSERT) and self.marks.has(1, Cue.DETERMINER) and not self.claimed & 1:
            return self.is_plural is False
        opening = self.marks.content & -self.marks.content
        return bool(leftover & opening) and self.marks.has(opening.bit_length() - 1, *WRITES)

    def _is_faint(self, claim: Claim) -> bool:
        """A name that was said only in part, or is one everyday word in small letters after a preposition."""
        marks = self.marks
        is_everyday = (
            claim.mask.bit_count() == 1 and not claim.mask & marks.suspect and marks.text(claim.mask).islower()
        )
        is_row = claim.slot is not None and claim.slot.table is not None
        return claim.quality < MISSPELT or (
            is_everyday and is_row and bool(marks.introducer(claim.span) & PREPOSITIONS)
        )

    def _is_noun(self, slot: Slot, claim: Claim) -> bool:
        """A known value that is used as a noun: in the plural for a list, and after "a" for a new record."""
        marks, operation = self.marks, self.candidate.operation
        if not slot.domain or claim.quality < INFLECTED or claim.operator is not Operator.EQUALS:
            return False
        if operation is ActivityType.INSERT:
            return marks.has(claim.span.start - 1, Cue.DETERMINER, Cue.INSERT)
        last = marks.sentence.folded[claim.span.end - 1]
        is_plural = last.endswith(marks.language.wording.plurals) and self.candidate.vocabulary.counts_values(last)
        return operation is ActivityType.LIST and is_plural
