"""Finds the vocabulary's conditions, measures and words for pages in a sentence.

Such a term counts only where all its words are said, so teaching one changes no sentence that lacks them.
"""

import copy
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from intents.enums import TermKind
from intents.interpreters.local.annotations import Annotations, Positions, positions
from intents.interpreters.local.arguments.wording import IGNORABLE
from intents.interpreters.local.queries import Candidate, unexplained
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.linking import spanned
from intents.interpreters.local.queries.names import GLUE
from intents.language.cues import Cue, find_cues
from intents.language.morphology import is_past, opposite, rooter
from intents.metadata.specs import TermSpec
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation, Reading, Verdict
from intents.query.schema import Schema
from intents.query.tree import Query
from intents.vocabulary.expansion import MisusedTermError, TaughtSchema
from realms.text.tokens import Sentence, words
from realms.text.translations import localize
from security.specs import ActivityType

_LONGEST_GAP = 5
"""How many words may stand within a verb, as in "sign Ann Lee up"."""
_WRITING = (ActivityType.INSERT, ActivityType.UPDATE, ActivityType.DELETE)
_ASKING = frozenset({Cue.WHO, Cue.WHICH, Cue.COUNT, Cue.HOW_MUCH, Cue.RELATIVE})


class SaidTerms:
    """The schema and the annotations with which the grammar of queries reads a sentence."""

    def __init__(self, inquiry: Inquiry, notes: Annotations) -> None:
        said = list(_said(inquiry, (TermKind.CONDITION, TermKind.MEASURE)))
        taught = TaughtSchema(inquiry.schema, (term for term, _at in said), notes.now.date())
        self._taught = taught if taught.terms else None
        self.schema = cast(Schema, self._taught or inquiry.schema)
        taken = frozenset[int]().union(*(at for term, at in said if term in taught.terms))
        self._taken = frozenset(at for at in taken if not notes.has(at, *GLUE))
        self.notes = _as_names(notes, self._taken)

    def sifted(self, candidates: list[Candidate]) -> list[Candidate]:
        """Without those that skip or misuse a term. Those that mean the same get one query, and so one probability."""
        if not self._taught:
            return candidates
        first: dict[Query, Query] = {}
        kept = []
        for one in [one for one in candidates if self._taken <= one.parse.covered] or candidates:
            with suppress(MisusedTermError):
                kept.append(replace(one, query=first.setdefault(self._taught.expand(one.query), one.query)))
        return kept

    def explain(self, linked: Linked, candidate: Candidate) -> bool:
        """Whether it uses a term, and neither guesses at a word nor leaves one over."""
        if not self._taught or self._taught.expand(candidate.query) == candidate.query:
            return False
        sure = spanned(link for link in (*linked.nouns, *linked.fields, *linked.values) if link.is_sure)
        left = unexplained.doubtful(linked, candidate.parse) | unexplained.never_ignorable(linked, candidate.parse)
        return not left and self.notes.unknown <= sure

    def expanded(self, readings: Iterable[Reading]) -> Iterator[Reading]:
        for reading in readings:
            with suppress(MisusedTermError):
                query = reading.query
                yield replace(reading, query=self._taught.expand(query)) if self._taught and query else reading


def with_page_terms(inquiry: Inquiry, interpret: Callable[[Inquiry], Interpretation]) -> Interpretation:
    """A sentence that calls a page or a function by a term is read as if it opened with that one's title."""
    said = [
        (term, at) for term, at in _said(inquiry, (TermKind.PAGE,), _LONGEST_GAP) if term.target in inquiry.permitted
    ]
    if not said:
        return interpret(inquiry)
    sentence, cues = inquiry.sentence, find_cues(inquiry.sentence, inquiry.language)
    term, taken = min(said, key=lambda found: (-len(found[1]), min(found[1])))
    before = [cued for cued in cues if cued.span.end <= min(taken)]
    page, opening = inquiry.permitted[term.target], frozenset[Cue]().union(*(cued.cues for cued in before))
    # "Who signed up" and "how many sign up" ask for no form.
    verb = sentence.folded[min(taken)]
    is_told = is_past(verb, inquiry.language) and verb not in words(term.words)
    is_asked = page.operation in _WRITING and opening & _ASKING
    if is_told or is_asked or opening & {Cue.NEGATION, Cue.PROHIBITION}:
        return interpret(inquiry)
    idle = positions(*(cued.span for cued in before if cued.cues & IGNORABLE))
    is_opening = idle.issuperset(at for at in sentence.word_positions if at < min(taken))
    # Further on, the words may be part of a name or of dictated text.
    plain = None if is_opening else interpret(inquiry)
    if plain and plain.verdict is Verdict.SURE and plain.readings[0].is_complete:
        return plain
    lists = (one for one in inquiry.catalog.family(page.object_name) if one.program == "work_with")
    permitted = {one.name: one for one in (page, *lists) if one.name in inquiry.permitted}
    leading = positions(*(cued.span for cued in before if idle.issuperset(range(cued.span.end))))
    reworded = Sentence(f"{localize(page.title)} {_without(sentence, taken | leading)}")
    read = interpret(replace(inquiry, sentence=reworded, permitted=permitted))
    return (plain or interpret(inquiry)) if read.verdict is Verdict.NOTHING else read


def _said(inquiry: Inquiry, kinds: Sequence[TermKind], gap: int = 0) -> Iterator[tuple[TermSpec, Positions]]:
    """The terms whose words all stand in the sentence, in any form, and in order."""
    if not (terms := [term for term in inquiry.catalog.terms if term.kind in kinds]):
        return
    sentence, root = inquiry.sentence, rooter(inquiry.language)
    spoken = sentence.word_positions
    texts = [sentence.folded[at] for at in spoken]
    # "Unfunded" denies a condition. It does not ask for the page that "funded" does.
    roots = [{root(text), root((not gap and opposite(text, inquiry.language)) or text)} for text in texts]
    for term in terms:
        first, *others = map(root, words(term.words))
        for start in (number for number, here in enumerate(roots) if first in here):
            found = [start]
            for wanted in others:
                near = range(found[-1] + 1, min(found[-1] + gap + 2, len(roots)))
                found += [number for number in near if wanted in roots[number]][:1]
            if len(found) > len(others):
                yield term, frozenset(spoken[number] for number in found)
                break


def _as_names(notes: Annotations, taken: Positions) -> Annotations:
    """What a company means by a word replaces what the language would guess."""
    if not taken:
        return notes
    notes = copy.copy(notes)
    notes.cues = [cued for cued in notes.cues if not positions(cued.span) <= taken]
    notes.periods = [period for period in notes.periods if not positions(period.span) <= taken]
    notes.amounts = [amount for amount in notes.amounts if not positions(amount.span) <= taken]
    notes.literals -= taken
    notes.index_cues()
    return notes


def _without(sentence: Sentence, left_out: Positions) -> str:
    text = sentence.text
    for token in (sentence.tokens[at] for at in sorted(left_out, reverse=True)):
        text = text[: token.start] + text[token.end :]
    return text
