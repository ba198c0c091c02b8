"""Writes the SQL that finds one table's candidates by reading all of the caller's rows.

Her queryset is compiled, and the conditions go around it.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import IntegerField, QuerySet

from realms.lookup.tables import MOST_MATCHES, Table
from realms.text.names import SHORTEST_TYPO
from security.permissions.rows import MOST_ASKED

PLAIN = 'COLLATE "default"'
"""A nondeterministic collation refuses patterns, and two different ones refuse a union."""


class Sql(NamedTuple):
    text: str = ""
    params: Sequence[Any] = ()

    def __bool__(self) -> bool:
        return bool(self.text)

    @classmethod
    def of(cls, queryset: QuerySet[Any], *columns: str) -> "Sql":
        """The key and these columns of a queryset's rows, as `k`, `c0`, `c1` and so on."""
        # A subclass, such as django-modeltranslation's, may select other columns, or in another order.
        plain: QuerySet[Any] = QuerySet(queryset.model, queryset.query, queryset.db)
        text, params = plain.order_by().values_list("pk", *columns).query.get_compiler(queryset.db).as_sql()
        return cls(f"({text}) AS source (k{''.join(f', c{number}' for number in range(len(columns)))})", params)

    def narrowed(self, positions: Sequence[int]) -> "Sql":
        """The key and some of the columns of what `of` gave, numbered anew."""
        columns = "".join(f", c{old} AS c{new}" for new, old in enumerate(positions))
        return Sql(f"(SELECT k{columns} FROM {self.text}) AS source", self.params)  # noqa: S608

    @classmethod
    def join(cls, operator: str, parts: Iterable["Sql"]) -> "Sql":
        present = [part for part in parts if part.text]
        text = f" {operator} ".join(part.text for part in present)
        return cls(text and f"({text})", [param for part in present for param in part.params])


@dataclass(frozen=True)
class Wanted:
    words: Sequence[str]
    """Folded words in the order typed, any of which makes a row a candidate."""
    phrases: Collection[str] = ()
    """Folded phrases that count only as a whole column."""
    keys: Collection[int] = ()
    misspelt: Collection[str] = ()

    def matches(self, columns: Sequence[str]) -> Sql:
        return Sql.join("OR", [self.has(self.words, columns), _any_of(columns, "= ANY(%s)", list(self.phrases))])

    def may_match(self, columns: Sequence[str]) -> Sql:
        """LIKE is several times quicker than a regular expression, and leaves few rows for that to check."""
        return _any_of(columns, "LIKE ANY(string_to_array(%s, chr(10)))", self._patterns)

    def has(self, words: Sequence[str], columns: Sequence[str]) -> Sql:
        pattern = "|".join(near(word) if word in self.misspelt else re.escape(word) for word in words)
        return _any_of(columns, "~ %s", pattern and rf"\m({pattern})s?\M")

    def has_key(self, table: Table) -> Sql:
        key = table.model._meta.pk
        is_numbered = table.realm.holds_keys and isinstance(getattr(key, "target_field", key), IntegerField)
        return Sql("k = ANY(%s::bigint[])", [list(self.keys)]) if self.keys and is_numbered else Sql()

    @cached_property
    def _patterns(self) -> str:
        """One to a line. They are sent for each column, and the driver is slow to write a list."""
        pieces = (piece for word in self.words for piece in (ends(word) if word in self.misspelt else [word]))
        return "\n".join([*(f"%{_literal(piece)}%" for piece in pieces), *map(_literal, self.phrases)])


class Source:
    net_size = 120
    """A table with more candidates than this is asked again, for the best ones."""

    def __init__(self, table: Table, rows: Sql, wanted: Wanted) -> None:
        self.table, self.rows, self.wanted = table, rows, wanted
        self.columns = [f"c{number}" for number in range(len(table.columns))]
        # Rows that turn out to be hidden must not crowd out those that are not.
        self.best_size = MOST_ASKED if table.is_checked_by_row else MOST_MATCHES + 1

    def net(self) -> list[Sql]:
        """Every row that has one of the words."""
        condition = Sql.join("AND", [self.wanted.may_match(self.columns), self.wanted.matches(self.columns)])
        return [self._select(Sql.join("OR", [condition, self._keyed()]), self.net_size)]

    def best(self) -> list[Sql]:
        """Rows that have a key, a whole name, or neighbouring words, and then a few for each word."""
        conditions = [self._keyed(), self._equals([*self.wanted.phrases, *self.wanted.words])]
        conditions += [Sql.join("AND", (self._has([word]) for word in run)) for run in runs(self.wanted.words)]
        return [self._select(condition, self.best_size) for condition in conditions]

    def _head(self, *, distinct: bool) -> str:
        if self.table.realm.holds_keys:
            return f"concat(k) {PLAIN}, {as_texts(self.columns)}"
        return f"{'DISTINCT ' if distinct else ''}concat(c0) {PLAIN}, {as_texts(self.columns)}"

    def _select(self, condition: Sql, limit: int) -> Sql:
        text = f"SELECT {self._head(distinct=True)} FROM {self.rows.text} WHERE {condition.text} LIMIT {limit}"  # noqa: S608
        return Sql(text, [*self.rows.params, *condition.params]) if condition.text else Sql()

    def _has(self, words: Sequence[str]) -> Sql:
        return self.wanted.has(words, self.columns)

    def _equals(self, phrases: Collection[str]) -> Sql:
        return _any_of(self.columns, "= ANY(%s)", list(phrases))

    def _keyed(self) -> Sql:
        return self.wanted.has_key(self.table)


def as_texts(columns: Sequence[str]) -> str:
    """Unlike a cast, `concat` writes a value as Django reads it: an address has no "/32"."""
    return f"ARRAY[{', '.join(f'concat({column}) {PLAIN}' for column in columns)}]::text[]"


def _any_of(columns: Sequence[str], test: str, value: object) -> Sql:
    return Sql.join("OR", (Sql(f"usher_fold({column}::text {PLAIN}) {test}", [value]) for column in columns if value))


def runs(words: Sequence[str]) -> list[Sequence[str]]:
    """Up to four neighbouring words, longest first."""
    long = (words[at : at + size] for size in (4, 3) for at in range(len(words) - size + 1))
    return [*long, *pairwise(words), *([word] for word in words)]


def _literal(text: str) -> str:
    return re.sub(r"([\\%_])", r"\\\1", text)


def swaps(word: str) -> list[str]:
    return [word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)]


def near(word: str) -> str:
    """A pattern for the words that are one slip away. `NameIndex` then decides which are typos."""
    if len(word) <= SHORTEST_TYPO:
        others = [*swaps(word), *(f"{word[:at]}.{word[at:]}" for at in range(1, len(word) + 1))]
    elif len(word) <= 8:
        others = [*swaps(word), *(f"{word[:at]}.?.?{word[at + 1 :]}" for at in range(1, len(word)))]
    else:
        others = [f"{word[:3]}[^ ]*{word[-3:]}", f"{word[:5]}[^ ]*", f"[^ ]*{word[-5:]}"]
    return "|".join([word, *others])


def ends(word: str) -> list[str]:
    """A start and an end of a word, one of which stands in all that is `near` it."""
    middle = min(len(word) // 2, 3)
    return [word[:middle], word[middle + 1 :][-5:]]
