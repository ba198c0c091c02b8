"""Marks a sentence with all that can be said of it before a resolver is chosen.

A set of tokens is a bit mask, since readings are compared by which tokens they cover.
"""

import copy
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import datetime
from functools import cached_property

from intents.language.amounts import Amount, find_amounts
from intents.language.cues import PREPOSITIONS, Cue, Cued, find_cues, single_words
from intents.language.languages import Language, available_languages, get_language
from intents.language.morphology import opposite
from intents.language.periods import Period, find_periods
from intents.language.places import Place, find_places
from realms.text.tokens import Sentence, Span

# These ask for something, so a reading must account for them. A word that can also mean nothing is let off.
_ASKING = frozenset(
    {Cue.OR, Cue.INSERT, Cue.UPDATE, Cue.DELETE, Cue.CONTAINING, Cue.NEGATION, Cue.PROHIBITION, Cue.EMPTY, Cue.SORT}
    | {Cue.ASCENDING, Cue.DESCENDING, Cue.PER_PAGE, Cue.UPCOMING, Cue.PAST, Cue.TOP, Cue.PERSONAL, Cue.YES, Cue.NO}
    | {Cue.AFFIX, Cue.AGE}
)
_GLUE = PREPOSITIONS | {Cue.DETERMINER, Cue.AND, Cue.OR}
_HARMLESS = frozenset({Cue.FILLER, Cue.LINK, Cue.THIS})
MOST_MARKS = 16
"""Of each kind. What comes after them is left over, so that a long sentence stays cheap."""
_STOPS = frozenset(".?!;")
_QUOTES = ('"', "'")


def mask_of(*spans: Span) -> int:
    mask = 0
    for span in spans:
        mask |= (1 << span.end) - (1 << span.start)
    return mask


def positions_of(mask: int) -> list[int]:
    positions = []
    while mask:
        positions.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return positions


def extent(mask: int) -> Span:
    return Span((mask & -mask).bit_length() - 1, mask.bit_length())


def word(at: int) -> Span:
    return Span(at, at + 1)


class Marks:
    def __init__(self, sentence: Sentence, language: Language, now: datetime, is_word: Callable[[str], bool]) -> None:
        self.sentence, self.language, self.now, self._is_word = sentence, language, now, is_word
        self.words = mask_of(*map(word, sentence.word_positions))
        self.periods = find_periods(sentence, language, now)[:MOST_MARKS]
        self.amounts = [amount for amount in find_amounts(sentence, language)[:MOST_MARKS] if self._is_amount(amount)]
        self.quotes = list(self._quotes())
        self.sure_values = mask_of(
            *(period.span for period in self.periods if not period.is_weak),
            *(amount.span for amount in self.amounts if len(amount.span.positions) > 1),
        )
        """Dates and amounts that cannot well be anything else."""
        quoted = mask_of(*self.quotes)
        self.cues = [c for c in find_cues(sentence, language) if mask_of(c.span) & ~(self.sure_values | quoted)]
        self._found: dict[tuple[Cue, ...], list[Span]] = {}
        self._cue_at = {at: cued for cued in self.cues for at in cued.span.positions}
        self.cued = mask_of(*(cued.span for cued in self.cues))
        idle = mask_of(*(cued.span for cued in self.cues if not self._asks(cued))) & ~self.sure_values
        self.content = self.words & ~idle
        """The words that a reading must account for."""
        self.glue = mask_of(*(cued.span for cued in self.cues if cued.cues & _GLUE))
        """The words that no name starts or ends with."""
        self.unknown = self.words & ~self.cued & ~self.sure_values
        """The words that the language says nothing about."""

    def __len__(self) -> int:
        return len(self.sentence)

    @cached_property
    def years(self) -> int:
        folded = self.sentence.folded
        return mask_of(*(period.span for period in self.periods if folded[period.span.start].isdigit()))

    @cached_property
    def weak(self) -> frozenset[int]:
        """Where part of a label or a known value cannot start or end. Those are indexed in every language at once."""
        known = [single_words(get_language(code)) for code in available_languages()]
        short = (
            at for at, text in enumerate(self.sentence.folded) if any(cues.get(text, set()) & _GLUE for cues in known)
        )
        return frozenset((*positions_of(self.words & ~self.content), *short))

    @cached_property
    def suspect(self) -> int:
        """The words that may be typos: no date, no country, and not in the dictionary."""
        taken = mask_of(*(found.span for found in self.periods), *(place.span for place in self.places))
        folded = self.sentence.folded
        return mask_of(
            *(
                word(at)
                for at in positions_of(self.unknown & ~taken)
                if folded[at].isalpha() and not self._is_word(folded[at])
            )
        )

    @cached_property
    def places(self) -> list[Place]:
        return find_places(self.sentence, self.language)

    @cached_property
    def coming_periods(self) -> list[Period]:
        """The periods again, with an open year, month or week taken as the next one."""
        return find_periods(self.sentence, self.language, self.now, future=True) if self.periods else []

    @cached_property
    def denied(self) -> tuple[Sentence, int]:
        """The sentence with what its words may deny in their place, and which words those are."""
        folded = self.sentence.folded
        denied = {at: other for at in self.sentence.word_positions if (other := opposite(folded[at], self.language))}
        twin = copy.copy(self.sentence)
        twin.folded = tuple(denied.get(at, text) for at, text in enumerate(folded))
        return twin, mask_of(*map(word, denied))

    def text(self, mask: int) -> str:
        """The words as typed, with both marks of a quotation that they reach into."""
        if not mask:
            return ""
        span = extent(mask)
        for quote in self.quotes:
            span = span.join(Span(quote.start - 1, quote.end + 1)) if span.overlaps(quote) else span
        return self.sentence.quote(span)

    def has(self, at: int, *cues: Cue) -> bool:
        return at in self._cue_at and not self._cue_at[at].cues.isdisjoint(cues)

    def find(self, *cues: Cue) -> list[Span]:
        if cues not in self._found:
            self._found[cues] = [cued.span for cued in self.cues if not cued.cues.isdisjoint(cues)][:MOST_MARKS]
        return self._found[cues]

    def before(self, span: Span, cues: Collection[Cue], skip: int = 0) -> Span | None:
        """The nearest such cue to the left, with nothing that matters in between but the tokens of `skip`."""
        return self._nearest(range(span.start - 1, -1, -1), cues, skip)

    def after(self, span: Span, cues: Collection[Cue], skip: int = 0) -> Span | None:
        return self._nearest(range(span.end, len(self)), cues, skip)

    def between(self, one: Span, other: Span) -> int:
        return mask_of(Span(min(one.end, other.end), max(one.start, other.start)))

    def are_near(self, one: Span, other: Span, skip: int = 0) -> bool:
        """Whether two spans have nothing that matters between them, and no conjunction or full stop."""
        if one.overlaps(other):
            return False
        gap = self.between(one, other) & ~skip
        return not gap & self.content and not any(
            self.has(at, Cue.AND) or self._is_stop(at) for at in positions_of(gap)
        )

    def introducer(self, span: Span) -> frozenset[Cue]:
        """What the word before a span can mean, an article aside."""
        at = span.start - 1
        while at >= 0 and (self.has(at, Cue.DETERMINER) or self.sentence.folded[at] in _QUOTES):
            at -= 1
        return self._cue_at[at].cues if at in self._cue_at else frozenset()

    def is_capitalized(self, at: int) -> bool:
        """Whether a capital letter says something: not at a sentence's start, nor where all words have one."""
        return at > 0 and not self._is_stop(at - 1) and self.sentence.tokens[at].text[0].isupper() and self.has_case

    @cached_property
    def has_case(self) -> bool:
        return any(token.text[0].islower() for token in self.sentence.tokens)

    def runs(self, mask: int) -> Iterator[Span]:
        """The stretches of `mask` that no other word that matters interrupts."""
        run: Span | None = None
        for at in positions_of(mask):
            if run and not self.are_near(run, word(at)):
                yield run
                run = None
            run = run.join(word(at)) if run else word(at)
        if run:
            yield run

    def _nearest(self, positions: Iterable[int], cues: Collection[Cue], skip: int) -> Span | None:
        for at in positions:
            if skip >> at & 1:
                continue
            if self.has(at, *cues):
                return self._cue_at[at].span
            if self.content >> at & 1 or self._is_stop(at) or self.has(at, Cue.AND):
                break
        return None

    def _asks(self, cued: Cued) -> bool:
        if Cue.WHOLE in cued.cues:  # "The full list"
            return not any(self.has(at, Cue.LIST) for at in range(cued.span.end, cued.span.end + 3))
        if Cue.STATE in cued.cues:
            previous = (self.words & (1 << cued.span.start) - 1).bit_length() - 1
            return Cue.DISPLAY not in cued.cues or not (previous < 0 or self.has(previous, Cue.LEAD))
        return bool(cued.superlative or (cued.cues & _ASKING and not cued.cues & _HARMLESS))

    def _is_stop(self, at: int) -> bool:
        tokens = self.sentence.tokens
        return tokens[at].text in _STOPS and not (at and len(tokens[at - 1].text) <= 3 and tokens[at].text == ".")

    def _is_amount(self, amount: Amount) -> bool:
        return not any(
            not period.is_weak
            and period.span.overlaps(amount.span)
            and len(period.span.positions) >= len(amount.span.positions)
            for period in self.periods
        )

    def _quotes(self) -> Iterator[Span]:
        """What stands between quotation marks. A single one opens only at a word's start."""
        tokens, opened = self.sentence.tokens, None
        for at, text in enumerate(self.sentence.folded):
            if opened is not None and text == self.sentence.folded[opened]:
                if at > opened + 1:
                    yield Span(opened + 1, at)
                opened = None
            elif opened is None and text in _QUOTES and (at == 0 or tokens[at - 1].end < tokens[at].start):
                opened = at
