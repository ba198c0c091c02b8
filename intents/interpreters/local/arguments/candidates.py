"""A shortlisted resolver, with the places in the sentence where its own words stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from intents.enums import DataType, ParameterType
from intents.index.ranking import Rank
from intents.interpreters.local.annotations import MOST_OF_A_KIND, Annotations, Positions, positions
from intents.interpreters.local.arguments.additions import Noun, Source
from intents.interpreters.local.arguments.vocabulary import Topic, Vocabulary
from intents.interpreters.local.arguments.wording import Wording
from intents.language.cues import WRITES, Cue
from intents.language.morphology import Role
from intents.metadata.specs import ResolverSpec
from intents.pipeline.slots import Slot
from intents.programs import Program
from realms.mappers import Match
from realms.text.names import INFLECTED, Hit, NameIndex
from realms.text.tokens import Span

UNRANKED = Rank(0, 0, "")
_CONTROLS = (ParameterType.ORDERED_BY, ParameterType.ROWS_PER_PAGE)


@dataclass(frozen=True)
class Label:
    """A parameter's name, where it was said."""

    span: Span
    is_whole: bool
    is_misspelt: bool
    is_denied: bool
    """It was said as its opposite: "unassigned"."""


@dataclass(eq=False)
class Candidate:
    program: Program
    wording: Wording
    vocabulary: Vocabulary
    rank: Rank = UNRANKED
    noun: Noun | None = None
    """Set for an add form."""
    verbs: list[Span] = field(default_factory=list)
    """The verbs of adding, for an add form."""
    rows: dict[str, list[Hit[Match]]] = field(default_factory=dict)
    """The spans that name rows, by slot."""

    @property
    def resolver(self) -> ResolverSpec:
        return self.program.resolver

    @property
    def annotations(self) -> Annotations:
        return self.wording.annotations

    @cached_property
    def topic(self) -> Topic:
        return self.vocabulary.topic(self.resolver)

    @cached_property
    def roots(self) -> dict[int, str]:
        return {at: self.vocabulary.root(self.annotations.folded[at]) for at in self.annotations.words}

    @cached_property
    def slots(self) -> list[Slot]:
        """Those that take a value, which order and page size do not."""
        return [slot for slot in self.program.slots.values() if slot.parameter.parameter_type not in _CONTROLS]

    @cached_property
    def noun_words(self) -> Positions:
        """A choice that stands for the noun is a value all the same."""
        return positions(self.noun.span) if self.noun and self.noun.source is not Source.VALUE else frozenset()

    @cached_property
    def title_words(self) -> Positions:
        """The words that ask for this resolver: an add form's noun and verbs, or any other's title."""
        if self.noun:
            return self.noun_words | positions(*self.verbs)
        return frozenset(at for at, root in self.roots.items() if any(root in title for title in self.topic.titles))

    @cached_property
    def own_words(self) -> Positions:
        """Those, and the words of its description and examples, or another verb for the same."""
        if self.noun:
            return self.title_words
        verbs = (span for span in self.annotations.find(*self.topic.writes) if span.start <= self.wording.opening)
        phrased = {at for at, root in self.roots.items() if root in self.topic.phrases}
        return self.title_words | phrased | positions(*verbs)

    @cached_property
    def own_verbs(self) -> list[int]:
        """The words that one of its phrases opens with, or another verb for the same."""
        annotations, topic = self.annotations, self.topic
        return [
            at for at in sorted(self.roots) if self.roots[at] in topic.openings or annotations.has(at, *topic.writes)
        ]

    @cached_property
    def set_aside(self) -> Positions:
        """The end of a sentence that gives a function no value: a second command, or the "but A" of "all but A"."""
        annotations, opening = self.annotations, self.wording.opening
        if self.program.opens_page:
            return frozenset()
        verbs = {*self.own_verbs, *positions(*annotations.find(*WRITES))}
        joints = (cue for cue in annotations.find(Cue.AND) if cue.start > opening and cue.start in annotations.words)
        starts = [cue.end for cue in joints if cue.end in verbs and min(verbs) <= opening]
        for every in annotations.find(Cue.LIST, Cue.EACH)[:1]:
            starts += [cue.start for cue in annotations.find(Cue.BUT, Cue.NEGATION) if cue > every]
        start = min((at for at in starts if not annotations.is_capitalized(at)), default=len(annotations))
        return frozenset(at for at in annotations.words if at >= start)

    @cached_property
    def label_words(self) -> Positions:
        return positions(*(label.span for labels in self._labels.values() for label in labels if not label.is_misspelt))

    def typed(self, *data_types: DataType) -> list[Slot]:
        return [slot for slot in self.slots if slot.parameter.data_type in data_types and not slot.holds_keys]

    def roles(self, slot: Slot) -> frozenset[Role]:
        return self.vocabulary.roles(self.resolver, slot.parameter)

    def labels(self, slot: Slot) -> list[Label]:
        return self._labels.get(slot.name, [])

    @cached_property
    def _labels(self) -> dict[str, list[Label]]:
        # Apart, since the best spelling hides the others, and "signed by" may name a boolean or a person.
        flags = self.typed(DataType.BOOLEAN)
        found: dict[str, list[Label]] = defaultdict(list)
        for slots in filter(None, (flags, [slot for slot in self.slots if slot not in flags])):
            index = self.vocabulary.labels(self.resolver, [slot.parameter for slot in slots])
            for hit, is_denied in self._label_hits(index):
                # The noun is in many a field's name, and is the label of none.
                for name in hit.targets if positions(hit.span) - self.noun_words else ():
                    found[name].append(Label(hit.span, hit.is_whole, hit.spelling < INFLECTED, is_denied))
        return found

    def _label_hits(self, index: NameIndex[str]) -> Iterator[tuple[Hit[str], bool]]:
        weak, suspect = self.wording.weak, self.annotations.misspelt - self.noun_words
        hits = index.find(self.annotations.sentence, weak=weak, suspect=suspect)[: 2 * MOST_OF_A_KIND]
        twin, denied = self.wording.denied
        denied -= positions(*(hit.span for hit in hits if hit.spelling == 1))
        opposites = [hit for hit in index.find(twin, weak=weak) if positions(hit.span) & denied] if denied else []
        yield from ((hit, False) for hit in hits if not any(hit.span.overlaps(other.span) for other in opposites))
        yield from ((hit, True) for hit in opposites)
