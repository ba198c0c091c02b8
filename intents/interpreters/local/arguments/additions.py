"""Finds the signs that a sentence adds a record: a verb of adding, and a word for what is added."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import OSA

from intents.index.encoders import Encoder, Vectors
from intents.interpreters.local.annotations import MOST_OF_A_KIND, positions, word
from intents.interpreters.local.arguments.vocabulary import Vocabulary
from intents.interpreters.local.arguments.wording import Wording
from intents.language.cues import Cue
from intents.language.morphology import head_of
from intents.metadata.specs import ResolverSpec
from realms.text.names import INFLECTED, Hit, NameIndex
from realms.text.tokens import Span, words
from realms.text.translations import variants
from security.specs import ActivityType

_MOST_GUESSED = 3
"""How many of the first unknown words may stand for the noun."""


class Source(StrEnum):
    """How some words stand for a kind of record."""

    NOUN = auto()
    HEAD = auto()
    """The main word of a compound noun."""
    PART = auto()
    VERB = auto()
    """The verb that makes such a record: "subscribe" for a subscriber."""
    VALUE = auto()
    """One of its choices: "a draft" for a document."""
    RELATION = auto()
    """What another form calls it: "a buyer" for a person."""
    SYNONYM = auto()


@dataclass(frozen=True)
class Noun:
    span: Span
    form: str
    """The resolver that adds such a record."""
    source: Source
    is_plural: bool = False
    is_misspelt: bool = False
    likeness: float = 0
    """Of a synonym: by how much it passes the profile's threshold."""


def is_form(resolver: ResolverSpec) -> bool:
    return bool(resolver.nouns) and resolver.operation is ActivityType.INSERT


def adding_verbs(wording: Wording) -> list[Span]:
    """One that is also an ignorable word counts only before the first word that matters."""
    return [s for s in wording.annotations.find(Cue.INSERT) if s.start in wording.content or s.start < wording.opening]


class Forms:
    """The words for every add form. Those that the caller may not open compete too, so that none stands in for them."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, catalog = vocabulary, vocabulary.catalog
        forms = list(filter(is_form, catalog.resolvers.values()))
        self.nouns = [(words(text), form.name) for form in forms for text in variants(*form.nouns) if words(text)]
        self.plurals = {(words(text), form.name) for form in forms for text in variants(*form.nouns[1:2])}
        self.plurals -= {(words(text), form.name) for form in forms for text in variants(form.nouns[0])}
        self.index = NameIndex(
            (([joint.join(noun[0])], noun) for noun in self.nouns for joint in (" ", "")), vocabulary.stem
        )
        self.by_root: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for said, name in (noun for noun in self.nouns if len(noun[0]) == 1 and noun not in self.plurals):
            self.by_root[vocabulary.root(said[0])].append((said[0], name))
        of_model = {form.object_name.rpartition(":")[2]: form.name for form in forms}
        self.by_word: dict[tuple[str, ...], list[tuple[str, Source]]] = defaultdict(list)
        for form in forms:
            for parameter in form.parameters:
                realm = catalog.realms.get(parameter.realm)
                for text in variants(*(known.description for known in realm.known_values)) if realm else ():
                    self.by_word[words(text)].append((form.name, Source.VALUE))
                for text in variants(parameter.label) if realm and realm.holds_keys and realm.model in of_model else ():
                    self.by_word[words(text)].append((of_model[realm.model if realm else ""], Source.RELATION))
        self._vectors: Vectors | None = None

    @classmethod
    def of(cls, vocabulary: Vocabulary) -> "Forms":
        return vocabulary.catalog.remember(("forms", vocabulary.language.code), lambda: cls(vocabulary))

    def named(self, wording: Wording) -> list[Noun]:
        """The nouns as said, whole or in part. One that lies within a fuller one is no noun of its own."""
        annotations = wording.annotations
        weak = {at for at in wording.weak if not annotations.has(at, Cue.FILLER) or annotations.has(at, Cue.DETERMINER)}
        hits = self.index.find(annotations.sentence, weak=weak, suspect=annotations.misspelt)[:MOST_OF_A_KIND]
        found = [noun for hit in hits for target in hit.targets if (noun := self._noun(wording, hit, *target))]
        pairs = {
            annotations.folded[a] + annotations.folded[b]: Span(a, b + 1)
            for a, b in pairwise(sorted(annotations.words))
        }
        found += [
            Noun(pairs[said[0]], form, Source.NOUN) for said, form in self.nouns if len(said) == 1 and said[0] in pairs
        ]
        whole = [positions(noun.span) for noun in found if noun.source is Source.NOUN]
        return [noun for noun in dict.fromkeys(found) if not any(positions(noun.span) < other for other in whole)]

    def made_by_verb(self, wording: Wording, named: list[Noun]) -> Iterator[Noun]:
        """The first word that matters, if it shares a noun's root. The noun itself must be followed by an object."""
        annotations, at = wording.annotations, wording.opening
        if at not in annotations.words or wording.is_participle(at) or wording.is_plural(at):
            return
        is_noun = any(at in noun.span.positions for noun in named)
        has_object = annotations.has(at + 1, Cue.DETERMINER, Cue.TO) or any(
            amount.unit and amount.span.start == at + 1 for amount in annotations.amounts
        )
        if not annotations.is_capitalized(at) and (has_object or not is_noun):
            text = annotations.folded[at]
            # A longer word of the same root is another noun.
            forms = (
                form for noun, form in self.by_root.get(self.vocabulary.root(text), ()) if len(text) <= len(noun) + 1
            )
            yield from (Noun(word(at), form, Source.VERB) for form in dict.fromkeys(forms))

    def guessed(self, wording: Wording, among: Span, encoder: Encoder | None) -> Iterator[Noun]:
        """What the first unknown words may stand for."""
        annotations = wording.annotations
        unknown = sorted(annotations.unknown & positions(among))
        plain = [at for at in unknown if annotations.folded[at].isalpha() and not annotations.is_capitalized(at)]
        for at in plain[:_MOST_GUESSED]:
            text, is_plural = annotations.folded[at], wording.is_plural(at)
            spans = [span for span in (Span(at, at + 2), word(at)) if annotations.folded[slice(*span)] in self.by_word]
            for span in spans[:1]:
                meanings = dict.fromkeys(self.by_word[annotations.folded[slice(*span)]])
                yield from (Noun(span, form, source) for form, source in meanings)
            if not spans and encoder and self.nouns and not wording.is_participle(at):
                form, similarity, lead = self._nearest(text, encoder)
                # A clear lead makes up for some similarity.
                if (excess := similarity + lead - self.vocabulary.catalog.profile.synonym_threshold) > 0:
                    yield Noun(word(at), form, Source.SYNONYM, is_plural, likeness=excess)

    def _noun(
        self, wording: Wording, hit: Hit[tuple[tuple[str, ...], str]], noun: tuple[str, ...], form: str
    ) -> Noun | None:
        annotations, last = wording.annotations, hit.span.end - 1
        said = [annotations.folded[at] for at in hit.span.positions]
        nearest = min(noun, key=lambda text: OSA.distance(text, said[-1]))
        is_other_number = abs(len(nearest) - len(said[-1])) < 3 and max(nearest, said[-1], key=len).endswith(
            annotations.language.wording.plurals
        )
        if positions(hit.span) & annotations.literals or (hit.spelling == INFLECTED and not is_other_number):
            return None
        has_head = any(OSA.distance(text, head_of(noun, annotations.language)) <= 2 for text in said)
        source = Source.NOUN if hit.is_whole else Source.HEAD if has_head else Source.PART
        if source is Source.PART and not positions(hit.span) & annotations.unknown:
            return None
        is_plural = (noun, form) in self.plurals if hit.spelling == 1 and has_head else wording.is_plural(last)
        return Noun(hit.span, form, source, is_plural, is_misspelt=hit.spelling < INFLECTED)

    def _nearest(self, text: str, encoder: Encoder) -> tuple[str, float, float]:
        """The form with the most similar noun, the similarity, and its lead over the next form's."""
        language = self.vocabulary.language

        def as_noun(noun: str) -> Vectors:
            # A frame draws a word towards its meaning as a kind of thing.
            vector = encoder.encode_word(noun) + encoder.encode_word(language.wording.frame.format(noun))
            return vector / np.linalg.norm(vector)

        if self._vectors is None:
            self._vectors = np.array([[as_noun(" ".join(n)), as_noun(head_of(n, language))] for n, _form in self.nouns])
        best: dict[str, float] = {}
        similarities = np.vecdot(self._vectors, as_noun(text)).max(axis=1)
        for number in np.argsort(-similarities):
            best.setdefault(self.nouns[number][1], float(similarities[number]))
        first, *others = best.values()
        return next(iter(best)), first, first - others[0] if others else 0
