"""A claim explains some words of the sentence. A reading is the best set of claims that do not collide."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from intents.enums import Operator
from intents.interpreters.rules.marks import Marks, extent
from intents.pipeline.readings import Term
from intents.pipeline.slots import Slot
from realms.text.tokens import Span

_COST = 0.08
"""Of each claim, so that one long name beats two short ones."""
_IDLE_WORD = 0.3
"""What a claim gains by a word that nobody had to explain."""
_BEAM = 32
_SIDES = {Operator.LESS: "<", Operator.LESS_OR_EQUAL: "<", Operator.GREATER: ">", Operator.GREATER_OR_EQUAL: ">"}


class Kind(Enum):
    SUBJECT = auto()
    OPERATION = auto()
    TOPIC = auto()
    """Words of the resolver's own title, description or examples."""
    VALUE = auto()
    TEXT = auto()
    """A value that nothing vouches for."""
    REFERENCE = auto()


@dataclass(frozen=True)
class Claim:
    mask: int
    quality: float
    kind: Kind = Kind.VALUE
    slot: Slot | None = None
    operator: Operator = Operator.EQUALS
    terms: tuple[Term, ...] = ()
    is_labelled: bool = False
    problem: str = ""
    """Why the words, though understood, cannot be applied."""
    partner: "Claim | None" = None
    """A second slot that the same words fill."""
    bias: float = 0
    """Decides between claims on the same words."""

    @property
    def span(self) -> Span:
        return extent(self.mask)

    @property
    def keys(self) -> frozenset[object]:
        """What a reading can have only once. A slot takes a lower and an upper bound."""
        if self.slot is None:
            return frozenset({Kind.SUBJECT} if self.kind is Kind.SUBJECT else ())
        sides = _SIDES.get(self.operator, "<>")
        return frozenset((self.slot.name, side) for side in sides) | (self.partner.keys if self.partner else set())

    @property
    def descriptions(self) -> list[str]:
        """What the values that it matched are called."""
        return [match.description for term in self.terms for match in term.matches or ()]

    def widened(self, mask: int, **changes: object) -> "Claim":
        return replace(self, mask=self.mask | mask, **changes)  # type: ignore[arg-type]

    def gain(self, marks: Marks) -> float:
        size = (self.mask & marks.content).bit_count() + _IDLE_WORD * (
            self.mask & marks.words & ~marks.content
        ).bit_count()
        return self.quality * size - _COST + self.bias


def choose(claims: Iterable[Claim], marks: Marks) -> list[Claim]:
    """The claims that explain the most between them, by a beam search from left to right."""
    weighed = sorted(((claim, claim.gain(marks), claim.keys) for claim in claims), key=lambda item: item[0].span)
    beam: list[tuple[float, int, frozenset[object], tuple[Claim, ...]]] = [(0, 0, frozenset(), ())]
    for claim, gain, keys in weighed:
        if gain > 0:
            beam += [
                (total + gain, mask | claim.mask, taken | keys, (*chosen, claim))
                for total, mask, taken, chosen in beam
                if not mask & claim.mask and taken.isdisjoint(keys)
            ]
            if len(beam) > 2 * _BEAM:
                beam = _pruned(beam, claim.span.start)
    return list(max(beam, key=lambda state: state[0])[3])


def _pruned(
    beam: list[tuple[float, int, frozenset[object], tuple[Claim, ...]]], at: int
) -> list[tuple[float, int, frozenset[object], tuple[Claim, ...]]]:
    """A state that has spent the words ahead is charged for them, or it would crowd out those that have not."""
    return sorted(beam, key=lambda state: 0.8 * (state[1] >> at).bit_count() - state[0])[:_BEAM]
