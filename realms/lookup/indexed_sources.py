"""Writes the SQL that finds one table's candidates through its word indexes, at a cost that hardly grows with it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from django.db import connections

from realms.lookup.indexes import WordIndex
from realms.lookup.sources import Source, Sql, Wanted, runs, swaps
from realms.lookup.tables import Table
from realms.text.names import SHORTEST_TYPO
from realms.text_functions import LONGEST_TERM
from security.permissions.rows import is_whole_table

SAMPLE = 500
"""A column's distinct values are read from this many of the rows that match."""
_WIDE_NET = 800
"""Each select works out anew which rows are hers, so one that brings many beats several that bring few."""
_LONGEST_TYPO = 24
_WORD = re.compile(r"[^\W_]+")

Spellings = Mapping[WordIndex, Collection[str]]


def find_spellings(database: str, indexes: Iterable[WordIndex], misspelt: Collection[str]) -> Spellings:
    """The slips of these words that stand in each column, in anyone's rows. They only narrow what is asked of hers."""
    slips = " ".join({slip for word in misspelt for slip in _slips(word)})
    ordered, found = list(indexes), defaultdict(set)
    probes = [
        f"SELECT {number}, slip FROM slips WHERE EXISTS "  # noqa: S608
        f"(SELECT FROM {table} AS host WHERE usher_terms(host.{column}::text) @> ARRAY[slips.slip] OFFSET 0)"
        for number, (table, column) in enumerate(index.quoted(database) for index in ordered)
    ]
    if slips and probes:
        with connections[database].cursor() as cursor:
            cursor.execute(
                f"WITH slips (slip) AS (SELECT string_to_table(%s, ' ')) {' UNION ALL '.join(probes)}", [slips]
            )
            for number, slip in cursor.fetchall():
                found[ordered[number]].add(slip)
    return found


@lru_cache(maxsize=32)
def _slips(word: str) -> frozenset[str]:
    """The words that are one slip away, in the alphabet of the word's own block of Unicode."""
    if len(word) > _LONGEST_TYPO:
        return frozenset()
    block = ord(word[0]) // 128 * 128
    letters = {*word, *(char for char in map(chr, range(block, block + 128)) if char.isalpha() and not char.isupper())}
    slips = {word[:at] + letter + word[at:] for at in range(1, len(word) + 1) for letter in letters}
    if len(word) > SHORTEST_TYPO:
        slips |= {word[:at] + letter + word[at + 1 :] for at in range(1, len(word)) for letter in ["", *letters]}
    return frozenset([*slips, *swaps(word)])


class IndexedSource(Source):
    def __init__(
        self, table: Table, rows: Sql, wanted: Wanted, indexes: Sequence[WordIndex], spellings: Spellings
    ) -> None:
        super().__init__(table, rows, wanted)
        self.indexes, self.spellings = dict(zip(self.columns, indexes, strict=True)), spellings
        if not (is_whole_table(table.rows.queryset) or table.rows.allows):
            self.net_size = _WIDE_NET

    def net(self) -> list[Sql]:
        """A value is repeated for each row that has it, so that a net which it fills is seen to be full."""
        words, phrases = self.wanted.words, self.wanted.phrases
        conditions = [Sql.join("OR", [self._has(words, some), self._equals(phrases, some)]) for some in self._groups]
        return [self._read(condition, self.net_size, self.net_size) for condition in [*conditions, self._keyed()]]

    def best(self) -> list[Sql]:
        conditions = [self._keyed()]
        for columns in self._groups:
            conditions += [self._equals(self.wanted.phrases, columns)]
            conditions += [self._equals([word], columns) for word in self.wanted.words]
            for first, *others in runs(self.wanted.words):
                parts = [self._has([first], columns), *(self._has([word]) for word in others)]
                conditions.append(Sql.join("AND", parts))
        size = self.best_size if self.table.realm.holds_keys else SAMPLE
        return [self._read(condition, size, self.best_size) for condition in conditions]

    @cached_property
    def _groups(self) -> list[list[str]]:
        """The columns by table, since no index serves an OR across a join."""
        groups = defaultdict(list)
        for path, (column, index) in zip(self.table.columns, self.indexes.items(), strict=True):
            groups[path.rpartition("__")[0], index.table].append(column)
        return list(groups.values())

    @cached_property
    def _everyones(self) -> Sql:
        """The bare table. Like the spellings, it only narrows what is asked of her rows."""
        queryset = self.table.rows.queryset
        return Sql.of(queryset.model._base_manager.using(queryset.db), *self.table.columns)

    def _read(self, condition: Sql, size: int, limit: int) -> Sql:
        """Up to `limit` of the first `size` rows that match."""
        if not condition.text:
            return Sql()
        queryset = self.table.rows.queryset
        if not is_whole_table(queryset):
            # Working out which rows are hers may cost far more than learning that nobody's match.
            anyones = _first(1, self._everyones, condition)
            condition = Sql.join("AND", [Sql(f"EXISTS (SELECT FROM {anyones.text})", anyones.params), condition])
        elif queryset.query.group_by or queryset.query.distinct:
            # Every match would be grouped before the limit applied.
            keys = _first(size, self._everyones, condition)
            condition = Sql(f"k = ANY(ARRAY(SELECT k FROM {keys.text}))", keys.params)  # noqa: S608
        found = _first(size, self.rows, condition)
        return Sql(f"SELECT {self._head(distinct=size > limit)} FROM {found.text} LIMIT {limit}", found.params)  # noqa: S608

    def _has(self, words: Sequence[str], columns: Sequence[str] = ()) -> Sql:
        pieces = [[piece[:LONGEST_TERM] for piece in _WORD.findall(word)] for word in words]
        simple = [form for some in pieces if len(some) == 1 for form in (some[0], f"{some[0]}s")]
        slips = {slip for word in words if word in self.wanted.misspelt for slip in _slips(word)}
        conditions = []
        for column in columns or self.columns:
            near = slips.intersection(self.spellings.get(self.indexes[column], ()))
            conditions += [_terms(column, "&&", [*simple, *sorted(near)])]
            conditions += [_terms(column, "@>", some) for some in pieces if len(some) > 1]
        return Sql.join("OR", conditions)

    def _equals(self, phrases: Collection[str], columns: Sequence[str] = ()) -> Sql:
        terms = [f"={phrase[:LONGEST_TERM]}" for phrase in phrases]
        return Sql.join("OR", (_terms(column, "&&", terms) for column in columns))


def _terms(column: str, operator: str, terms: list[str]) -> Sql:
    return Sql(f"usher_terms({column}::text) {operator} %s::text[]", [terms]) if terms else Sql()


def _first(size: int, rows: Sql, condition: Sql) -> Sql:
    """Planned as if every match were wanted, or the limit would lure the planner into a scan; yet read only so far."""
    matches = f"WITH matches AS MATERIALIZED (SELECT * FROM {rows.text} WHERE {condition.text})"  # noqa: S608
    return Sql(f"({matches} SELECT * FROM matches LIMIT {size}) AS first", [*rows.params, *condition.params])  # noqa: S608
