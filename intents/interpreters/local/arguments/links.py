"""A link gives some words to a parameter. A parse is a set of links that do not collide."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import NamedTuple

from intents.enums import Operator
from intents.interpreters.local.annotations import Positions
from intents.interpreters.local.arguments.wording import extent
from intents.pipeline.readings import Term
from realms.text.tokens import Span

BEAM = 32
_SIDES = {Operator.LESS: "<", Operator.LESS_OR_EQUAL: "<", Operator.GREATER: ">", Operator.GREATER_OR_EQUAL: ">"}


class Kind(StrEnum):
    ROW = auto()
    CHOICE = auto()
    """A known value of a small domain."""
    ENTRY = auto()
    """A value of a large domain, or of a column."""
    NUMBER = auto()
    DATE = auto()
    FLAG = auto()
    TEXT = auto()
    """A value that nothing vouches for."""
    REFERENCE = auto()


@dataclass(frozen=True)
class Link:
    kind: Kind
    said: Positions
    slot: str
    terms: tuple[Term, ...] = ()
    operator: Operator = Operator.EQUALS
    features: tuple[str, ...] = ()
    is_labelled: bool = False
    is_inferred: bool = False
    """The value was not said outright: it is a guess, part of a name, or the record that the user is on."""
    problem: str = ""
    """Why the words, though understood, cannot be applied."""
    partner: "Link | None" = None
    """A second parameter that the same words fill."""

    @property
    def span(self) -> Span:
        return extent(self.said)

    @property
    def keys(self) -> frozenset[tuple[str, str]]:
        """What a parse can have only once. A parameter takes a lower and an upper bound."""
        own = frozenset((self.slot, side) for side in _SIDES.get(self.operator, "<>"))
        return own | self.partner.keys if self.partner else own

    def plus(self, *features: str, said: Iterable[int] = ()) -> "Link":
        return replace(self, said=self.said.union(said), features=(*self.features, *features))


class Parse(NamedTuple):
    score: float
    links: tuple[Link, ...] = ()
    said: Positions = frozenset()
    keys: frozenset[tuple[str, str]] = frozenset()


def best_parses(links: Iterable[Link], score: Callable[[Link], float]) -> list[Parse]:
    """The best sets of links, best first, by a beam search from left to right."""
    beam = [Parse(0)]
    for link in sorted(links, key=lambda link: link.span):
        if (gain := score(link)) <= 0:
            continue
        keys = link.keys
        beam += [
            Parse(parse.score + gain, (*parse.links, link), parse.said | link.said, parse.keys | keys)
            for parse in beam
            if parse.said.isdisjoint(link.said) and parse.keys.isdisjoint(keys)
        ]
        if len(beam) > 2 * BEAM:
            beam = _pruned(beam, link.span.start)
    return sorted(beam, key=lambda parse: -parse.score)


def _pruned(beam: list[Parse], at: int) -> list[Parse]:
    """Parses that have used up different words ahead do not compare, so the best of each such group come first."""
    seen: dict[Positions, int] = {}
    ranked = []
    for parse in sorted(beam, key=lambda parse: -parse.score):
        ahead = frozenset(position for position in parse.said if position >= at)
        seen[ahead] = seen.get(ahead, 0) + 1
        ranked.append((seen[ahead], parse))
    return [parse for _place, parse in sorted(ranked, key=lambda item: item[0])[:BEAM]]
