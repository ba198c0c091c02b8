"""A change as it is stored with its call: what is to be done, to which rows, and what the user was shown."""

from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum, auto

from django.utils.functional import Promise
from pydantic import BaseModel

from security.errors import Code, UsherError

UNDO_PERIOD = timedelta(days=1)

Stored = str | list[str] | None
"""A field's value as text. A related row is its primary key, and a many-to-many field a sorted list of them."""


class RefusalError(UsherError):
    """Why a change is not proposed, or not made."""

    def __init__(self, message: str | Promise) -> None:
        super().__init__(Code.FORBIDDEN, message)


class ChangeKind(StrEnum):
    EDIT = auto()
    ACTION = auto()
    DELETE = auto()


@dataclass(frozen=True, slots=True)
class PlannedRow:
    key: str
    fingerprint: str
    before: dict[str, Stored] = field(default_factory=dict)
    after: dict[str, Stored] = field(default_factory=dict)
    """Like `before`, it holds only the fields that an edit changes in this row."""


class Difference(BaseModel):
    """Of a many-to-many field, `before` names what is removed and `after` what is added."""

    label: str
    before: str
    after: str


class Sample(BaseModel):
    name: str
    differences: list[Difference] = []


class NextPage(BaseModel):
    """Where an action goes on in the browser."""

    url: str
    form: list[tuple[str, str]] | None = None
    """What to post there. With None it is a link."""


class Plan(BaseModel):
    """Its texts were written for one user, in her language, when the change was proposed."""

    kind: ChangeKind
    entity: str
    model: str
    action: str = ""
    cascade: str = ""
    """A digest of all that a deletion takes."""
    undoes: str = ""
    """The id of the call whose edit this one takes back."""

    row_count: int = 0
    url: str | None = None
    samples: list[Sample] = []
    notes: list[str] = []

    is_reversible: bool = False
    undone_by: str = ""
    next_page: NextPage | None = None
