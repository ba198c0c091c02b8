"""The `work_with` program: a ModelAdmin's change list."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from django.contrib.admin.views.main import ORDER_VAR
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _

from intents.enums import Operator, ParameterType
from intents.introspection.forms import choices_of, has_live_choices
from intents.introspection.lists import SEARCH, Facet
from intents.introspection.schema import LiveSchema
from intents.metadata.specs import ParameterSpec, ResolverSpec
from intents.pipeline.slots import Argument, Slot
from intents.programs import Link, program
from intents.programs.admin_page import AdminPage
from intents.programs.change_lists import extended
from intents.programs.list_links import Part, list_link
from intents.programs.list_paths import from_lookup, sort_key
from intents.programs.page_query import order_at
from intents.query.checking import check_condition
from intents.query.errors import InvalidQueryError
from intents.query.tree import Compare, Condition, PageFilter, Query, Search, Value, all_of
from intents.query.values import scalar
from realms.columns import naming_fields
from realms.domains import Domain
from realms.specs import RealmSpec
from security.errors import contained
from security.page_requests import page_request
from security.permissions.admin_pages import listed_rows, may_open, referred_rows
from security.permissions.rows import Rows
from security.savepoints import savepoint
from security.scopes import find_admin
from security.specs import ActivityType


@program("work_with")
class WorkWith(AdminPage):
    @classmethod
    def activity(cls, resolver: ResolverSpec) -> ActivityType:
        return ActivityType.LIST

    def find_slots(self) -> Iterator[Slot]:
        for parameter in self.resolver.parameters:
            realm = self.catalog.realms.get(parameter.realm)
            with contained(f"{self.resolver.name}.{parameter.name}"):
                if (realm or not parameter.realm) and (slot := self._slot(parameter, realm)):
                    yield slot

    def link(self, arguments: Sequence[Argument]) -> Link:
        schema, name = LiveSchema.of(self.caller, self.catalog), self.resolver.name
        parts, dropped = self._parts(schema, arguments)
        conditions = (part for part in parts if not isinstance(part, tuple | int))
        query = Query(
            name,
            all_of(*constant_conditions(schema, name), *conditions),
            order=next((part for part in parts if isinstance(part, tuple)), ()),
            limit=next((part for part in parts if isinstance(part, int)), None),
        )
        link = list_link(schema, query, self.context)
        dropped += [(one, reason) for part, reason in link.dropped.items() for one in parts.get(part, ())]
        return Link(link.url, dropped, link.shown(query))

    @savepoint()
    def rows_at(self, url: str) -> QuerySet[Any]:
        """The rows that one of this list's links shows her, from the admin's own change list."""
        request = page_request(self.caller.request, self.admin)
        vars(request)["GET"] = QueryDict(urlsplit(url).query)
        model_admin = copy.copy(self.admin)
        model_admin.show_full_result_count = False  # type: ignore[misc]  # It would count the whole table.
        vars(model_admin)["get_paginator"] = lambda *_args, **_kwargs: Paginator([], 1)  # And this, the rows.
        vars(model_admin)["get_changelist"] = lambda asking, **_kwargs: extended(self.admin.get_changelist(asking))
        return model_admin.get_changelist_instance(request).queryset

    def _slot(self, parameter: ParameterSpec, realm: RealmSpec | None) -> Slot | None:
        """The parameter, if the live admin gives her what it needs."""
        shape, path = self.shape, parameter.path
        domain = self.catalog.domain(realm) if realm and not realm.model else None
        if parameter.parameter_type is ParameterType.ROWS_PER_PAGE:
            return Slot(parameter, domain)
        if parameter.parameter_type is ParameterType.ORDERED_BY:
            known = [known.value for known in domain.values if known.value in shape.sort_columns] if domain else []
            return Slot(parameter, domain.offering(zip(known, known, strict=True))) if domain and known else None
        if path == SEARCH:
            return Slot(parameter) if shape.search_fields else None
        if custom := shape.custom_filters.get(path):
            domain = domain or Domain(RealmSpec(name=path))
            return Slot(parameter, domain.offering(custom.lookup_choices)) if custom.has_output() else None
        if not (facet := shape.facets.get(path)):
            return None
        if domain and has_live_choices(facet.field):
            return Slot(parameter, domain.offering(choices_of(facet.field)))
        if not (realm and realm.model):
            return Slot(parameter, domain)
        rows = self._related_rows(facet) if realm.holds_keys else listed_rows(self.caller, self.admin)
        is_name = path in naming_fields(self.admin.model)
        return Slot(parameter, self.table(parameter, realm, Rows(rows)), is_name=is_name)

    def _related_rows(self, facet: Facet) -> QuerySet[Any]:
        """Those that she may view, or that her own rows of this list refer to."""
        caller, model, site = self.caller, facet.field.related_model, self.admin.admin_site.name
        related_admin = find_admin(model, site)
        if related_admin and may_open(caller, related_admin, ActivityType.LIST):
            return listed_rows(caller, related_admin)
        return referred_rows(caller, model, listed_rows(caller, self.admin), facet.path, site)

    def _parts(
        self, schema: LiveSchema, arguments: Sequence[Argument]
    ) -> tuple[dict[Part, list[Argument]], list[tuple[Argument, str]]]:
        """The parts of a query that the arguments make, and those that make none. A field's values are alternatives."""
        groups: dict[object, list[Argument]] = {}
        for argument in arguments:
            is_choice = argument.operator is Operator.EQUALS and argument.slot.parameter.is_collection
            groups.setdefault(argument.slot if is_choice else id(argument), []).append(argument)
        parts, dropped = {}, []
        for group in groups.values():
            try:
                parts[self._part(schema, group[0], [value for one in group for value in one.raw])] = group
            except InvalidQueryError as error:
                dropped += [(argument, str(error)) for argument in group]
        return parts, dropped

    def _part(self, schema: LiveSchema, argument: Argument, values: list[Any]) -> Part:
        parameter, name = argument.slot.parameter, self.resolver.name
        if parameter.parameter_type is ParameterType.ROWS_PER_PAGE:
            return int(values[0])
        if parameter.parameter_type is ParameterType.ORDERED_BY:
            keys = ".".join(map(self._sort_key, values))
            return order_at(schema, name, keys) or PageFilter(ORDER_VAR, (keys,))
        return check_condition(schema, name, _condition(schema, name, parameter, argument.operator, values))

    def _sort_key(self, name: str) -> str:
        return sort_key(self.shape, self.shape.sort_columns[name.removeprefix("-")], is_descending=name.startswith("-"))


def constant_conditions(schema: LiveSchema, entity: str) -> list[Condition]:
    """A list's constant that is named like one of its filters holds whatever the sentence says."""
    resolver = schema.catalog.resolvers.get(entity)
    filters = (p for p in resolver.parameters if p.parameter_type is ParameterType.FILTER) if resolver else ()
    return [
        check_condition(schema, entity, _condition(schema, entity, p, Operator.EQUALS, [resolver.constants[p.name]]))
        for p in filters
        if resolver and p.name in resolver.constants
    ]


def _condition(
    schema: LiveSchema, entity: str, parameter: ParameterSpec, operator: Operator, values: list[Any]
) -> Condition:
    lookup = parameter.path
    if lookup == SEARCH:
        return Search(" ".join(map(str, values)))
    if (path := from_lookup(schema, entity, lookup)) is None:
        raise InvalidQueryError(_("This page cannot apply that condition."))
    return Compare(path, operator, tuple(Value(scalar(value)) for value in values))
