"""Declared conditions and measures, as fields of the entities in which a caller may read all that they use."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from django.core.exceptions import FieldDoesNotExist, ImproperlyConfigured
from django.db.models import Exists, F, IntegerField, Model, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL
from django.db.models.sql import Query

from intents.introspection.texts import say
from intents.query.schema import Field, Kind
from intents.query.tree import join, steps
from intents.vocabulary.declarations import Computed, declarations
from realms.text.tokens import words
from realms.text.translations import variants
from security.errors import contained
from security.permissions.rows import is_whole_table

if TYPE_CHECKING:
    from intents.introspection.schema import LiveSchema


class ComputedField(NamedTuple):
    field: Field
    rows: QuerySet[Any]
    """The model's rows, with an annotation of the field's name."""


def computed_fields(schema: "LiveSchema", entity: str) -> Iterator[ComputedField]:
    model = schema.model(entity)
    if not (declared := declarations.get(model)):
        return
    for kind, group in ((Kind.BOOLEAN, declared.conditions), (Kind.NUMBER, declared.measures)):
        for label, computed in group.items():
            with contained(f"the term {label} of {entity}"):
                given = computed.expression
                expression = given(schema.caller.request) if callable(given) else given
                paths = paths_in(model, expression) if computed.uses is None else computed.uses
                if all(_reads(schema, entity, path, in_all_rows=computed.uses is None) for path in paths):
                    yield _computed_field(schema, model, kind, label, computed, expression)


def annotated(model: type[Model], kind: Kind, name: str, expression: Any) -> QuerySet[Any]:
    rows: QuerySet[Any] = QuerySet(model).order_by()
    # As a subquery, a condition is never NULL, and its joins repeat no row.
    return rows.annotate(
        **{name: Exists(rows.filter(expression, pk=OuterRef("pk"))) if kind is Kind.BOOLEAN else expression}
    )


def paths_in(model: type[Model], node: Any) -> Iterator[str]:
    """The fields that an expression reads, without their lookups."""
    if isinstance(node, Subquery | RawSQL | QuerySet | Query):
        raise ImproperlyConfigured("a subquery or raw SQL hides what it reads; name that in Computed(uses=[...])")
    if isinstance(node, F):
        yield _without_lookups(model, node.name)  # type: ignore[attr-defined]
    elif isinstance(node, Q):
        for child in node.children:
            if isinstance(child, tuple):
                yield _without_lookups(model, child[0])
            yield from paths_in(model, child)
    elif isinstance(node, list | tuple):
        for item in node:
            yield from paths_in(model, item)
    elif hasattr(node, "get_source_expressions"):
        yield from paths_in(model, node.get_source_expressions())


def _without_lookups(model: Any, lookup: str) -> str:
    names: list[str] = []
    for step in steps(lookup):
        try:
            field = model._meta.get_field(step) if model else None
        except FieldDoesNotExist:
            break
        # Whoever sees a relation's row may tell it from others.
        if field is None or (names and getattr(field, "primary_key", False)):
            break
        names.append(field.name)
        model = field.related_model
    return join(*names)


def _reads(schema: "LiveSchema", entity: str, path: str, *, in_all_rows: bool) -> bool:
    """The expression runs as it was written, so it would read related rows that are hidden from her too."""
    names = steps(path)
    for number, name in enumerate(names, 1):
        field = schema.model_fields(entity).get(name) if entity in schema.entities else None
        if not (field and field.is_readable and schema.readable_rows(entity, name) is None):
            return False
        entity = field.target
        is_entered = number < len(names) or field.is_many or field.is_reverse
        if in_all_rows and is_entered and entity in schema.entities and not _sees_all(schema, entity, field):
            return False
    return True


def _sees_all(schema: "LiveSchema", entity: str, relation: Field) -> bool:
    is_own_inline = relation.is_reverse and schema.entities[entity].parent == relation.back
    return is_whole_table(schema.rows(entity)) or (is_own_inline and schema.is_complete(entity))


def _computed_field(
    schema: "LiveSchema", model: type[Model], kind: Kind, label: Any, computed: Computed, expression: Any
) -> ComputedField:
    texts = schema.catalog.remember(("texts", id(computed)), lambda: [say(t) for t in (label, *computed.synonyms)])
    name = "_".join(["term", *words(variants(texts[0])[0])])
    rows = annotated(model, kind, name, expression)
    is_integer = isinstance(rows.query.annotations[name].output_field, IntegerField)
    field = Field(name, kind, texts[0], variants(*texts), is_integer=is_integer, may_be_empty=kind is Kind.NUMBER)
    return ComputedField(schema.catalog.remember(("computed", model, name), lambda: field), rows)
