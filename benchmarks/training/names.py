"""Fetches the rows that share words with a sentence from memory, as `realms.lookup.sources` does from a table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from realms.lookup.search import Named
from realms.lookup.sources import Source, Wanted, near, runs
from realms.lookup.tables import MOST_MATCHES
from realms.text.tokens import fold

_WORD = re.compile(r"\w+")


class StoredNames:
    """The names of one source. Its indexes hold positions in `named`, and are built on first use."""

    def __init__(self, named: Sequence[Named], are_labels: bool = False) -> None:
        self.named, self.are_labels = named, are_labels
        self._having: dict[tuple[str, bool], frozenset[int]] = {}

    def fetch(self, wanted: Wanted) -> list[Named]:
        having = {word: self._with_word(word, word in wanted.misspelt) for word in wanted.words}
        keyed = _union(self._by_key, wanted.keys)
        found = keyed.union(_union(self._by_text, wanted.phrases), *having.values())
        if len(found) >= Source.net_size:
            best = [keyed, _union(self._by_text, [*wanted.phrases, *wanted.words])]
            best += [frozenset.intersection(*map(having.__getitem__, run)) for run in runs(wanted.words)]
            return list(dict.fromkeys(self.named[at] for some in best for at in sorted(some)[: MOST_MATCHES + 1]))
        return [self.named[at] for at in sorted(found)]

    def _with_word(self, word: str, is_misspelt: bool) -> frozenset[int]:
        if not is_misspelt and _WORD.fullmatch(word):
            return _union(self._by_word, [word, f"{word}s"])
        if (word, is_misspelt) not in self._having:
            if is_misspelt:
                found = _union(self._by_word, filter(re.compile(f"({near(word)})s?").fullmatch, self._by_word))
            else:
                found = _union(self._by_text, filter(re.compile(rf"\b{re.escape(word)}s?\b").search, self._by_text))
            self._having[word, is_misspelt] = found
        return self._having[word, is_misspelt]

    @cached_property
    def _by_text(self) -> dict[str, list[int]]:
        return _index((fold(text), at) for at, (texts, _match) in enumerate(self.named) for text in texts)

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        return _index((word, at) for text, some in self._by_text.items() for word in _WORD.findall(text) for at in some)

    @cached_property
    def _by_key(self) -> dict[int, list[int]]:
        return _index((match.value, at) for at, (_texts, match) in enumerate(self.named) if type(match.value) is int)


def _index(pairs: Iterable[tuple[object, int]]) -> dict:
    index = defaultdict(list)
    for key, at in pairs:
        index[key].append(at)
    return dict(index)


def _union(index: dict, keys: Iterable[object]) -> frozenset[int]:
    return frozenset(at for key in keys for at in index.get(key, ()))
