"""Drops what a query found but only a loaded row can show to be hidden."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from realms.lookup.sources import Wanted
from realms.lookup.tables import MOST_MATCHES, Table
from realms.text.tokens import fold, words

Keyed = tuple[Any, tuple[str, ...]]
"""A key, and the columns that name it."""


def shown_rows(table: Table, found: Sequence[Keyed], wanted: Wanted | None) -> Iterator[Keyed]:
    """The rows that she may use, with only those of their texts that she is shown.

    A hook may be slow, so it is asked no further about rows that match alike once enough of them have passed.
    """
    rows = {row.pk: row for row in table.rows.queryset.filter(pk__in=[key for key, _texts in found])}
    allows, passed = table.rows.allows, Counter[object]()
    for key, texts in found:
        kind = _likeness(key, texts, wanted)
        if (row := rows.get(key)) is None or passed[kind] > MOST_MATCHES or (allows and not allows(row)):
            continue
        name = fold(table.name_of(row)) if table.doubtful else ""
        pairs = zip(table.columns, texts, strict=True)
        shown = tuple("" if column in table.doubtful and fold(text) not in name else text for column, text in pairs)
        passed[_likeness(key, shown, wanted)] += 1
        yield key, shown


def _likeness(key: object, texts: tuple[str, ...], wanted: Wanted | None) -> object:
    """Which of the words each column has, and whether it has others too."""
    if wanted is None or key in wanted.keys:
        return key
    sought = {*wanted.words, *(word for phrase in wanted.phrases for word in words(phrase))}
    return tuple(frozenset(word if word in sought else "" for word in words(text)) for text in texts)
