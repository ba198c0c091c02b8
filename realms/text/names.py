"""Finds names in a sentence, whole or in part, in spite of case, accents, plurals and small typos."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from realms.text.tokens import Sentence, Span, words

T = TypeVar("T")

INFLECTED, MISSPELT = 0.95, 0.85
"""How much a word counts that is not the name's own."""
SHORTEST_TYPO = 4
_LONGEST_NAME = 16
_NEARLY_WHOLE = 0.95
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]*[)\]]")


@dataclass(frozen=True)
class Hit(Generic[T]):
    """A span, and the things that it names best."""

    span: Span
    targets: tuple[T, ...]
    coverage: float
    """The share of the name that was said."""
    spelling: float
    is_key: bool = False

    @property
    def is_whole(self) -> bool:
        return self.coverage >= _NEARLY_WHOLE


@dataclass(frozen=True)
class _Part:
    """The words of one column of a name."""

    words: tuple[str, ...]
    essential: int
    """How many come before an aside in brackets, which people leave out."""


@lru_cache(maxsize=20_000)
def _part(text: str) -> _Part:
    every = words(text)[:_LONGEST_NAME]
    aside = _ASIDE.search(text, 1)
    return _Part(every, min(len(words(text[: aside.start()])), len(every)) if aside else len(every))


class NameIndex(Generic[T]):
    """Names, each of one or more parts such as a first and a last name, with what they stand for."""

    def __init__(self, names: Iterable[tuple[Sequence[str], T]], stem: Callable[[str], str] | None = None) -> None:
        self._stem = stem
        self._names = [(tuple(_part(text) for text in parts if text), target) for parts, target in names]
        self._by_word: dict[str, list[int]] = defaultdict(list)
        for number, (parts, _target) in enumerate(self._names):
            for word in {word for part in parts for word in part.words}:
                self._by_word[word].append(number)

    def __len__(self) -> int:
        return len(self._names)

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        stems = defaultdict(list)
        for word in self._by_word if self._stem else ():
            stems[self._stem(word)].append(word)  # type: ignore[misc]
        return stems

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        initials = defaultdict(list)
        for word in self._by_word:
            initials[word[0]].append(word)
        return initials

    def find(
        self, sentence: Sentence, *, weak: Collection[int] = (), suspect: Collection[int] = (), partial: bool = True
    ) -> list[Hit[T]]:
        """The best names for each span.

        Part of a name neither starts nor ends on a `weak` position. Only `suspect` ones may be typos.
        """
        positions = sentence.word_positions
        readings = [self._readings(sentence.folded[position], position in suspect) for position in positions]
        found: dict[Span, dict[int, tuple[float, float]]] = defaultdict(dict)
        for first, reading in enumerate(readings):
            for number in {number for word in reading for number in self._by_word[word]}:
                for length, coverage, spelling in _follow(self._names[number][0], readings[first:]):
                    span = Span(positions[first], positions[first + length - 1] + 1)
                    if coverage >= _NEARLY_WHOLE or (partial and span.start not in weak and span.end - 1 not in weak):
                        found[span][number] = (coverage, spelling)
        return [self._best(span, fits) for span, fits in found.items()]

    def _readings(self, word: str, may_be_typo: bool) -> dict[str, float]:
        """The names' words that a typed word can stand for."""
        readings: dict[str, float] = {}
        if may_be_typo and word.isalpha() and len(word) >= SHORTEST_TYPO:
            nearby = self._by_initial.get(word[0], []) + self._by_initial.get(word[1], [])
            edits = 2 if len(word) > 8 else 1
            close = process.extract(word, nearby, scorer=OSA.distance, score_cutoff=edits, limit=None)
            readings = {other: MISSPELT for other, _distance, _index in close if _is_typo(word, other)}
        if self._stem:
            readings |= dict.fromkeys(self._by_stem.get(self._stem(word), ()), INFLECTED)
        if word in self._by_word:
            readings[word] = 1.0
        return readings

    def _best(self, span: Span, fits: dict[int, tuple[float, float]]) -> Hit[T]:
        """An exact word beats a typo and a whole name a partial one. All partial names fit equally."""

        def tier(number: int) -> tuple[bool, float, float]:
            coverage, spelling = fits[number]
            return spelling > MISSPELT, coverage if coverage >= _NEARLY_WHOLE else 0, spelling

        top = max(map(tier, fits))
        best = sorted((number for number in fits if tier(number) == top), key=lambda n: (-fits[n][0], n))
        return Hit(span, tuple(dict.fromkeys(self._names[number][1] for number in best)), *fits[best[0]])


def _is_typo(typed: str, word: str) -> bool:
    if not word.isalpha() or (typed[0] != word[0] and typed[:2] != word[1::-1]):
        return False
    # Among short words, one other letter is more often another word than a slip.
    is_short = max(len(typed), len(word)) <= SHORTEST_TYPO
    return not is_short or set(typed) == set(word)


def _follow(parts: tuple[_Part, ...], readings: Sequence[dict[str, float]]) -> Iterator[tuple[int, float, float]]:
    """Length, coverage and spelling of each run of words that belongs to the name, in order within each part."""
    said: list[list[int]] = [[] for _part in parts]
    spelling, current = 1.0, 0
    for length, reading in enumerate(readings, 1):
        candidates = [
            (-reading[word], index != current, len(part.words), at, index)
            for index, part in enumerate(parts)
            for at, word in enumerate(part.words)
            if word in reading and (not said[index] or at > said[index][-1])
        ]
        if not candidates:
            return
        quality, _moved, _size, at, current = min(candidates)
        said[current].append(at)
        spelling = min(spelling, -quality)
        yield length, min(_coverage(part, taken) for part, taken in zip(parts, said, strict=True) if taken), spelling


def _coverage(part: _Part, said: list[int]) -> float:
    if len(said) == len(part.words):
        return 1.0
    if part.essential and said[: part.essential] == list(range(part.essential)):
        return _NEARLY_WHOLE
    return len(said) / (len(part.words) + 1)
