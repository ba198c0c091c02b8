"""What a taught condition or measure means for one caller, on one day."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

from django.utils.translation import gettext as _

from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.metadata.specs import TermSpec
from intents.pipeline.context import Context
from intents.programs.list_paths import steps_along
from intents.query.checking import check
from intents.query.errors import InvalidQueryError
from intents.query.paths import Route
from intents.query.schema import Kind, Source
from intents.query.serialization import load
from intents.query.tree import Compare, CompareQuery, Condition, Measure, Query, Related, Value, map_leaves
from intents.query.words import Words
from intents.vocabulary.relative import ME, day_on
from security.caller import Caller

Change = Callable[[Source, Value], Value]


@dataclass(frozen=True)
class Meaning:
    where: Condition | None
    measure: Measure | None


def query_of(term: TermSpec, schema: LiveSchema, entity: str, today: date) -> Query:
    """Raises InvalidQueryError unless she may read all that it uses."""

    def fixed(source: Source, value: Value) -> Value:
        if value.value != ME:
            return Value(day_on(value.value, today) or value.value, term.words)
        if (key := schema.own_key(source)) is None:
            raise InvalidQueryError(_("It speaks of the user’s own record, and this user has none."))
        return Value(key if isinstance(key, int) else str(key), term.words)

    def visible(source: Source, value: Value) -> Value:
        route = Route(schema, *source)
        if route.kind is Kind.RELATION and not route.rows_with([value.value]):
            raise InvalidQueryError(_("It names a record that is gone, or that this user may not see."))
        return value

    query = replace(load(term.query), subject=entity)
    return map_values(schema, check(schema, map_values(schema, query, fixed)), visible)


def meaning_of(query: Query) -> Meaning:
    return Meaning(query.where, next((item for item in query.columns if isinstance(item, Measure)), None))


def map_values(schema: LiveSchema, query: Query, change: Change) -> Query:
    """The query with each compared value changed, in the order in which they stand."""

    def within(entity: str, condition: Condition | None) -> Condition | None:
        return condition and map_leaves(condition, lambda leaf: changed(entity, leaf))

    def changed(entity: str, leaf: Condition) -> Condition:
        along = steps_along(schema, entity, getattr(leaf, "path", ""))
        match leaf:
            case Compare(values=values):
                source = Source(along[-1][0], along[-1][1].name) if along else Source(entity)
                return replace(leaf, values=tuple(change(source, value) for value in values))
            case Related(where=where) if along:
                return replace(leaf, where=within(along[-1][1].target, where))
            case CompareQuery(query=inner):
                return replace(leaf, query=map_values(schema, inner, change))
        return leaf

    return replace(query, where=within(query.subject, query.where))


def in_words(caller: Caller, term: TermSpec) -> str:
    """What a condition or a measure means for her today. Empty for another term, or one that she cannot use."""
    schema = LiveSchema.of(caller, current_catalog().for_tenant(caller.tenant))
    for entity in schema.entities.values() if term.is_defined else ():
        if entity.model == term.target:
            with suppress(InvalidQueryError):
                return Words(schema).query(query_of(term, schema, entity.name, Context().local_now.date()))
    return ""
