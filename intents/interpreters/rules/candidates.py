"""A shortlisted resolver, with the places in the sentence where its own words stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from intents.enums import DataType, ParameterType
from intents.index.ranking import Rank
from intents.interpreters.rules.marks import MOST_MARKS, Marks, mask_of, positions_of
from intents.interpreters.rules.subjects import Subject
from intents.interpreters.rules.vocabulary import Vocabulary
from intents.language.morphology import Role
from intents.metadata.specs import ResolverSpec
from intents.pipeline.context import Context
from intents.pipeline.slots import Slot
from intents.programs import Program
from realms.mappers import Match
from realms.text.names import Hit, NameIndex
from realms.text.tokens import Span, words
from security.specs import ActivityType

PART_OF_LABEL = 0.9


@dataclass(frozen=True)
class Label:
    """A slot's name, where it was said."""

    span: Span
    quality: float
    is_whole: bool = True
    is_denied: bool = False
    """It was said as its opposite: "unassigned"."""


@dataclass(eq=False)
class Candidate:
    program: Program
    marks: Marks
    vocabulary: Vocabulary
    subjects: list[Subject]
    """All that the sentence has, of whichever family."""
    rank: Rank
    offered: dict[str, Slot]
    rows: dict[str, list[Hit[Match]]] = field(default_factory=dict)
    """The spans that name rows, or stand for known values, by slot."""
    texts: dict[str, list[Span]] = field(default_factory=dict)
    """The spans that a column was found to contain, by slot."""
    looking_ahead: set[str] = field(default_factory=set)
    """The date slots in which her rows have days that are still to come."""
    guessed_labels: dict[str, list[Label]] = field(default_factory=dict)

    @property
    def resolver(self) -> ResolverSpec:
        return self.program.resolver

    @property
    def context(self) -> Context:
        return self.program.context

    @cached_property
    def operation(self) -> ActivityType | None:
        """None for a resolver that is known by its phrases alone, and not by its records."""
        is_about_records = self.resolver.nouns and self.resolver.operation is not ActivityType.NONE
        return self.resolver.operation if is_about_records else None

    @cached_property
    def own_subjects(self) -> list[Subject]:
        return [subject for subject in self.subjects if subject.family == self.resolver.object_name]

    @cached_property
    def subject_mask(self) -> int:
        return mask_of(*(subject.span for subject in self.own_subjects if not subject.is_guess))

    @cached_property
    def slots(self) -> list[Slot]:
        """Those that take a value, which order and page size do not."""
        controls = (ParameterType.ORDERED_BY, ParameterType.ROWS_PER_PAGE)
        return [slot for slot in self.offered.values() if slot.parameter.parameter_type not in controls]

    def control(self, parameter_type: ParameterType) -> Slot | None:
        return next((s for s in self.offered.values() if s.parameter.parameter_type is parameter_type), None)

    def typed(self, *data_types: DataType) -> list[Slot]:
        return [slot for slot in self.slots if slot.parameter.data_type in data_types and not slot.holds_keys]

    def roles(self, slot: Slot) -> frozenset[Role]:
        return self.vocabulary.roles(slot.parameter, described=not self.resolver.nouns)

    @property
    def share_of_title(self) -> float:
        """How much of the title was said, less its records' noun, which every page about them shares."""
        vocabulary = self.vocabulary
        said = set(map(vocabulary.root, self.marks.sentence.folded))
        nouns = vocabulary.roots(
            *(name for slot in self.slots if slot.holds_keys for name in vocabulary.names(slot.parameter))
        )
        titles = (title - nouns for title in vocabulary.topic(self.resolver)[0])
        return max((len(title & said) / len(title) for title in titles if title), default=0)

    def labels(self, slot: Slot) -> list[Label]:
        return [*self._labels.get(slot.name, ()), *self.guessed_labels.get(slot.name, ())]

    def is_tensed(self, slot: Slot, label: Label) -> bool:
        """Whether a date that lies ahead is named by a participle that its own name lacks."""
        said = self.marks.sentence.folded[label.span.end - 1]
        return (
            Role.FUTURE in self.roles(slot)
            and said.endswith(self.marks.language.wording.participles)
            and not any(said in words(name) for name in self.vocabulary.names(slot.parameter))
        )

    @cached_property
    def label_mask(self) -> int:
        """The words that are some slot's name, as spelt."""
        labels = (label for labels in self._labels.values() for label in labels)
        return mask_of(*(label.span for label in labels if label.quality >= PART_OF_LABEL))

    @cached_property
    def _labels(self) -> dict[str, list[Label]]:
        # Apart, since the best spelling hides the others, and "paid by" may name a boolean or a method of payment.
        flags = self.typed(DataType.BOOLEAN)
        others = [slot for slot in self.slots if slot not in flags and not slot.is_search]
        found: dict[str, list[Label]] = defaultdict(list)
        for slots in filter(None, (flags, others)):
            for hit, is_denied in self._label_hits(self.vocabulary.labels(self.resolver, slots)):
                quality = hit.spelling * (1 if hit.is_whole else PART_OF_LABEL)
                # A noun shares its root with its own dates: "payments", "paid on".
                for name in hit.targets if hit.spelling == 1 or mask_of(hit.span) & ~self.subject_mask else ():
                    found[name].append(Label(hit.span, quality, hit.is_whole, is_denied))
        return found

    def _label_hits(self, index: NameIndex[str]) -> Iterator[tuple[Hit[str], bool]]:
        marks = self.marks
        weak, suspect = marks.weak, positions_of(marks.suspect & ~self.subject_mask)
        hits = index.find(marks.sentence, weak=weak, suspect=suspect)[: 2 * MOST_MARKS]
        yield from ((hit, False) for hit in hits)
        twin, denied = marks.denied
        if denied := denied & ~mask_of(*(hit.span for hit in hits if hit.spelling == 1)):
            opposites = index.find(twin, weak=weak, suspect=suspect)
            yield from ((hit, True) for hit in opposites if mask_of(hit.span) & denied)


def is_default(slot: Slot) -> bool:
    return slot.parameter.parameter_type is ParameterType.ATTRIBUTE_DEFAULT
