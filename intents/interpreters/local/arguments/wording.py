"""Which words of a sentence ask for something, and how they stand to each other."""

import copy
from collections.abc import Iterable, Iterator
from functools import cached_property

from intents.interpreters.local.annotations import Annotations, Positions, positions, word
from intents.language.cues import PREPOSITIONS, Cue, Cued, single_words
from intents.language.languages import available_languages, get_language
from intents.language.morphology import opposite
from realms.text.tokens import Sentence, Span

_GLUE = PREPOSITIONS | {Cue.DETERMINER, Cue.AND, Cue.OR}
IGNORABLE = (
    PREPOSITIONS
    | {Cue.FILLER, Cue.DETERMINER, Cue.LINK, Cue.AND, Cue.THIS, Cue.NAMING, Cue.RELATIVE, Cue.COPULA, Cue.BECAUSE}
    | {Cue.ME, Cue.MINE, Cue.SELF, Cue.WE, Cue.LEAD, Cue.REFINE, Cue.DISPLAY, Cue.LIST, Cue.SEARCH}
    | {Cue.SHOW, Cue.BE, Cue.AUXILIARY, Cue.SUPPOSE, Cue.AS}
)
_DENYING = frozenset({Cue.NEGATION, Cue.PROHIBITION})
_QUOTES = ('"', "'")


class Wording:
    def __init__(self, annotations: Annotations) -> None:
        self.annotations = annotations
        ignorable = positions(*(cued.span for cued in annotations.cues if _is_ignorable(cued)))
        self.content = annotations.words - (ignorable - annotations.literals)
        """The words that a reading must account for."""
        self.opening = min(self.content, default=len(annotations))
        """The first of them, which in a command is the verb."""

    @cached_property
    def weak(self) -> Positions:
        """Where part of a label or a known value cannot start or end. Those are indexed in every language at once."""
        known = [single_words(get_language(code)) for code in available_languages()]
        folded = self.annotations.folded
        glue = {at for at, text in enumerate(folded) if any(cues.get(text, set()) & _GLUE for cues in known)}
        return self.annotations.words - self.content | glue

    @cached_property
    def denied(self) -> tuple[Sentence, Positions]:
        """The sentence with "active" in the place of "inactive", and the positions of such words."""
        folded, language = self.annotations.folded, self.annotations.language
        denied = {at: other for at in self.annotations.words if (other := opposite(folded[at], language))}
        twin = copy.copy(self.annotations.sentence)
        twin.folded = tuple(denied.get(at, text) for at, text in enumerate(folded))
        return twin, frozenset(denied)

    @cached_property
    def is_question(self) -> bool:
        first = min(self.annotations.words, default=0)
        return self.annotations.has(first, Cue.INTERROGATIVE)

    def text(self, said: Positions) -> str:
        return self.annotations.text(extent(said)) if said else ""

    def is_participle(self, at: int) -> bool:
        return self.annotations.folded[at].endswith(self.annotations.language.wording.participles)

    def is_plural(self, at: int) -> bool:
        return self.annotations.folded[at].endswith(self.annotations.language.wording.plurals)

    def before(self, span: Span, *cues: Cue) -> Span | None:
        """The nearest such cue to the left, with nothing that matters in between."""
        return self._nearest(range(span.start - 1, -1, -1), cues)

    def after(self, span: Span, *cues: Cue) -> Span | None:
        return self._nearest(range(span.end, len(self.annotations)), cues)

    def are_near(self, one: Span, other: Span, skip: Positions = frozenset()) -> bool:
        """Whether two spans have nothing that matters between them, and no conjunction or full stop."""
        return not one.overlaps(other) and not any(map(self._interrupts, between(one, other) - skip))

    def introducer(self, span: Span) -> frozenset[Cue]:
        """What the word before a span can mean, an article aside."""
        annotations, at = self.annotations, span.start - 1
        while at >= 0 and (annotations.has(at, Cue.DETERMINER) or annotations.folded[at] in _QUOTES):
            at -= 1
        return annotations.cue_at[at].cues if at in annotations.cue_at else frozenset()

    def runs(self, among: Positions) -> Iterator[Span]:
        """The spans of these words that no other word that matters interrupts."""
        run: Span | None = None
        for at in sorted(among):
            if run and not self.are_near(run, word(at)):
                yield run
                run = None
            run = run.join(word(at)) if run else word(at)
        if run:
            yield run

    def _nearest(self, path: Iterable[int], cues: tuple[Cue, ...]) -> Span | None:
        for at in path:
            if self.annotations.has(at, *cues):
                return self.annotations.cue_at[at].span
            if self._interrupts(at):
                break
        return None

    def _interrupts(self, at: int) -> bool:
        return at in self.content or self.annotations.is_stop(at) or self.annotations.has(at, Cue.AND)


def extent(said: Positions) -> Span:
    return Span(min(said), max(said) + 1)


def between(one: Span, other: Span) -> Positions:
    return frozenset(range(min(one.end, other.end), max(one.start, other.start)))


def _is_ignorable(cued: Cued) -> bool:
    return bool(cued.cues & IGNORABLE) and not cued.cues & _DENYING
