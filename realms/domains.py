"""A realm of known values: an enumerated domain, a list's sortable columns, or its page sizes."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from realms.mappers import Match
from realms.specs import KnownValueSpec, RealmSpec
from realms.text.names import NameIndex
from realms.text.tokens import Sentence, words
from realms.text.translations import localize, variants

Stemmer = Callable[[str], str]


class Domain:
    def __init__(self, realm: RealmSpec, values: Iterable[KnownValueSpec] | None = None) -> None:
        self.realm = realm
        self.values = realm.known_values if values is None else tuple(values)
        self._indexes: dict[Stemmer | None, NameIndex[int]] = {}

    def __reduce__(self) -> tuple[type["Domain"], tuple[RealmSpec, tuple[KnownValueSpec, ...]]]:
        """Its indexes are left out of a pickle."""
        return Domain, (self.realm, self.values)

    @cached_property
    def _by_value(self) -> dict[str, KnownValueSpec]:
        return {str(known.value): known for known in self.values}

    def offering(self, live: Iterable[tuple[object, object]]) -> "Domain":
        """The domain of the values and labels that a page offers now, in the realm's words where it has any."""
        values = tuple(
            self._by_value.get(str(value)) or KnownValueSpec(value=str(value), description=str(label))
            for value, label in live
        )
        return self if values == self.values else Domain(self.realm, values)

    def index(self, stem: Stemmer | None = None) -> NameIndex[int]:
        """Every description and synonym, standing for its value's position."""
        if stem not in self._indexes:
            names = (
                ([name], position)
                for position, known in enumerate(self.values)
                for text in variants(known.description, *known.synonyms)
                for name in _spellings(text)
            )
            self._indexes[stem] = NameIndex(names, stem)
        return self._indexes[stem]

    def match(self, position: int) -> Match:
        return Match(self.values[position].value, localize(self.values[position].description))

    def map_description(self, description: str) -> tuple[Match, ...]:
        """The value that is written exactly so, or else those that all of these words name."""
        if known := self._by_value.get(description):
            return (Match(known.value, localize(known.description)),)
        sentence = Sentence(description)
        positions = sentence.word_positions
        for hit in self.index().find(sentence, suspect=positions):
            if hit.span == (positions[0], positions[-1] + 1):
                return tuple(map(self.match, hit.targets))
        return ()


def _spellings(text: str) -> list[str]:
    """Two words are often typed as one, and the number of "1. High" not at all."""
    if numbered := re.fullmatch(r"\d+ ?[-.):] (\D.*)", text):
        return [text, *_spellings(numbered[1])]
    return [text, "".join(words(text))] if len(words(text)) == 2 else [text]
