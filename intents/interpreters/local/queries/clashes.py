"""What speaks against a whole query: conditions that no row can meet at once, or that repeat themselves."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from intents.enums import Operator
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.linking import spanned
from intents.language.cues import Cue
from intents.query.schema import fields_along
from intents.query.tree import Column, Compare, Condition, Query, Related, conjuncts


def is_impossible(linked: Linked, query: Query) -> bool:
    """Whether one cell must hold two values, "both" was read as either, or a comparison has only one side."""

    def is_many(path: str) -> bool:
        return any(field.is_many for field in fields_along(linked.schema, query.subject, path) or ())

    compared = [part for part in conjuncts(query.where) if isinstance(part, Compare)]
    if linked.notes.find(Cue.BOTH) and any(len(part.values) > 1 and is_many(part.path) for part in compared):
        return True
    if linked.notes.find(Cue.BOTH) and any(
        _is_either(part) for part in conjuncts(query.where) if isinstance(part, Related)
    ):
        return True
    names = spanned(link for link in linked.values if link.is_whole)
    if not query.groups and any(cue.start not in names for cue in linked.notes.find(Cue.VERSUS)):
        return True
    pairs = combinations(compared, 2)
    return any(one.path == other.path and _are_apart(one, other) and not is_many(one.path) for one, other in pairs)


def _is_either(part: Condition) -> bool:
    if isinstance(part, Related):
        return not part.bound and any(map(_is_either, conjuncts(part.where)))
    return isinstance(part, Compare) and part.operator is Operator.EQUALS and len(part.values) > 1


def _are_apart(one: Compare, other: Compare) -> bool:
    values: list[list[Any]] = [[value.value for value in part.values] for part in (one, other)]
    if one.operator is not other.operator or len({type(value) for some in values for value in some}) != 1:
        return False
    if one.operator is Operator.BETWEEN and all(len(some) == 2 and None not in some for some in values):
        return bool(max(low for low, _high in values) > min(high for _low, high in values))
    return one.operator is Operator.EQUALS and set(values[0]).isdisjoint(values[1])


def clashes(query: Query) -> Iterator[str]:
    compared = [part for part in conjuncts(query.where) if isinstance(part, Compare)]
    equal = Counter(part.path for part in compared if part.operator in (Operator.EQUALS, Operator.BETWEEN))
    yield from ("one field has two values" for count in equal.values() if count > 1)
    lows, highs = _bounds(compared, "greater"), _bounds(compared, "less")
    if any(highs[path] < lows[path] for path in lows.keys() & highs.keys()):
        yield "the bounds leave nothing"
    if "" in equal and len(conjuncts(query.where)) > 1:
        yield "a record and further conditions"
    shown = {column.path for column in query.columns if isinstance(column, Column)}
    yield from ("what is shown was given" for path in equal if path and path in shown)


def _bounds(compared: list[Compare], side: str) -> dict[str, int]:
    sided = (part for part in compared if part.operator.startswith(side))
    return {part.path: one.value for part in sided for one in part.values if isinstance(one.value, int)}
