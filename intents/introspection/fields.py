"""Which fields of an entity one caller may use, and how."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from django.db.models import ForeignObjectRel, ManyToManyField, Model

from intents.enums import ParameterType
from intents.introspection.descriptions import Use, describe_field, describe_filter
from intents.introspection.entities import InlineEntity, ListEntity, LiveEntity, is_allowed
from intents.introspection.forms import choices_of, has_live_choices
from intents.query.schema import Field
from realms.columns import field_at
from security.errors import contained
from security.permissions.list_pages import NAME

if TYPE_CHECKING:
    from intents.metadata.catalog import Catalog

Finder = Callable[[type[Model], LiveEntity], list[LiveEntity]]
"""Her entities of a model, those nearest to another entity first."""


class FieldReader:
    def __init__(self, catalog: "Catalog", live: LiveEntity, entities_of: Finder) -> None:
        self.catalog, self.live, self.entities_of = catalog, live, entities_of
        self.list = live if isinstance(live, ListEntity) else None
        self.filtered = self.list.visibility.filtered if self.list else frozenset()

    def fields(self) -> Iterator[Field]:
        opts = self.live.model._meta
        own = [field.name for field in (*opts.fields, *opts.many_to_many)]
        reverse = [relation.name for relation in opts.related_objects]
        others = sorted({*self.live.printed, *self.filtered, *self._columns}.difference(own, reverse, [NAME]))
        for path in (*own, *reverse, *others):
            if (field := self._field(path)) is not None and (use := self._use(path, field)):
                described = self.catalog.remember(
                    ("field", self.live.name, self.live.admin, use),
                    lambda field=field, use=use: describe_field(self.catalog, self.live, field, use),  # type: ignore[misc]
                )
                yield _offering(described, choices_of(field)) if has_live_choices(field) else described
        yield from self._custom_filters()

    def _field(self, path: str) -> Any:
        field = self.list.shape.field(path) if self.list else field_at(self.live.model, path)
        is_generic = field is not None and field.is_relation and not field.related_model
        is_key_column = field is not None and field.is_relation and not path.endswith(field.name)
        return None if is_generic or is_key_column else field

    def _use(self, path: str, field: Any) -> Use | None:
        live, columns = self.live, self._columns.get(path, [])
        target = self._target(path, field) if field.is_relation else None
        if isinstance(field, ForeignObjectRel) and "__" not in path:
            is_readable = target is not None and self._leads_back(target, field)
            is_offered = live.offers(path) if path in self.filtered else is_allowed(self._options, path)
        else:
            is_readable = path in live.printed or self._is_in_inline(field)
            is_offered = live.offers(path)
        if "__" in path and self._is_reachable(path):
            return None
        is_filter = path in self.filtered
        if not (is_offered and (is_readable or is_filter or path in self._sortable)):
            return None
        # A column that is made for each request would fill the catalog's memory.
        methods = tuple(c for c in columns if c != path and (isinstance(c, str) or c in live.admin.list_display))
        is_followed = target and (is_readable or is_filter) and not live.label(path)
        return Use(path, is_readable, bool(columns), is_filter, methods, target.name if target and is_followed else "")

    @property
    def _options(self) -> Any:
        return self.live.visibility.admin

    def _target(self, path: str, field: Any) -> LiveEntity | None:
        live = self.live
        if isinstance(live, InlineEntity) and path == live.visibility.foreign_key.name:
            return live.parent
        found = self.entities_of(field.related_model, live)
        if isinstance(field, ForeignObjectRel):
            return next((other for other in found if self._leads_back(other, field)), next(iter(found), None))
        return next(iter(found), None)

    def _leads_back(self, other: LiveEntity, relation: ForeignObjectRel) -> bool:
        """Whether she can read, of each of the other's rows, which of these it belongs to."""
        name = relation.field.name
        with contained(other.name):  # A fault in another admin costs this one only the relation.
            if other.offers(name) and not other.label(name):
                inlines = self.list.visibility.inlines if self.list and self.list.has_pages else ()
                return other.prints(name) or any(
                    inline.is_complete and inline.foreign_key is relation.field for inline in inlines
                )
        return False

    def _is_in_inline(self, field: Any) -> bool:
        """Whether an inline of its intermediate table shows a many-to-many relation."""
        through = field.remote_field.through if isinstance(field, ManyToManyField) else None
        if through and self.list and self.list.has_pages:
            ends = [inline for inline in self.list.visibility.inlines if inline.model is through]
            return any(inline.is_complete and inline.reads(field.m2m_reverse_field_name()) for inline in ends)
        return False

    def _is_reachable(self, path: str) -> bool:
        """Whether she can follow a path's relations and read its end."""
        live: LiveEntity | None = self.live
        for step in path.split("__"):
            if live is None or not (live.prints(step) and live.offers(step)):
                return False
            related = field_at(live.model, step).related_model
            live = next(iter(self.entities_of(related, live)), None) if related and not live.label(step) else None
        return True

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        """The list's columns by the path that each shows or sorts by."""
        columns = defaultdict(list)
        for column in self.list.shape.list_display if self.list else ():
            assert self.list
            if isinstance(path := self.list.shape.ordering(column) or column, str):
                columns[path.removeprefix("-")].append(column)
        return columns

    @cached_property
    def _sortable(self) -> set[str | None]:
        if not (self.list and any(p.parameter_type is ParameterType.ORDERED_BY for p in self.list.resolver.parameters)):
            return set()
        return {column.path for column in self.list.shape.sort_columns.values()}

    def _custom_filters(self) -> Iterator[Field]:
        if not self.list:
            return
        shape = self.list.shape
        for name, kind in shape.custom_classes.items():
            if (parameter := self.live.parameters.get(name)) and is_allowed(self._options, name):
                with contained(f"{self.live.name}.{name}"):
                    custom = kind(shape.request, {}, shape.model, shape.admin)
                    if custom.has_output():
                        key = ("filter", self.live.name, name)
                        described = self.catalog.remember(key, lambda: describe_filter(self.catalog, parameter, name))  # noqa: B023
                        yield _offering(described, custom.lookup_choices)


def _offering(field: Field, choices: Any) -> Field:
    return _with_choices(field, tuple((str(value), str(label)) for value, label in choices))


@lru_cache(maxsize=512)
def _with_choices(field: Field, choices: tuple[tuple[str, str], ...]) -> Field:
    """The same live choices give the same object, whose names are then indexed once."""
    return replace(field, choices=field.choices.offering(choices)) if field.choices else field
