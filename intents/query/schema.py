"""What a query can speak of: kinds of record and their fields, as one caller sees them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from intents.query.tree import Path, steps
from realms.domains import Domain
from realms.mappers import Match
from realms.text.names import Hit
from realms.text.tokens import Sentence, Span
from realms.text.translations import Text

SAMPLE = 200


class Kind(StrEnum):
    TEXT = auto()
    CHOICE = auto()
    NUMBER = auto()
    BOOLEAN = auto()
    DATE = auto()
    DATETIME = auto()
    RELATION = auto()
    FILTER = auto()
    """A list's own filter: it has choices to filter by, and no value to show."""
    OTHER = auto()
    """It can be shown, and tested for emptiness."""


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    """Its step in a path. It may be an annotation's name, or a custom filter's."""
    kind: Kind
    label: Text
    names: tuple[str, ...]
    """All that it is called, in every language, best first."""
    unit: str = ""
    choices: Domain | None = None
    is_integer: bool = False
    is_key: bool = False
    is_unique: bool = False
    is_name: bool = False
    """It is one of the columns that name a record."""
    is_prose: bool = False
    may_be_empty: bool = False
    is_listed: bool = False
    """The list has a column for it."""
    is_filter: bool = False
    """The list's sidebar or date hierarchy offers it."""
    is_main_date: bool = False
    is_readable: bool = True
    """False for one that she may only sort by, or only filter by the sidebar's choices."""
    target: str = ""
    """The entity that a relation leads to. If her schema lacks it, only the related rows' names are hers to see."""
    is_many: bool = False
    is_reverse: bool = False
    back: str = ""
    """The name of the same relation on its target."""
    lookup: str = ""
    """The ORM's path, where the list shows or filters by a field of related rows that she cannot otherwise reach."""

    @property
    def shows_days(self) -> bool:
        """Whether she can sort by it and group by its periods. A list's date filter tells each row's day."""
        return self.kind in (Kind.DATE, Kind.DATETIME) and (self.is_readable or self.is_filter)


@dataclass(frozen=True, eq=False)
class Entity:
    name: str
    """Its list resolver's name. An inline with no list of its own is `<the parent's name>/<the relation>`."""
    model: str
    """As `app_label.model`, in lower case."""
    nouns: tuple[Text, ...]
    """The singular, the plural, then any other names."""
    resolver: str
    """The list that shows its rows, or their parents."""
    parent: str = ""
    """On an inline, the relation that leads to its parent."""
    is_searchable: bool = False


class Source(NamedTuple):
    """Where words are looked up: an entity's rows, a text column's values, or the rows of a relation."""

    entity: str
    field: str = ""


class Schema(Protocol):
    """It holds nothing that is hidden from the caller."""

    @property
    def entities(self) -> Mapping[str, Entity]: ...

    def fields(self, entity: str) -> Mapping[str, Field]:
        """In the model's order, and then reverse relations, annotations and filters. Worked out on first use."""

    def writable(self, entity: str) -> Collection[str]:
        """The fields that her change form lets her edit."""

    def actions(self, entity: str) -> Mapping[str, tuple[str, ...]]:
        """Her actions on the list, other than deletion, each with its description in every language."""

    def find(
        self,
        sources: Sequence[Source],
        sentence: Sentence,
        *,
        weak: Collection[int] = (),
        known: Collection[int] = (),
        aliases: Sequence[tuple[Span, Sequence[str]]] = (),
    ) -> Mapping[Source, Sequence[Hit[Match]]]:
        """The spans that name her rows or values, as `realms.lookup.search.find_rows` finds them."""

    def containing(self, entity: str, text: str) -> Collection[str]:
        """The text fields in which some row of hers has this text."""

    def has_rows(self, entity: str) -> bool: ...

    def has_future(self, entity: str, field: str, now: datetime) -> bool:
        """Whether some row of hers has a date there that is still to come."""

    def ranges(self, entity: str) -> Mapping[str, tuple[float, float]]:
        """The least and the greatest value of each numeric field, in the first `SAMPLE` of her rows."""

    def own_key(self, source: Source) -> object | None:
        """The key of her own row, among users or their profiles."""


def fields_along(schema: Schema, entity: str, path: Path) -> list[Field] | None:
    """The field of each step, or None if any is not hers to use."""
    found = []
    for step in steps(path):
        if entity not in schema.entities or not (field := schema.fields(entity).get(step)):
            return None
        found.append(field)
        entity = field.target
    return found
