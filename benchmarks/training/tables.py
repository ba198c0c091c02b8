"""Decides whether an answer's table holds the expected rows, as leniently as the hosts' scorer does."""

import re
from collections.abc import Callable, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache, partial
from itertools import product
from typing import Any

from benchmarks.training.cases import Result
from benchmarks.training.evaluation import Table, answer
from benchmarks.training.shapes import Part
from benchmarks.training.stored import StoredSchema
from intents.query.tree import Column, Function, Measure, Query

MOST_ROWS = 100
SPARE_COLUMNS = 2
_NUMERAL = re.compile(r"-?(?!0\d)\d+(\.\d+)?")
_STAMP = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d[\d.]*(Z|\+00:00)?)?")


@lru_cache(maxsize=200_000)
def plain(value: Any) -> float | str:
    """One spelling for each value, so that 2 is "2.0", a midnight is its day, and text has no case."""
    if isinstance(value, int | float | Decimal):
        return float(value)
    if isinstance(value, datetime):
        return f"{value.date()}" + ("" if value.time().replace(microsecond=0) == time() else f" {value:%H:%M:%S}")
    if value is None or isinstance(value, date):
        return str(value or "")
    text = str(value).strip()
    if _STAMP.fullmatch(text):
        return f"{text[:10]} {text[11:19]}".removesuffix("00:00:00").strip()
    return float(text) if _NUMERAL.fullmatch(text) else text.casefold()


def expectation(rows: Sequence[Sequence[Any]], ranks: Sequence[int] | None) -> Result:
    found: dict[tuple[Any, ...], frozenset[int]] = {}
    for row, rank in zip(rows, ranks or [0] * len(rows), strict=True):
        key = tuple(map(plain, row))
        found[key] = found.get(key, frozenset()) | {rank}
    return Result(found)


def may_hold(schema: StoredSchema, entity: str, columns: Sequence[Part], expected: Result) -> bool:
    """A quick test that most wrong columns fail: the first and last expected rows must be made of their values."""
    if not expected.rows:
        return True
    first, last = next(iter(expected.rows)), next(reversed(expected.rows))
    if not 0 <= len(columns) - len(first) <= SPARE_COLUMNS:
        return False
    held = [schema.remember(("held", entity, part), partial(_held, schema, entity, part)) for part in columns]
    return all(any(has(one) and has(other) for has in held) for one, other in zip(first, last, strict=True))


def _held(schema: StoredSchema, entity: str, part: Part) -> Callable[[Any], bool]:
    """Whether a column can have a value, in any rows."""
    if isinstance(part, Measure) and part.function not in (Function.LEAST, Function.GREATEST):
        return lambda value: value == "" or isinstance(value, float)
    whole = answer(schema, Query(entity, groups=(part if isinstance(part, Column) else Column(part.path),)))
    values = {"", *(plain(one) for cell in whole.cells(0) for one in cell)}
    has_numbers = any(isinstance(value, float) for value in values)
    return lambda value: value in values or (has_numbers and isinstance(value, float) and not value.is_integer())


def holds(table: Table, expected: Result) -> bool:
    """Columns may come in any order, with two to spare, and a repeated row counts once."""
    if not table.rows or not expected.rows:
        return not table.rows and not expected.rows
    readings = [list(zip(*table.cells(index), strict=True)) for index in range(len(table.columns))]
    options = []
    for wanted in map(set, zip(*expected.rows, strict=True)):
        fitting = ((index, _read_as(wanted, *reading)) for index, reading in enumerate(readings))
        options.append([(index, values) for index, values in fitting if values])
        if not options[-1]:
            return False
    return any(
        _in_order(list(zip(*(values for _index, values in choice), strict=True)), expected)
        for choice in product(*options)
        if len({index for index, _values in choice}) == len(choice)
    )


def _read_as(wanted: set[Any], values: Sequence[Any], texts: Sequence[Any]) -> list[list[Any]] | None:
    """For each cell the wanted values that it stands for, read from the values or else from the texts."""
    for reading in (values, texts):
        found = []
        for cell in reading:
            if not (same := _same_as(plain(cell), wanted)):
                break
            found.append(same)
        else:
            return found
    return None


def _same_as(got: float | str, wanted: set[Any]) -> list[Any]:
    """A number that is not whole need agree to two decimals only."""
    if isinstance(got, str):
        return [got] if got in wanted else []
    return [
        one
        for one in wanted
        if one == got or (isinstance(one, float) and one % 1 and abs(one - got) <= max(0.00501, abs(one) * 1e-6))
    ]


def _in_order(rows: Sequence[Sequence[list[Any]]], expected: Result) -> bool:
    missing, reached = set(expected.rows), 0
    for row in rows:
        same = [one for one in product(*row) if one in expected.rows]
        ahead = [rank for one in same for rank in expected.rows[one] if rank >= reached]
        if not ahead:
            return False
        missing.difference_update(same)
        reached = min(ahead)
    return not missing
