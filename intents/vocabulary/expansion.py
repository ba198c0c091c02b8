"""Lends taught conditions and measures to an interpreter as fields, and takes them out of its queries again.

Nothing after the interpreter knows of them: checking, links and chips all see what the words stand for.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.metadata.specs import TermSpec
from intents.query.errors import InvalidQueryError
from intents.query.schema import Field, Kind, fields_along
from intents.query.shapes import Item, is_aggregate
from intents.query.tree import (
    Answer,
    Column,
    Compare,
    CompareFields,
    CompareQuery,
    Condition,
    Function,
    Measure,
    Not,
    Path,
    Query,
    Related,
    all_of,
    join,
    map_leaves,
)
from intents.vocabulary.meanings import Meaning, meaning_of, query_of


class MisusedTermError(Exception):
    """No query says that: a condition is shown as a column, say."""


class TaughtSchema:
    """Her schema, with a field for each of these terms that she may use."""

    def __init__(self, schema: LiveSchema, terms: Iterable[TermSpec], today: date) -> None:
        self._schema = schema
        self._added: dict[str, dict[str, Field]] = {}
        self._meanings: dict[tuple[str, str], Meaning] = {}
        self.terms: list[TermSpec] = []
        for term in terms:
            for entity in (name for name, one in schema.entities.items() if one.model == term.target):
                with suppress(InvalidQueryError):
                    meaning = meaning_of(query_of(term, schema, entity, today))
                    field = _field(term.words, is_measure=meaning.measure is not None)
                    self._added.setdefault(entity, dict(schema.fields(entity)))[field.name] = field
                    self._meanings[entity, field.name] = meaning
                    self.terms.append(term)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._schema, name)

    def fields(self, entity: str) -> Mapping[str, Field]:
        return self._added.get(entity) or self._schema.fields(entity)

    def expand(self, query: Query) -> Query:
        """The same query with no term in it, or MisusedTermError."""
        entity, conditions = query.subject, set[Condition | None]()
        is_per_row = not is_aggregate(query) and not any(self._at(entity, item.path) for item in query.columns)

        def item(given: Item) -> Any:
            expanded, where = self._item(entity, given, is_per_row=is_per_row)
            if isinstance(expanded, Measure) or where:
                conditions.add(where)
            return expanded

        expanded = replace(
            query,
            columns=tuple(map(item, query.columns)),
            having=tuple(replace(bound, measure=item(bound.measure)) for bound in query.having),
            order=tuple(replace(sort, key=item(sort.key)) for sort in query.order),
        )
        # One query has one condition, so its measures must all be over the same rows.
        if len(conditions) > 1 or any(self._at(entity, group.path) for group in query.groups):
            raise MisusedTermError
        if is_aggregate(expanded) and not is_aggregate(query):
            named = tuple(one for one in expanded.columns if isinstance(one, Column) and one.path)
            expanded = replace(expanded, groups=named, purpose=Answer())
        return replace(expanded, where=all_of(self._condition(entity, query.where), *conditions))

    def _at(self, entity: str, path: Path) -> tuple[Path, Meaning] | None:
        """The path to the rows of the term at which a path ends, and what that term means."""
        before, _seam, name = path.rpartition("__")
        meaning = self._meanings.get((self._target(entity, before), name))
        return (before, meaning) if meaning else None

    def _target(self, entity: str, path: Path) -> str:
        along = fields_along(self._schema, entity, path)
        return along[-1].target if along else entity

    def _item(self, entity: str, item: Item, *, is_per_row: bool = False) -> tuple[Item, Condition | None]:
        if not (found := self._at(entity, item.path)):
            return item, None
        before, meaning = found
        if not (measure := meaning.measure) or (before and not measure.path):
            raise MisusedTermError
        path, where = join(before, measure.path), _through(before, meaning.where)
        if is_per_row and _is_a_column(measure):
            return Column(path), where
        # A bare measure is read as its sum, which here is the measure as it was defined.
        function = item.function if isinstance(item, Measure) else Function.SUM
        if function is not Function.SUM and function is not measure.function and measure.function is not Function.SUM:
            raise MisusedTermError
        function = measure.function if function is Function.SUM else function
        return Measure(function, path, measure.times and join(before, measure.times)), where

    def _condition(self, entity: str, condition: Condition | None) -> Condition | None:
        return condition and map_leaves(condition, lambda leaf: self._leaf(entity, leaf))

    def _leaf(self, entity: str, leaf: Condition) -> Condition:
        match leaf:
            case Compare(path) if found := self._at(entity, path):
                return _through(found[0], _compared(leaf, found[1])) or leaf
            case CompareFields(path, _, other) if self._at(entity, path) or self._at(entity, other):
                raise MisusedTermError
            case CompareQuery(path, operator, query):
                if self._at(entity, path):
                    raise MisusedTermError
                return CompareQuery(path, operator, self.expand(query))
            case Related(path, where, bound):
                target = self._target(entity, path)
                measure, own = self._item(target, bound.measure) if bound else (None, None)
                bound = replace(bound, measure=measure) if bound and isinstance(measure, Measure) else None
                return Related(path, all_of(self._condition(target, where), own), bound)
        return leaf


@lru_cache(maxsize=4096)
def _field(words: str, *, is_measure: bool) -> Field:
    """The same term gives the same object, whose names are then indexed once."""
    name = f"${words.replace('_', ' ')}"
    return Field(name, Kind.NUMBER if is_measure else Kind.BOOLEAN, words, (words,), is_listed=True, is_filter=True)


def _compared(compare: Compare, meaning: Meaning) -> Condition | None:
    if measure := meaning.measure:
        if not _is_a_column(measure):
            raise MisusedTermError
        return all_of(replace(compare, path=measure.path), meaning.where)
    if not (meaning.where and compare.operator in (Operator.EQUALS, Operator.NOT_EQUALS) and len(compare.values) == 1):
        raise MisusedTermError
    is_asserted = bool(compare.values[0].value) == (compare.operator is Operator.EQUALS)
    return meaning.where if is_asserted else Not(meaning.where)


def _is_a_column(measure: Measure) -> bool:
    return measure.function is Function.SUM and not measure.times


def _through(path: Path, condition: Condition | None) -> Condition | None:
    return Related(path, condition) if path and condition else condition
