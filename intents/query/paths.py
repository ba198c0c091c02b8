"""Follows a path through the caller's schema, as the ORM must follow it: only into rows and fields that are hers."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.contrib.admin.utils import lookup_spawns_duplicates as spawns_duplicates
from django.db import models
from django.db.models import Case, Exists, ExpressionWrapper, F, Func, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import NullIf
from django.utils.translation import gettext as _

from intents.introspection.schema import LiveSchema
from intents.query.errors import InvalidQueryError
from intents.query.schema import Field, Kind, Source, fields_along
from intents.query.tree import MOST_STEPS, Path, Scalar, join
from intents.query.values import scalar
from realms.columns import field_at
from realms.specs import Feedback
from security.permissions.rows import is_whole_table, unsliced


@dataclass(frozen=True)
class Step:
    entity: str
    """Where it starts."""
    field: Field
    path: Path
    """From the start of the route to the end of this step."""
    start: str
    """The ORM's path to where it starts."""
    is_many: bool

    @property
    def lookup(self) -> str:
        return self.field.lookup or self.field.name

    @property
    def end(self) -> str:
        return join(self.start, self.lookup)


class Route:
    """A path from an entity. Its expressions are for a queryset of that entity's model."""

    def __init__(self, schema: LiveSchema, entity: str, path: Path) -> None:
        is_short = path.count("__") <= MOST_STEPS
        fields = fields_along(schema, entity, path) if is_short and entity in schema.entities else None
        if fields is None or sum(field.kind is Kind.RELATION for field in fields) > MOST_STEPS:
            raise no_such_field(path)
        self.schema, self.entity, self.path = schema, entity, path
        self.steps: list[Step] = []
        walked = lookup = ""
        for field in fields:
            is_many = field.is_many or bool(
                field.lookup and spawns_duplicates(schema.model(entity)._meta, field.lookup)
            )
            self.steps.append(step := Step(entity, field, join(walked, field.name), lookup, is_many))
            entity, walked, lookup = field.target, step.path, step.end
        self.target = entity
        """The entity of the rows that it ends at, if it ends at rows and she has a list of them."""
        self.lookup = lookup
        self.field = fields[-1] if fields else None
        self.kind = fields[-1].kind if fields else Kind.RELATION
        self.source = Source(self.steps[-1].entity, fields[-1].name) if fields else Source(entity)
        self.is_many = any(step.is_many for step in self.steps)

    def split(self, count: int) -> tuple["Route", "Route"]:
        """The first so many steps, and the rest."""
        names = [step.field.name for step in self.steps]
        first = Route(self.schema, self.entity, join(*names[:count]))
        return first, Route(self.schema, first.target, join(*names[count:]))

    def start_of(self, count: int) -> "Route":
        return Route(self.schema, self.entity, join(*(step.field.name for step in self.steps[:count])))

    @property
    def row(self) -> "Route":
        """The route to the last row on the way."""
        return self if self.kind is Kind.RELATION else self.start_of(-1)

    @cached_property
    def model_field(self) -> Any:
        """The field or relation of its last step. An annotation and a filter have none."""
        return field_at(self.schema.model(self.source.entity), self.steps[-1].lookup) if self.steps else None

    @property
    def model(self) -> type[models.Model]:
        """The model of the last row on the way."""
        is_related = self.steps and self.kind is Kind.RELATION
        return self.model_field.related_model if is_related else self.schema.model(self.source.entity)

    @cached_property
    def column(self) -> Any:
        """The model field that holds its values: for a row, the primary key."""
        if self.kind is Kind.FILTER:
            return None
        column: Any = self.model._meta.pk if self.kind is Kind.RELATION else self.model_field
        if column is None:
            return self.schema.annotated_rows(self.source).query.annotations[self.steps[-1].lookup].output_field
        while column.is_relation:
            column = column.target_field
        return column.output_field if column.generated else column

    @property
    def holds_text(self) -> bool:
        is_textual = isinstance(self.column, models.CharField | models.TextField | models.FileField)
        return is_textual and self.kind is not Kind.RELATION

    @property
    def is_protected(self) -> bool:
        """Whether its values are stored descriptions that must appear nowhere."""
        if (realm := self.schema.realm(self.source)) and realm.is_protected:
            return True
        if not self.field or self.kind is Kind.RELATION:
            return False
        realm = self.schema.realm(Source(self.source.entity))
        return bool(
            realm and realm.is_protected and (self.field.is_name or self.field.name in realm.description_fields)
        )

    @property
    def hides_values(self) -> bool:
        """Whether its values stay on the server: they are protected, or keys that the realm does not show."""
        realm = self.schema.realm(self.source)
        is_key = self.kind is Kind.RELATION and not (realm and realm.feedback is Feedback.MAPPED_VALUE)
        return is_key or self.is_protected

    @cached_property
    def departure(self) -> Q:
        """What must hold of a row for her to take every step. It is empty where she sees whole tables."""
        readable = (among(s.start, self.schema.readable_rows(s.entity, s.field.name)) for s in self.steps)
        entered = (among(step.end, self.schema.rows(step.field.target)) for step in self.steps[:-1])
        return Q(*filter(None, (*readable, *entered)))

    @cached_property
    def arrival(self) -> Q:
        """The same, and that the row at the end is hers."""
        is_listed = self.steps and self.target in self.schema.entities
        return self.departure & among(self.lookup, self.schema.rows(self.target)) if is_listed else self.departure

    @property
    def guard(self) -> Q:
        """What must hold for the value to be hers to see. Her page shows a foreign key wherever it points."""
        return self.arrival if self.field and (self.steps[-1].is_many or self.field.is_reverse) else self.departure

    @property
    def stored(self) -> Any:
        """The value as an index knows it. Use it only together with `guard`."""
        if self.kind is Kind.RELATION or self.model_field:
            return ExpressionWrapper(F(join(self.lookup, "pk" if self.kind is Kind.RELATION else "")), self.column)
        last = self.steps[-1]
        own = self.schema.annotated_rows(self.source).filter(pk=OuterRef(join(last.start, "pk")))
        # Django groups a bare subquery by the outer row's key, and a function of it by its value.
        return Func(Subquery(own.order_by().values(last.lookup)[:1]), function="", output_field=self.column)

    @property
    def value(self) -> Any:
        """The value that she sees. It is NULL where it is hidden or blank."""
        value = NullIf(self.stored, models.Value(""), output_field=self.column) if self.holds_text else self.stored
        return only_if(self.guard, value)

    def rows_with(self, keys: Collection[object], database: str | None = None) -> dict[Scalar, models.Model]:
        """Those of the rows at its end that she may be told the names of, by key."""
        if not (keys and (table := self.schema.table(self.source))):
            return {}
        rows = table.rows.queryset.using(database) if database else table.rows.queryset
        if len(keys) > 1 and not (rows.query.select_related or rows.query.deferred_loading[0]):
            rows = rows.select_related()  # A name often spells out a related row's.
        return {scalar(row.pk): row for row in replace(table.rows, queryset=rows).among(keys)}


def no_such_field(path: Path) -> InvalidQueryError:
    return InvalidQueryError(_("There is no field “%(path)s” here.") % {"path": path[:100]})


def only_if(guard: Q, value: Any) -> Any:
    return Case(When(guard, then=value), output_field=value.output_field) if guard else value


def plain_rows(schema: LiveSchema, entity: str) -> QuerySet[Any]:
    """Her rows, once each, with none of the host's annotations or joins that would multiply a sum."""
    rows = schema.rows(entity)
    query = rows.query
    joins = (getattr(table, "join_field", None) for table in query.alias_map.values())
    is_multiplied = any(field and (field.one_to_many or field.many_to_many) for field in joins)
    if is_multiplied or query.annotations or query.extra or query.distinct:
        return whole_table(rows.model).filter(among("", rows))
    return rows.order_by().select_related(None).prefetch_related(None)


def whole_table(model: type[models.Model]) -> QuerySet[Any]:
    return QuerySet(model).order_by()


def among(lookup: str, rows: QuerySet[Any] | None) -> Q:
    """That the row at a path of the ORM is one of these. It is empty if they are all that there are."""
    if rows is None or is_whole_table(rows):
        return Q()
    return Q(Exists(unsliced(rows).filter(pk=OuterRef(join(lookup, "pk")))))
