"""One user's schema with all of her rows, in memory."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from numbers import Number
from typing import Any, TypeVar

from benchmarks.training.names import StoredNames
from intents.query.schema import SAMPLE, Entity, Field, Kind, Source
from realms.lookup.search import MOST_WORDS, search
from realms.lookup.sources import Wanted
from realms.mappers import Match
from realms.text.names import Hit
from realms.text.tokens import Sentence, Span, fold, words

T = TypeVar("T")
Key = Any
Keys = frozenset[Key]
Effect = frozenset[tuple[Key, str, Any]]
"""The values that a change alters: a row's key, a field and its new value."""

_MOST_REMEMBERED = 20_000


@dataclass(eq=False)
class Records:
    """Her rows of one entity."""

    fields: dict[str, Field]
    names: dict[Key, str]
    """What each row is called, in the list's own order."""
    key_field: str = ""
    """The primary key, if she may read it."""
    values: dict[str, dict[Key, Any]] = field(default_factory=dict)
    """By field. A to-one relation holds a primary key or None, and a to-many relation a tuple of them."""
    related_names: dict[str, dict[Key, str]] = field(default_factory=dict)
    """By relation, what its rows are called."""
    related_values: dict[str, dict[Key, Any]] = field(default_factory=dict)
    """By to-one relation, the value that a result shows for each of its rows."""
    filters: dict[tuple[str, str], Keys] = field(default_factory=dict)
    """The rows that each choice of a custom filter leaves."""
    searched: dict[Key, list[tuple[str, str]]] = field(default_factory=dict)
    """The texts that the search box reads, in lower case, each after the prefix that it has in `search_fields`."""
    writable: frozenset[str] = frozenset()
    actions: dict[str, tuple[str, ...]] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)
    """What each action does when all the rows are selected."""
    changeable: Keys = frozenset()
    deletable: Keys = frozenset()


@dataclass(eq=False)
class StoredSchema:
    entities: dict[str, Entity]
    records: dict[str, Records]
    names: dict[Source, StoredNames]
    own_keys: dict[Source, object]
    _memory: dict[Hashable, Any] = field(default_factory=dict, repr=False)

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        try:
            return self._memory[key]
        except KeyError:
            if len(self._memory) > _MOST_REMEMBERED:
                self.forget()
            found = self._memory[key] = compute()
            return found

    def forget(self) -> None:
        self._memory.clear()

    def fields(self, entity: str) -> Mapping[str, Field]:
        return self.records[entity].fields

    def writable(self, entity: str) -> Collection[str]:
        return self.records[entity].writable

    def actions(self, entity: str) -> Mapping[str, tuple[str, ...]]:
        return self.records[entity].actions

    def find(
        self,
        sources: Sequence[Source],
        sentence: Sentence,
        *,
        weak: Collection[int] = (),
        known: Collection[int] = (),
        aliases: Sequence[tuple[Span, Sequence[str]]] = (),
    ) -> Mapping[Source, Sequence[Hit[Match]]]:
        def compute() -> dict[Source, list[Hit[Match]]]:
            every = list(dict.fromkeys(filter(None, map(self.names.get, sources))))
            searched, said = [names for names in every if not names.are_labels], (sentence, weak, known, aliases)
            found = search(lambda wanted: {names: names.fetch(wanted) for names in searched}, *said)
            if labelled := {names: list(names.named) for names in every if names.are_labels}:
                found |= search(lambda _wanted: labelled, *said, by_key=False)
            return {source: found.get(self.names.get(source), []) for source in sources}

        spellings = tuple((span, tuple(names)) for span, names in aliases)
        return self.remember((tuple(sources), sentence.text, frozenset(weak), frozenset(known), spellings), compute)

    def containing(self, entity: str, text: str) -> Collection[str]:
        records, wanted = self.records[entity], Wanted(words(text)[:MOST_WORDS])

        def texts() -> dict[str, StoredNames]:
            readable = (name for name, one in records.fields.items() if one.kind is Kind.TEXT and one.is_readable)
            held = {name: dict.fromkeys(map(str, filter(None, records.values[name].values()))) for name in readable}
            return {name: StoredNames([((one,), Match(one, one)) for one in some]) for name, some in held.items()}

        return [
            name
            for name, names in self.remember(("texts", entity), texts).items()
            if any(fold(text) in fold(match.value) for _texts, match in names.fetch(wanted))
        ]

    def has_rows(self, entity: str) -> bool:
        return bool(self.records[entity].names)

    def has_future(self, entity: str, field: str, now: datetime) -> bool:
        days = filter(None, self.records[entity].values.get(field, {}).values())
        return any(day.toordinal() > now.toordinal() for day in days if isinstance(day, date))

    def ranges(self, entity: str) -> Mapping[str, tuple[float, float]]:
        def compute() -> dict[str, tuple[float, float]]:
            records = self.records[entity]
            keys = sorted(records.names)[:SAMPLE]
            names = (name for name, one in records.fields.items() if one.kind is Kind.NUMBER and one.is_readable)
            columns = {name: [records.values.get(name, {}).get(key) for key in keys] for name in names}
            numbers = {name: [one for one in some if isinstance(one, Number)] for name, some in columns.items()}
            return {name: (float(min(some)), float(max(some))) for name, some in numbers.items() if some}

        return self.remember(("ranges", entity), compute)

    def own_key(self, source: Source) -> object | None:
        return self.own_keys.get(source)
