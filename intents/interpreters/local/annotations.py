"""All that can be said of a sentence before any schema is known: its dates, amounts, quotations and cue words."""

import copy
import re
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cached_property

import simplemma

from intents.index.encoders import Encoder
from intents.language.amounts import Amount, find_amounts
from intents.language.cues import Cue, Cued, find_cues, ordinals, respell
from intents.language.languages import Language
from intents.language.periods import Period, find_periods
from intents.language.places import Place, find_places
from realms.text.tokens import Sentence, Span

Positions = frozenset[int]
"""A set of tokens."""

MOST_OF_A_KIND = 16
"""Later dates and amounts stay unexplained, so that a long sentence stays cheap."""
_STOPS = frozenset(".?!;")
_QUOTES = ('"', "'")
_ORDINAL = re.compile(r"(\d{1,3})(?:st|nd|rd|th|o|a)")


def positions(*spans: Span) -> Positions:
    return frozenset(at for span in spans for at in span.positions)


def word(at: int) -> Span:
    return Span(at, at + 1)


def dictionary(language: Language, encoder: Encoder | None) -> Callable[[str], bool]:
    """Tells a word from a typo."""
    return lambda text: simplemma.is_known(text, language.code) or bool(encoder and encoder.knows(text))


class Annotations:
    def __init__(self, sentence: Sentence, language: Language, now: datetime, is_word: Callable[[str], bool]) -> None:
        self.sentence, self.language, self.now, self._is_word = sentence, language, now, is_word
        self.words = frozenset(sentence.word_positions)
        self.periods = find_periods(sentence, language, now)[:MOST_OF_A_KIND]
        self.amounts = list(filter(self._is_amount, find_amounts(sentence, language)[:MOST_OF_A_KIND]))
        self.quotes = list(self._quotes())
        self.literals = positions(
            *(period.span for period in self.periods if not period.is_weak),
            *(amount.span for amount in self.amounts if len(amount.span.positions) > 1),
        )
        """The dates and amounts that cannot well be anything else."""
        taken = self.literals | positions(*self.quotes)
        twin = self._respelt()
        self.respelt = frozenset(at for at in self.words if twin.folded[at] != self.folded[at])
        self.cues = [cued for cued in find_cues(twin, language) if positions(cued.span) - taken]
        self.index_cues()

    def index_cues(self) -> None:
        self.cue_at: dict[int, Cued] = {at: cued for cued in self.cues for at in cued.span.positions}
        self._found: dict[tuple[Cue, ...], list[Span]] = {}
        self.unknown = self.words - self.cue_at.keys() - self.literals
        """The words that the language says nothing about."""

    def __len__(self) -> int:
        return len(self.sentence)

    @cached_property
    def places(self) -> list[Place]:
        return find_places(self.sentence, self.language)

    @cached_property
    def coming_periods(self) -> list[Period]:
        """The periods again, with an open year, month or week taken as the next one."""
        return find_periods(self.sentence, self.language, self.now, future=True) if self.periods else []

    @cached_property
    def ordinals(self) -> dict[int, int]:
        """The number that each word such as "third" or "3rd" stands for, by its position."""
        spelled, words = ordinals(self.language), [(at, self.folded[at]) for at in self.words]
        written = {at: int(found[1]) for at, text in words if (found := _ORDINAL.fullmatch(text))}
        return {at: spelled[text] for at, text in words if text in spelled} | written

    @cached_property
    def misspelt(self) -> Positions:
        """The words that may be typos: no date, no country, and not in the dictionary."""
        taken, folded = positions(*(found.span for found in self.periods), *(p.span for p in self.places)), self.folded
        return frozenset(
            at for at in (self.unknown | self.respelt) - taken if folded[at].isalpha() and not self._is_word(folded[at])
        )

    @cached_property
    def has_case(self) -> bool:
        return any(token.text[0].islower() for token in self.sentence.tokens)

    @property
    def folded(self) -> tuple[str, ...]:
        return self.sentence.folded

    def has(self, at: int, *cues: Cue) -> bool:
        return at in self.cue_at and not self.cue_at[at].cues.isdisjoint(cues)

    def find(self, *cues: Cue) -> list[Span]:
        if cues not in self._found:
            self._found[cues] = [cued.span for cued in self.cues if not cued.cues.isdisjoint(cues)][:MOST_OF_A_KIND]
        return list(self._found[cues])

    def text(self, span: Span) -> str:
        """The words as typed, with both marks of a quotation that they reach into."""
        for quote in self.quotes:
            span = span.join(Span(quote.start - 1, quote.end + 1)) if span.overlaps(quote) else span
        return self.sentence.quote(span)

    def is_capitalized(self, at: int) -> bool:
        """Whether a capital letter says something: not at a sentence's start, nor where all words have one."""
        is_first = at == 0 or self.is_stop(at - 1) or self.folded[at - 1] in "¿¡"
        return not is_first and self.sentence.tokens[at].text[0].isupper() and self.has_case

    def is_stop(self, at: int) -> bool:
        """The dot after an abbreviation ends no sentence."""
        tokens = self.sentence.tokens
        return tokens[at].text in _STOPS and not (at and len(tokens[at - 1].text) <= 3 and tokens[at].text == ".")

    def is_glued(self, at: int) -> bool:
        """Whether a token continues the one before it, as in "AB-12" or "example.org"."""
        tokens = self.sentence.tokens
        if not 0 < at < len(tokens) or tokens[at - 1].end < tokens[at].start:
            return False
        is_link = at + 1 < len(tokens) and tokens[at].end == tokens[at + 1].start and tokens[at + 1].is_word
        return tokens[at].is_word or is_link

    def _respelt(self) -> Sentence:
        """The sentence with its misspelt cue words put right."""
        twin, tokens = copy.copy(self.sentence), self.sentence.tokens
        twin.folded = tuple(
            text if (at and not tokens[at].text.islower()) else respell(text, self.language, self._is_word)
            for at, text in enumerate(self.folded)
        )
        return twin

    def _is_amount(self, amount: Amount) -> bool:
        return not any(
            not (period.is_weak or period.is_age)
            and period.span.overlaps(amount.span)
            and len(period.span.positions) >= len(amount.span.positions)
            for period in self.periods
        )

    def _quotes(self) -> Iterator[Span]:
        """What stands between quotation marks. A single one opens only at a word's start."""
        tokens, opened = self.sentence.tokens, None
        for at, text in enumerate(self.folded):
            if opened is not None and text == self.folded[opened]:
                if at > opened + 1:
                    yield Span(opened + 1, at)
                opened = None
            elif opened is None and text in _QUOTES and (at == 0 or tokens[at - 1].end < tokens[at].start):
                opened = at
