"""The typed query: which records, under which condition, in what shape, and to what end.

It is a plain value. Checking it, compiling it and saying it in words are other modules' jobs.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum, auto
from typing import Annotated, Literal

from pydantic import Discriminator

from intents.enums import Operator

Path = str
"""Names of fields, joined by `__`. The empty path is the record itself."""
Scalar = bool | int | Decimal | date | datetime | str

MOST_STEPS = 3
"""How many relations a path may cross."""


class Function(StrEnum):
    COUNT = auto()
    """Of rows, with an empty path."""
    DISTINCT = auto()
    """The count of a path's different values."""
    SUM = auto()
    AVERAGE = auto()
    LEAST = auto()
    GREATEST = auto()


class DateUnit(StrEnum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    QUARTER = auto()
    YEAR = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Value:
    """What was said, beside what it means. A row is its primary key. Binding fills a `value` that is None."""

    value: Scalar | None = None
    said: str = ""
    options: tuple[Scalar, ...] = ()
    """The several values that the words were found to fit, for the user to choose from."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Value) and self._meaning() == other._meaning()

    def __hash__(self) -> int:
        return hash(self._meaning())

    def _meaning(self) -> object:
        """The words count only while nothing else says what is meant."""
        return (self.options or self.said, None) if self.value is None else self.value


@dataclass(frozen=True, slots=True)
class Column:
    """A field to show, group or sort by. A relation, and the empty path, stand for a row by its name."""

    path: Path = ""
    unit: DateUnit | None = None
    kind: Literal["column"] = "column"


@dataclass(frozen=True, slots=True)
class Measure:
    """An aggregate over rows. Its paths cross only to-one relations."""

    function: Function = Function.COUNT
    path: Path = ""
    times: Path = ""
    """A second number that multiplies the first in each row, as a quantity does a price."""
    kind: Literal["measure"] = "measure"


@dataclass(frozen=True, slots=True)
class Compare:
    """A field against values. Across a to-many relation, some related row must pass.

    Several values are alternatives, or the two included ends of BETWEEN. A day covers all its hours in the user's time
    zone. NOT_EQUALS is the complement of EQUALS, so it keeps the rows that have no value.
    """

    path: Path
    operator: Operator = Operator.EQUALS
    values: tuple[Value, ...] = ()
    anchor: Literal["start", "end"] | None = None
    """Where the text of a CONTAINS must stand."""
    kind: Literal["compare"] = "compare"


@dataclass(frozen=True, slots=True)
class CompareFields:
    path: Path
    operator: Operator
    other: Path
    kind: Literal["compare_fields"] = "compare_fields"


@dataclass(frozen=True, slots=True)
class CompareQuery:
    """A field against the first column of another query: among its values for EQUALS, or else against its only one."""

    path: Path
    operator: Operator
    query: "Query"
    kind: Literal["compare_query"] = "compare_query"


@dataclass(frozen=True, slots=True)
class Bound:
    """A comparison of a measure with numbers."""

    measure: Measure
    operator: Operator
    values: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Related:
    """Related rows that pass `where` exist, or their measure is within a bound. The count and the sum of none are 0."""

    path: Path
    where: "Tagged | None" = None
    """Its paths, and the bound's, start from the related rows."""
    bound: Bound | None = None
    kind: Literal["related"] = "related"


@dataclass(frozen=True, slots=True)
class Search:
    """Words for the list's search box."""

    text: str
    kind: Literal["search"] = "search"


@dataclass(frozen=True, slots=True)
class PageFilter:
    """A key of a list's own query string that Usher does not understand, and leaves to the list."""

    key: str
    values: tuple[str, ...]
    kind: Literal["page_filter"] = "page_filter"


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple["Tagged", ...]
    kind: Literal["and"] = "and"


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Tagged", ...]
    kind: Literal["or"] = "or"


@dataclass(frozen=True, slots=True)
class Not:
    """Every row that does not pass, those with no value included."""

    part: "Tagged"
    kind: Literal["not"] = "not"


Condition = Compare | CompareFields | CompareQuery | Related | Search | PageFilter | And | Or | Not
Tagged = Annotated[Condition, Discriminator("kind")]
"""A condition that is parsed by its `kind`. Trying every kind at every level takes exponential time."""


@dataclass(frozen=True, slots=True)
class Sort:
    """In a result, rows with no value come last, either way. A list sorts by a column as the admin does."""

    key: Column | Measure
    is_descending: bool = False


class Page(StrEnum):
    LIST = auto()
    VIEW = auto()
    CHANGE = auto()
    HISTORY = auto()
    PASSWORD = auto()


@dataclass(frozen=True, slots=True)
class Open:
    """Open the list, or a page of the one record that the condition leaves."""

    page: Page = Page.LIST
    kind: Literal["open"] = "open"


@dataclass(frozen=True, slots=True)
class Answer:
    kind: Literal["answer"] = "answer"


@dataclass(frozen=True, slots=True)
class Assignment:
    """Setting a field to no values clears it. Only a many-to-many field is added to or removed from."""

    field: str
    values: tuple[Value, ...] = ()
    mode: Literal["set", "add", "remove"] = "set"


@dataclass(frozen=True, slots=True)
class SetFields:
    assignments: tuple[Assignment, ...]
    kind: Literal["set_fields"] = "set_fields"


@dataclass(frozen=True, slots=True)
class RunAction:
    name: str
    kind: Literal["run_action"] = "run_action"


@dataclass(frozen=True, slots=True)
class Delete:
    kind: Literal["delete"] = "delete"


Change = SetFields | RunAction | Delete
Purpose = Open | Answer | Change


@dataclass(frozen=True, slots=True)
class Query:
    """With a measure anywhere, or with groups, the rows are grouped by `groups` and by every Column in `columns`.

    Without either there is a row for each record. Columns cross only to-one relations. One group may cross a to-many
    relation, and a record then counts in each of its groups. A record whose group is a missing related row is left out.
    """

    subject: str
    """The name of an entity in the caller's schema."""
    where: Tagged | None = None
    columns: tuple[Column | Measure, ...] = ()
    """What an answer shows. With none, the record's name and the sort keys."""
    groups: tuple[Column, ...] = ()
    having: tuple[Bound, ...] = ()
    is_distinct: bool = False
    order: tuple[Sort, ...] = ()
    limit: int | None = None
    """An ordered answer keeps the rows that tie with its last. A list takes it as its page size."""
    purpose: Purpose = Open()
    is_single: bool = False
    """The sentence spoke of one record, so the user is asked if the condition leaves several, and told if none."""

    @property
    def has_shape(self) -> bool:
        """Whether it has parts that only an answer can apply."""
        return bool(self.columns or self.groups or self.having or self.is_distinct)


def join(*paths: Path) -> Path:
    return "__".join(filter(None, paths))


def steps(path: Path) -> list[str]:
    return path.split("__") if path else []


def conjuncts(condition: Condition | None) -> tuple[Condition, ...]:
    """The conditions that must all hold."""
    if isinstance(condition, And):
        return tuple(inner for part in condition.parts for inner in conjuncts(part))
    return () if condition is None else (condition,)


def all_of(*conditions: Condition | None) -> Condition | None:
    parts = tuple(dict.fromkeys(part for condition in conditions for part in conjuncts(condition)))
    return And(parts) if len(parts) > 1 else next(iter(parts), None)


def leaves(condition: Condition | None) -> Iterator[Condition]:
    """All that is not AND, OR or NOT. What is inside a Related starts from other rows, and is not entered."""
    match condition:
        case And(parts) | Or(parts):
            for part in parts:
                yield from leaves(part)
        case Not(part):
            yield from leaves(part)
        case None:
            pass
        case _:
            yield condition


def map_leaves(condition: Condition, change: Callable[[Condition], Condition]) -> Condition:
    match condition:
        case And(parts) | Or(parts):
            return replace(condition, parts=tuple(map_leaves(part, change) for part in parts))
        case Not(part):
            return Not(map_leaves(part, change))
    return change(condition)


def values_in(node: object) -> Iterator[Value]:
    """Every value of a query, or of any part of one."""
    if isinstance(node, Value):
        yield node
    elif isinstance(node, tuple):
        for item in node:
            yield from values_in(item)
    elif is_dataclass(node):
        yield from values_in(tuple(getattr(node, part.name) for part in fields(node)))
