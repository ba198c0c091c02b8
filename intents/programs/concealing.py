"""Keeps protected descriptions out of links and stored queries, by naming the rows that have them."""

from dataclasses import replace
from datetime import tzinfo
from typing import Any

from django.utils.translation import gettext as _

from intents.enums import Operator
from intents.introspection.schema import LiveSchema
from intents.programs.list_paths import sources_in
from intents.programs.list_query import NotExpressibleError
from intents.query.compiling import matching
from intents.query.errors import InvalidQueryError
from intents.query.schema import Source
from intents.query.serialization import dump
from intents.query.tree import Compare, Condition, Not, Query, Value, all_of, conjuncts
from realms.columns import has_secret_key
from realms.lookup.timeouts import LookupTimeoutError, TimeLimit

MOST_KEYS = 100


def concealed(schema: LiveSchema, entity: str, condition: Condition, time_zone: tzinfo) -> Condition:
    """A condition for the same rows that spells out no protected value."""
    if not any(_spells_out(schema, source, leaf) for source, leaf in sources_in(schema, entity, condition)):
        return condition
    is_exclusion = isinstance(condition, Not) or getattr(condition, "operator", None) is Operator.NOT_EQUALS
    rows = matching(schema, entity, Not(condition) if is_exclusion else condition, time_zone)
    with TimeLimit.of(schema.caller).reading(rows.db):
        keys = list(rows.order_by("pk").values_list("pk", flat=True)[: MOST_KEYS + 1])
    if not 0 < len(keys) <= MOST_KEYS or has_secret_key(rows.model) or _is_key_protected(schema, entity):
        raise NotExpressibleError(_("This list cannot be filtered by that value."))
    values = tuple(Value(key if isinstance(key, int) else str(key)) for key in keys)
    return Compare("", Operator.NOT_EQUALS if is_exclusion else Operator.EQUALS, values)


def storable(schema: LiveSchema, query: Query, time_zone: tzinfo) -> dict[str, Any] | None:
    """The query as JSON, unless that would have to spell out a protected value."""
    try:
        parts = [concealed(schema, query.subject, part, time_zone) for part in conjuncts(query.where)]
    except (NotExpressibleError, InvalidQueryError, LookupTimeoutError):
        return None
    return dump(replace(query, where=all_of(*parts)))


def _spells_out(schema: LiveSchema, source: Source, leaf: Condition) -> bool:
    """The text of a CONTAINS is her own."""
    is_value = isinstance(leaf, Compare) and bool(leaf.values) and leaf.operator is not Operator.CONTAINS
    return is_value and _is_protected_text(schema, source)


def _is_key_protected(schema: LiveSchema, entity: str) -> bool:
    return _is_protected_text(schema, Source(entity, schema.model(entity)._meta.pk.name))


def _is_protected_text(schema: LiveSchema, source: Source) -> bool:
    realm = schema.realm(source)
    return bool(realm and realm.is_protected and realm.value_field)
