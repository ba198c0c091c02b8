"""A link ties a span of the sentence to something in the schema. Every plausible one is kept."""

from dataclasses import dataclass
from typing import NamedTuple

from intents.query.schema import Field
from intents.query.tree import Value
from realms.text.tokens import Span


class Via(NamedTuple):
    """A relation by whose name its target was called."""

    entity: str
    field: Field


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """To an entity, to one of its fields, or with `values` to its rows or to what the field holds."""

    span: Span
    entity: str
    field: Field | None
    evidence: str
    """Why the words may mean this, as a feature."""
    is_sure: bool = True
    """It rests on spelling, and not on a guess at the meaning."""
    is_whole: bool = True
    is_denied: bool = False
    via: Via | None = None
    values: tuple[Value, ...] = ()
    is_faint: bool = False
    """A guess that is more often wrong than right, unless something else bears it out."""

    @property
    def name(self) -> str:
        return self.field.name if self.field else ""

    @property
    def is_plain(self) -> bool:
        """Its words are spelled as the schema has them, but for their number."""
        return self.evidence.startswith(("EXACT", "INFLECTED"))

    @property
    def sort(self) -> str:
        return "value" if self.values else "field" if self.field else "noun"
