"""One entity of a caller's schema: what its admin shows her, less what the metadata withholds."""

from collections.abc import Container, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.contrib.admin import ModelAdmin
from django.db.models import Model, QuerySet

from intents.enums import ParameterType
from intents.introspection.field_types import data_type_of
from intents.introspection.lists import ListShape
from intents.metadata.specs import ParameterSpec, ResolverSpec
from realms.columns import field_at, has_secret_key, is_secret, is_secret_name
from realms.lookup.naming import Naming
from security.declarations import admin_option
from security.errors import contained
from security.permissions.inlines import InlineVisibility
from security.permissions.record_pages import Label
from security.permissions.visibility import Keys, Visibility
from security.specs import ActivityType, model_of_permission

if TYPE_CHECKING:
    from intents.metadata.catalog import Catalog

ONLY_PARAMETERS = "only_parameters"
"""The constant of a list resolver that has a parameter for each field, so that one with none is withheld."""


class ListEntity:
    def __init__(
        self, resolver: ResolverSpec, visibility: Visibility, catalog: "Catalog", permitted: Mapping[str, ResolverSpec]
    ) -> None:
        self.name, self.resolver, self.visibility = resolver.name, resolver, visibility
        self.admin: ModelAdmin = visibility.admin
        self.model: type[Model] = visibility.model
        self._catalog, self._permitted = catalog, permitted

    @cached_property
    def shape(self) -> ListShape:
        caller = self.visibility.caller
        return caller.remember(("shape", self.admin), lambda: ListShape(self.admin, caller.request))

    @cached_property
    def rows(self) -> QuerySet[Any]:
        """Those on which she also has any permission that an operator added."""
        rows = self.visibility.rows
        for permission in self._added(self.resolver, ActivityType.LIST):
            rows = self.visibility.caller.narrow(rows, permission)
        return rows

    def _added(self, resolver: ResolverSpec, activity: ActivityType) -> list[str]:
        """The permissions on its rows that a resolver asks for beyond the admin's own."""
        security = resolver.security
        other = security.standard_permission if security.standard_activity_type is not activity else None
        return [name for name in (security.permission, other) if name and model_of_permission(name) is self.model]

    @cached_property
    def parameters(self) -> Mapping[str, ParameterSpec]:
        """The list's, by path."""
        filters = (p for p in self.resolver.parameters if p.parameter_type is ParameterType.FILTER)
        return self._catalog.remember(("filters", self.name), lambda: {p.path: p for p in filters})

    def sibling(self, operation: ActivityType) -> ResolverSpec | None:
        """The resolver of one of its records' pages."""
        family = self._catalog.family(self.resolver.object_name)
        return next((r for r in family if r.program == "entity_manager" and r.operation is operation), None)

    @cached_property
    def has_pages(self) -> bool:
        """An operator who closes a record's page to her closes what only that page prints."""
        if not (page := self.sibling(ActivityType.DISPLAY)):
            return True
        added = self._added(page, ActivityType.DISPLAY)
        return page.name in self._permitted and all(map(self.visibility.caller.holds, added))

    @cached_property
    def printed(self) -> Mapping[str, Keys]:
        """The paths that her pages print, each with the rows in which they do."""
        return {**(self.visibility.on_pages if self.has_pages else {}), **dict.fromkeys(self.visibility.listed)}

    def prints(self, path: str) -> bool:
        """Whether they print it in every row. Asking this of a list's column builds no form."""
        return path in self.visibility.listed or (self.has_pages and self.visibility.reads(path))

    def offers(self, path: str) -> bool:
        """Whether neither the host nor an operator withholds a path."""
        if not is_allowed(self.admin, path):
            return False
        if path in self.parameters:
            return True
        if self.resolver.constants.get(ONLY_PARAMETERS):
            return False
        return path not in self._once_parameters

    @cached_property
    def _once_parameters(self) -> Container[str]:
        """Older metadata was generated with parameters only for what the list itself mentions."""
        with contained(self.name):
            facets = self.shape.mentioned.values()
            return {facet.path for facet in facets if facet.field.is_relation or data_type_of(facet.field)}
        return self.printed

    def label(self, relation: str) -> Label | None:
        return self.visibility.label(relation)

    @cached_property
    def naming(self) -> Naming:
        return Naming(self.model, self.prints, self.visibility.sees_name)


class InlineEntity:
    def __init__(self, parent: ListEntity, visibility: InlineVisibility) -> None:
        self.parent, self.visibility, self.resolver = parent, visibility, parent.resolver
        self.relation: str = visibility.foreign_key.related_query_name()
        self.name = f"{parent.name}/{self.relation}"
        self.admin: ModelAdmin = parent.admin
        self.model: type[Model] = visibility.model
        self.parameters: Mapping[str, ParameterSpec] = {}

    @cached_property
    def rows(self) -> QuerySet[Any]:
        rows, parents = self.visibility.rows, self.parent.rows
        if parents is self.parent.visibility.rows:
            return rows
        return rows.filter(**{f"{self.visibility.foreign_key.name}__pk__in": parents.order_by().values("pk")})

    @cached_property
    def printed(self) -> Mapping[str, Keys]:
        return dict.fromkeys(self.visibility.listed)

    def prints(self, path: str) -> bool:
        return self.visibility.reads(path)

    def offers(self, path: str) -> bool:
        return path == self.visibility.foreign_key.name or is_allowed(self.visibility.admin, path)

    def label(self, relation: str) -> Label | None:
        return self.visibility.label(relation)

    @cached_property
    def naming(self) -> Naming:
        return Naming(self.model, self.prints)


LiveEntity = ListEntity | InlineEntity


def is_allowed(model_admin: Any, path: str) -> bool:
    """Whether a path is no secret, and is among the admin's `intent_parameters` if it has any."""
    chosen, field = admin_option(model_admin, "parameters", None), field_at(model_admin.model, path)
    if chosen is not None and path not in chosen:
        return False
    if field is None:
        return not is_secret_name(path)
    return not (has_secret_key(field.related_model) if field.related_model else is_secret(field))
