"""Finds the names of a schema in a sentence, whole or in part, in any order and any form of their words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Generic, TypeVar

from rapidfuzz.distance import OSA

from intents.interpreters.local.annotations import Annotations
from intents.language.cues import PREPOSITIONS, Cue, single_words
from intents.language.languages import Language, available_languages, get_language
from intents.language.morphology import head_of, lemmatiser, opposite, rooter
from realms.text.tokens import Span, words

T = TypeVar("T", bound=Hashable)

GLUE = PREPOSITIONS | {Cue.DETERMINER, Cue.AND, Cue.BE}
_LONGEST_NAME = 7


class Form(IntEnum):
    """How near a typed word is to a name's own, nearest first."""

    EXACT = 0
    INFLECTED = 1
    DERIVED = 2
    MISSPELT = 3
    CLIPPED = 4


@dataclass(frozen=True, slots=True)
class Found(Generic[T]):
    span: Span
    target: T
    form: Form
    missing: frozenset[str]
    """The name's words that were not said."""
    has_head: bool
    is_denied: bool


@lru_cache(maxsize=20_000)
def telling_words(name: str) -> tuple[str, ...]:
    """A name without its articles, its prepositions, and any aside in brackets."""
    every = words(name.partition("(")[0] or name)
    known = [single_words(get_language(code)) for code in available_languages()]
    return tuple(text for text in every if not any(GLUE & cues.get(text, frozenset()) for cues in known)) or every


class Names(Generic[T]):
    def __init__(self, names: Iterable[tuple[str, T]], language: Language) -> None:
        self.language, self._root, self._lemma = language, rooter(language), lemmatiser(language)
        self._names = list(dict.fromkeys((telling_words(name), target) for name, target in names if words(name)))
        self._names += [(("".join(name),), target) for name, target in self._names if len(name) == 2]
        self._by_word: dict[str, list[int]] = defaultdict(list)
        self._by_root: dict[str, list[str]] = defaultdict(list)
        self._by_start: dict[str, list[str]] = defaultdict(list)
        for number, (name, _target) in enumerate(self._names):
            for text in set(name):
                self._by_word[text].append(number)
        for text in self._by_word:
            self._by_root[self._root(text)].append(text)
            self._by_start[text[:3]].append(text)

    def find(self, notes: Annotations) -> list[Found[T]]:
        """For each span and target, the name that fits best."""
        forms = {at: some for at in notes.sentence.word_positions if (some := self._forms(notes, at))}
        best: dict[tuple[Span, T], Found[T]] = {}
        for start, here in forms.items():
            for number in sorted({number for text in here for number in self._by_word[text]}):
                for found in self._follow(notes, forms, start, number):
                    rival = best.setdefault((found.span, found.target), found)
                    if (bool(found.missing), found.form) < (bool(rival.missing), rival.form):
                        best[found.span, found.target] = found
        for found in self._split(notes):
            best.setdefault((found.span, found.target), found)
        return list(best.values())

    def _split(self, notes: Annotations) -> Iterator[Found[T]]:
        """One word that was typed as two, or said as a verb: "logged in" for a "last login"."""
        for at in notes.sentence.word_positions[:-1]:
            first, second = notes.folded[at : at + 2]
            for joined, form in {self._lemma(first) + second: Form.DERIVED, first + second: Form.INFLECTED}.items():
                for name, target in (self._names[number] for number in self._by_word.get(joined, ())):
                    if len(name) == 1 or (len(name) == 2 and notes.has(at + 1, Cue.PARTICLE)):
                        has_head = head_of(name, self.language) == joined
                        yield Found(Span(at, at + 2), target, form, frozenset(name) - {joined}, has_head, False)

    def _forms(self, notes: Annotations, at: int) -> dict[str, tuple[Form, bool]]:
        """The names' words that a typed word can stand for, or deny."""
        typed = notes.folded[at]
        found = {text: (self._form(typed, text), False) for text in self._by_root.get(self._root(typed), ())}
        if not found and (denied := opposite(typed, self.language)):
            found = {text: (self._form(denied, text), True) for text in self._by_root.get(self._root(denied), ())}
        if found or (at not in notes.unknown and at not in notes.respelt) or not typed.isalpha() or len(typed) < 3:
            return found
        is_misspelt, lemma = at in notes.misspelt and len(typed) > 3, self._lemma(typed).removesuffix("s")
        for text in self._by_word if is_misspelt else self._by_start.get(lemma[:3], ()):
            if is_misspelt and text[0] == typed[0] and _is_slip(typed, text):
                found[text] = Form.MISSPELT, False
            elif is_misspelt and (denied := opposite(typed, self.language)) and _is_slip(denied, text):
                found[text] = Form.MISSPELT, True
            elif (_is_clipped(lemma, text) and (len(lemma) > 3 or at in notes.misspelt)) or _is_clipped(text, lemma):
                found[text] = Form.CLIPPED, False
        return found

    def _form(self, typed: str, text: str) -> Form:
        if typed == text:
            return Form.EXACT
        is_plural = max(typed, text, key=len).endswith(self.language.wording.plurals)
        return Form.INFLECTED if is_plural and self._lemma(typed) == self._lemma(text) else Form.DERIVED

    def _follow(
        self, notes: Annotations, forms: dict[int, dict[str, tuple[Form, bool]]], start: int, number: int
    ) -> Iterator[Found[T]]:
        name, target = self._names[number]
        missing, form, is_denied = set(name), Form.EXACT, False
        for at in range(start, min(start + _LONGEST_NAME, len(notes))):
            if said := min(((forms[at][text], text) for text in missing if text in forms.get(at, ())), default=None):
                missing.remove(said[1])
                form, is_denied = max(form, said[0][0]), is_denied or said[0][1]
                has_head = head_of(name, self.language) not in missing
                yield Found(Span(start, at + 1), target, form, frozenset(missing), has_head, is_denied)
            elif not (notes.has(at, *GLUE - {Cue.AND}) or notes.folded[at] in "-_/"):
                return


def _is_slip(typed: str, text: str) -> bool:
    edits = 2 if len(typed) > 7 else 1
    return min(OSA.distance(form, text, score_cutoff=edits) for form in (typed, typed.removesuffix("s"))) <= edits


def _is_clipped(short: str, long: str) -> bool:
    """The start of a word, or its start and its last letter: "dept"."""
    is_shorter = 3 <= len(short) <= len(long) - 3
    is_contracted = len(short) > 3 and long.startswith(short[:-1]) and long.endswith(short[-1])
    return is_shorter and (long.startswith(short) or is_contracted)
