"""Translates between a query's paths and those that a change list filters and sorts by."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from intents.introspection.lists import ListShape, SortColumn
from intents.introspection.schema import LiveSchema
from intents.query.schema import Field, Source, fields_along
from intents.query.tree import Compare, CompareQuery, Condition, Path, Query, Related, Search, join, leaves, steps
from intents.query.words import Words


def shape_of(schema: LiveSchema, entity: str) -> ListShape:
    caller, model_admin = schema.caller, schema.admin(entity)
    return caller.remember(("shape", model_admin), lambda: ListShape(model_admin, caller.request))


def steps_along(schema: LiveSchema, entity: str, path: Path) -> list[tuple[str, Field]]:
    """Each field of a path that she may use, with the entity that it belongs to."""
    fields = fields_along(schema, entity, path) or []
    return list(zip([entity, *(field.target for field in fields)], fields, strict=False))


def sources_in(schema: LiveSchema, entity: str, condition: Condition | None) -> Iterator[tuple[Source, Condition]]:
    """Each comparison and search at any depth, with what its values belong to."""
    for leaf in leaves(condition):
        along = steps_along(schema, entity, getattr(leaf, "path", ""))
        match leaf:
            case Compare() | Search():
                yield Source(along[-1][0], along[-1][1].name) if along else Source(entity), leaf
            case Related(_path, where) if along:
                yield from sources_in(schema, along[-1][1].target, where)
            case CompareQuery(query=query):
                yield from sources_in(schema, query.subject, query.where)


def to_lookup(schema: LiveSchema, entity: str, path: Path) -> str:
    return join(*(field.lookup or field.name for _owner, field in steps_along(schema, entity, path)))


def from_lookup(schema: LiveSchema, entity: str, lookup: str) -> Path | None:
    """None if the field is not hers to use. A key that she is not shown stands for its row."""
    if own := next((name for name, field in schema.fields(entity).items() if field.lookup == lookup), None):
        return own
    relation, _seam, last = lookup.rpartition("__")
    field = shape_of(schema, entity).field(relation) if relation else None
    if field is not None and field.is_relation and last in ("pk", field.target_field.name):
        return from_lookup(schema, entity, relation)
    if steps(lookup) and fields_along(schema, entity, lookup):
        return lookup
    return "" if lookup in ("pk", schema.model(entity)._meta.pk.name) else None


def sort_key(shape: ListShape, column: SortColumn, *, is_descending: bool) -> str:
    """A column's part of `o`."""
    sign = "-" if is_descending != column.is_reversed else ""
    return f"{sign}{shape.first_column + column.position}"


def order_in_words(words: Words, query: Query) -> str:
    keys = ((words.column(query.subject, sort.key), sort.is_descending) for sort in query.order)
    return ", ".join(_("%(column)s, descending") % {"column": key} if is_down else key for key, is_down in keys)
