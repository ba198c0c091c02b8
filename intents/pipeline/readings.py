"""What an interpreter makes of a sentence: which resolver, and which words fill which parameter."""

from dataclasses import dataclass, field
from enum import Enum

from intents.enums import Operator
from intents.metadata.specs import ResolverSpec
from intents.query.tree import Query
from realms.mappers import Match

MOST_TERMS_SHOWN = 8
TYPED = "query"
"""Stands for the interpreter where a client sent a typed query, and no sentence."""


@dataclass(frozen=True)
class Term:
    text: str
    matches: tuple[Match, ...] | None = None
    """What the words can mean, where the mappers and parsers have been asked already."""


@dataclass(frozen=True)
class Mention:
    slot: str
    operator: Operator
    terms: tuple[Term, ...]
    text: str
    rivals: tuple["Mention", ...] = ()
    """Other slots that the same words fit as well, so that she must choose."""
    is_inferred: bool = False
    """The value, or the slot that it fills, was not said outright."""

    @property
    def use(self) -> str:
        operator = [] if self.operator is Operator.EQUALS else [str(self.operator.label)]
        return " ".join([self.slot, *operator, *(f"“{term.text}”" for term in self.terms if term.text != self.text)])


@dataclass(frozen=True)
class Unresolved:
    """Words that asked for something that was not applied."""

    text: str
    reason: str


@dataclass(frozen=True)
class Reading:
    resolver: ResolverSpec
    score: float
    mentions: tuple[Mention, ...] = ()
    unresolved: tuple[Unresolved, ...] = ()
    refines: bool = False
    """It adds to the filters of the list that she is on."""
    is_complete: bool = False
    """Every word that matters is accounted for."""
    is_literal: bool = False
    """It neither guesses at a word nor passes over one."""
    is_guessed: bool = False
    """It guesses at a word, and no noun says which records are meant."""
    is_loose: bool = False
    """It passes over some words of a sentence that is not worded as a request, and may be a remark."""
    evidence: dict[str, float] = field(default_factory=dict)
    """The terms of the score."""
    query: Query | None = None
    """Set, in place of mentions, where the sentence is about a list's records."""
    phrases: tuple[tuple[str, str], ...] = ()
    """The words of each part of the query, and what they were read as."""

    @property
    def main_evidence(self) -> list[tuple[str, float]]:
        """The terms that move the score most, either way. A query has about a hundred."""
        return sorted(self.evidence.items(), key=lambda term: -abs(term[1]))[:MOST_TERMS_SHOWN]

    @property
    def spans(self) -> list[tuple[str, str]]:
        """Which words went where, for an operator to read."""
        return [*self.phrases, *((mention.text, mention.use) for mention in self.mentions)]


class Verdict(Enum):
    SURE = "sure"
    UNSURE = "unsure"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Interpretation:
    verdict: Verdict
    readings: tuple[Reading, ...]
    """Best first."""
    rivals: int = 1
    """How many of the first readings she should choose among, when it is unsure."""
    refusals: tuple[Unresolved, ...] = ()
    """Why nothing fits, where there is more to say than that."""
    interpreter: str = "local"
    is_prohibition: bool = False
    """Whether she asked for something not to be done."""
