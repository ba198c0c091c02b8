"""A case as plain data: a sentence, its user's schema, and what must come of it."""

import pickle
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks.training.stored import Effect, Key, Keys, StoredSchema
from intents.query.tree import Query


@dataclass(frozen=True)
class ListPage:
    model: str
    keys: Keys
    order: str = ""
    """A lookup path, after a minus if it descends."""
    ranks: dict[Key, int] = field(default_factory=dict)
    """The place in that order of each row that has a value there. Equal values share one."""


@dataclass(frozen=True)
class RecordPage:
    model: str
    key: Key
    page: str
    """`view`, `change` or `delete`."""


@dataclass(frozen=True)
class AddPage:
    model: str
    initial: dict[str, Any]
    """A related row is its key."""


@dataclass(frozen=True)
class Result:
    rows: dict[tuple[Any, ...], frozenset[int]]
    """Each different row, in the form of `tables.plain`, with the ranks that it has. Without an order all are 0."""


@dataclass(frozen=True)
class Changes:
    model: str
    keys: Keys
    values: dict[str, Any]
    effect: Effect
    besides: frozenset[str] = frozenset()
    """Fields that may change as well."""


@dataclass(frozen=True)
class Deletes:
    model: str
    keys: Keys


@dataclass(frozen=True)
class Ask:
    fits: ListPage | None = None


@dataclass(frozen=True)
class Nothing:
    """The sentence must not be resolved."""


@dataclass(frozen=True)
class Unchanged:
    is_forbidden: bool = False


Expectation = ListPage | RecordPage | AddPage | Result | Changes | Deletes | Ask | Nothing | Unchanged


@dataclass(frozen=True, eq=False)
class Case:
    text: str
    kind: str
    user: str
    language: str
    now: datetime
    schema: StoredSchema = field(repr=False)
    expected: Expectation
    written: dict[str, Any] = field(repr=False)
    """The expectation as the case file has it."""
    on: str = ""
    previous: Query | None = None
    """The query of the list that she is on."""
    record: tuple[str, Key] | None = None
    """The model and the key of the record that she is on."""


def load(path: Path) -> list[Case]:
    """The cases of a snapshot that `snapshots` made here. Django must be set up, with any settings that have Usher."""
    return pickle.loads(path.read_bytes())


def save(cases: list[Case], path: Path) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(cases, pickle.HIGHEST_PROTOCOL))
    partial.replace(path)
