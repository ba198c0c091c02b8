"""Guesses, with the embedding model, what an unknown word is another word for."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np

from intents.enums import DataType
from intents.index.encoders import Encoder, Vectors
from intents.interpreters.rules.candidates import Candidate, Label
from intents.interpreters.rules.finders.names import is_counted
from intents.interpreters.rules.marks import Marks, positions_of, word
from intents.interpreters.rules.subjects import Subject
from intents.interpreters.rules.vocabulary import Noun, Vocabulary
from intents.language.cues import Cue
from intents.language.morphology import head_of, singular
from intents.pipeline.slots import Slot
from realms.text.names import Hit
from realms.text.tokens import fold, words
from realms.text.translations import variants

T = TypeVar("T")

GUESS = 0.88
_MOST_WORDS = 3
_MOST_VALUES = 15
_CLOSE = 0.11
"""A meaning this near to the best is as likely."""
_STRICTER = 0.1
"""A wrong column or value is harder to notice than a wrong page, and opposites lie close together."""


class Synonyms:
    def __init__(self, marks: Marks, vocabulary: Vocabulary, encoder: Encoder) -> None:
        self.marks, self.vocabulary, self.encoder = marks, vocabulary, encoder
        self.threshold = vocabulary.catalog.profile.synonym_threshold

    def subjects(self, among: int) -> Iterator[list[Subject]]:
        """For each word, the nouns that it may stand for, likeliest first. Nouns that she may not reach compete too."""
        nouns, marks = self.vocabulary.nouns, self.marks
        for at, text in self._words(among):
            if text.endswith(marks.language.wording.participles) and (done := self.vocabulary.families_of_verb(text)):
                yield [
                    Subject(word(at), family, GUESS, is_plural=True, is_guess=True, is_faint=True) for family in done
                ]
                continue
            if (
                self.vocabulary.counts_values(text)
                or self._is_narrower(text)
                or not nouns
                or (text.endswith(marks.language.wording.participles) and len(text) > 7)
            ):
                continue
            is_plural = text.endswith(marks.language.wording.plurals) or None
            found = {noun.family: 1.0 for noun in nouns if _abbreviates(text, noun, marks)}
            found = found or dict.fromkeys(self.vocabulary.families_in_role(text), 1.0)
            if not found:
                compared = self._as_noun(text), self._noun_vectors(), [noun.family for noun in nouns] * 2
                found = self._nearest(*compared, 0)
                if not found and is_plural and (faint := self._nearest(*compared, -_STRICTER)):
                    yield [Subject(word(at), next(iter(faint)), GUESS, is_plural, is_guess=True, is_faint=True)]
                    continue
            best = max(found.values(), default=0)
            is_verb = at == 0 and not is_plural and bool(marks.find(Cue.TO))  # "Give X to Y"
            yield [
                Subject(word(at), name, GUESS - (best - fit) / 4, is_plural, is_verb, is_guess=True)
                for name, fit in found.items()
            ]

    def extend(self, candidate: Candidate, among: int) -> bool:
        """Give the candidate the labels and known values that these words may stand for. False if there are none."""
        names, is_extended = list(self._names(candidate)), False
        for at, text in self._words(among) if names else ():
            vectors = np.array([self.encoder.encode_word(name.lower()) for name, _meaning in names])
            found = self._nearest(
                self.encoder.encode_word(text), vectors, [meaning for _name, meaning in names], _STRICTER
            )
            found = found or dict.fromkeys(_coded(candidate, text), 1.0)
            # "Desc" for "description".
            found = found or {meaning: 1.0 for name, meaning in names if meaning[1] is None and _clips(text, name)}
            for name, position in found if len(found) == 1 else ():
                for slot in (slot for slot in candidate.slots if slot.parameter.name == name):
                    is_extended |= self._give(candidate, slot, position, at)
        return is_extended

    def _names(self, candidate: Candidate) -> Iterator[tuple[str, tuple[str, int | None]]]:
        """Each name with its parameter and, for a known value, its position."""
        for slot in (slot for slot in candidate.slots if not slot.is_search and not slot.is_record):
            yield from ((name, (slot.parameter.name, None)) for name in self.vocabulary.names(slot.parameter)[:3])
            if slot.domain and not is_counted(slot) and len(slot.domain.values) <= _MOST_VALUES:
                for position, known in enumerate(slot.domain.values):
                    yield from ((name, (slot.parameter.name, position)) for name in variants(known.description)[:1])

    def _give(self, candidate: Candidate, slot: Slot, position: int | None, at: int) -> bool:
        if slot.domain and position is not None:
            match = slot.domain.match(position)
            if self._contrast(self.marks.sentence.folded[at], match.description):
                return False
            candidate.rows.setdefault(slot.name, []).append(Hit(word(at), (match,), 1, GUESS))
        elif slot.parameter.data_type is DataType.BOOLEAN and candidate.operation:
            return False  # The label alone would set it, and the word may as well be its opposite.
        else:
            candidate.guessed_labels.setdefault(slot.name, []).append(Label(word(at), GUESS, is_whole=False))
        return True

    def _is_narrower(self, text: str) -> bool:
        """A noun with a prefix means only some of its records: "subtasks"."""
        return any(
            len(text) > len(noun.words[-1]) + 2 and text.endswith(noun.words[-1]) for noun in self.vocabulary.nouns
        )

    def _contrast(self, text: str, description: str) -> bool:
        wording = self.marks.language.wording
        return any(
            {text, other} == set(pair) for other in words(description) for pair in wording.contrasts + wording.opposites
        )

    def _words(self, among: int) -> list[tuple[int, str]]:
        folded = self.marks.sentence.folded
        plain = (at for at in positions_of(among) if folded[at].isalpha() and not self.marks.is_capitalized(at))
        return [(at, folded[at]) for at in plain if len(folded[at]) > 2][:_MOST_WORDS]

    def _nearest(self, vector: Vectors, vectors: Vectors, meanings: Sequence[T], stricter: float) -> dict[T, float]:
        """The meanings near the best, if that is similar enough. A clear lead makes up for some similarity."""
        best = _best(vector, vectors, meanings)
        first, second, *_rest = [*best.values(), 0.4]
        if first + min(first - second, 0.2) / 2 < self.threshold + stricter:
            return {}
        # Where two meanings are close the model is unsure, and the right one may lie further back.
        reach = 2 * _CLOSE if first - second < _CLOSE else _CLOSE
        return {meaning: similarity for meaning, similarity in best.items() if first - similarity < reach}

    def _noun_vectors(self) -> Vectors:
        """Each noun, and then each noun's head."""

        def embed() -> Vectors:
            nouns, language = self.vocabulary.nouns, self.marks.language
            texts = [*(" ".join(noun.words) for noun in nouns), *(head_of(noun.words, language) for noun in nouns)]
            return np.array(list(map(self._as_noun, texts)))

        return self.vocabulary.catalog.remember(("nouns", self.marks.language.code), embed)

    def _as_noun(self, text: str) -> Vectors:
        """A frame draws a word towards its meaning as a kind of thing."""
        vector = self.encoder.encode_word(text) + self.encoder.encode_word(
            self.marks.language.wording.frame.format(text)
        )
        return vector / np.linalg.norm(vector)


def _best(vector: Vectors, vectors: Vectors, meanings: Sequence[T]) -> dict[T, float]:
    """Each meaning's greatest similarity, greatest first."""
    similarities = np.vecdot(vectors, vector)
    best: dict[T, float] = {}
    for number in np.argsort(-similarities):
        best.setdefault(meanings[number], float(similarities[number]))
    return best


def _coded(candidate: Candidate, text: str) -> Iterator[tuple[str, int | None]]:
    """The known values that are stored as this word, which people pick up from links and exports."""
    for slot in candidate.slots:
        if slot.domain and not (slot.domain.realm.is_protected or slot.holds_keys):
            codes = (fold(str(known.value)) for known in slot.domain.values)
            yield from ((slot.parameter.name, position) for position, code in enumerate(codes) if code == text)


def _clips(text: str, name: str) -> bool:
    return any(len(whole) >= len(text) + 4 and whole.startswith(text) for whole in words(name))


def _abbreviates(text: str, noun: Noun, marks: Marks) -> bool:
    """The start of a noun's head, or its start and some later letters: "depts"."""
    head = head_of(noun.words, marks.language)
    short = singular(text, marks.language)
    letters = iter(head)
    is_clipped = (
        3 <= len(short) <= len(head) - 4 and head.startswith(short[:3]) and all(letter in letters for letter in short)
    )
    return is_clipped and (head.startswith(short) or head.endswith(short[-1]))
