"""Features that speak against a whole query: conditions that no row can meet at once, or that repeat themselves."""

from collections import Counter
from collections.abc import Iterator

from intents.enums import Operator
from intents.query.tree import Column, Compare, Query, conjuncts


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
