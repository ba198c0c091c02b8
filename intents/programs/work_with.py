"""The `work_with` program: a ModelAdmin's change list."""

import copy
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib.admin.views.main import ORDER_VAR, SEARCH_VAR
from django.db.models import Model, Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _

from intents.enums import Operator, ParameterType
from intents.introspection.forms import choices_of, has_live_choices
from intents.introspection.lists import Facet
from intents.introspection.names import admin_url
from intents.metadata.specs import ParameterSpec, ResolverSpec
from intents.mixins import EXCLUDE_PREFIX, PER_PAGE_VAR
from intents.pipeline.slots import Argument, Slot
from intents.programs import Link, program
from intents.programs.admin_page import AdminPage
from intents.programs.list_query import FacetQuery, NotExpressibleError
from intents.programs.url import Query
from realms.columns import naming_fields
from realms.domains import Domain
from realms.lookup.timeouts import LookupTimeoutError
from realms.specs import RealmSpec
from security.errors import contained
from security.permissions.admin_pages import listed_rows, may_open
from security.permissions.rows import Rows, referred_to
from security.savepoints import savepoint
from security.scopes import find_admin, find_scope
from security.specs import ActivityType

SEARCH = "_search"
"""The field path of the parameter that fills the search box."""


@program("work_with")
class WorkWith(AdminPage):
    @classmethod
    def activity(cls, resolver: ResolverSpec) -> ActivityType:
        return ActivityType.LIST

    def find_slots(self) -> Iterator[Slot]:
        for parameter in self.resolver.parameters:
            realm = self.catalog.realms.get(parameter.realm)
            with contained(f"{self.resolver.name}.{parameter.name}"), savepoint():
                if (realm or not parameter.realm) and (slot := self._slot(parameter, realm)):
                    yield slot

    @savepoint()
    def link(self, arguments: Sequence[Argument], kept: Query | None = None) -> Link:
        query, dropped = list(kept or []), []
        for argument in arguments:
            try:
                pairs = self._pairs(argument)
                if dict(pairs).keys() & dict(query).keys() and not self._adds_up(argument, pairs):
                    raise NotExpressibleError(_("This filter takes one value at a time."))
                query += pairs
            except NotExpressibleError as error:
                dropped.append((argument, str(error)))
        path = admin_url(self.admin, "changelist")
        return Link(f"{path}?{urlencode(query)}" if query else path, dropped)

    def refine(self, arguments: Sequence[Argument]) -> Link:
        location = self.context.location
        if not (location and location.query and location.object_name == self.resolver.object_name):
            return self.link(arguments)
        untouched = [slot for slot in self.slots.values() if all(slot is not a.slot for a in arguments)]
        keys = {self._key(slot.parameter) for slot in untouched}
        return self.link(arguments, [(key, value) for key, value in location.query if self._owner(key) in keys])

    @savepoint()
    def rows_at(self, url: str) -> QuerySet[Any]:
        """The rows that one of this list's links shows her, from the admin's own change list."""
        request = copy.copy(self.caller.request)
        request.GET = QueryDict(urlsplit(url).query)
        model_admin = copy.copy(self.admin)
        model_admin.show_full_result_count = False  # type: ignore[misc]  # It would count the whole table.
        return model_admin.get_changelist_instance(request).queryset

    def _slot(self, parameter: ParameterSpec, realm: RealmSpec | None) -> Slot | None:
        """The parameter, if the live admin gives her what it needs."""
        shape, path = self.shape, parameter.field_path or parameter.name
        domain = self.catalog.domain(realm) if realm and not realm.model else None
        if parameter.parameter_type is ParameterType.ROWS_PER_PAGE:
            return Slot(parameter, domain)
        if parameter.parameter_type is ParameterType.ORDERED_BY:
            known = [known.value for known in domain.values if known.value in shape.sort_columns] if domain else []
            return Slot(parameter, domain.offering(zip(known, known, strict=True))) if domain and known else None
        if path == SEARCH:
            return Slot(parameter, is_search=True) if shape.search_fields else None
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
        caller = self.caller
        model: type[Model] = facet.field.related_model
        related_admin = find_admin(model, self.admin.admin_site.name)
        if related_admin:
            scope = listed_rows(caller, related_admin)
            if may_open(caller, related_admin, ActivityType.LIST):
                return scope
        else:
            scope = caller.scope(model) if find_scope(model) else model._default_manager.all()
        usable = Q(referred_to(listed_rows(caller, self.admin), f"{facet.path}__pk"))
        if not related_admin and find_scope(model):
            usable |= Q(referred_to(caller.rows(model), "pk"))
        return scope.filter(usable)

    def _pairs(self, argument: Argument) -> Query:
        parameter = argument.slot.parameter
        key = self._key(parameter)
        if key == PER_PAGE_VAR:
            return self._page_size(int(argument.raw[0]))
        if key == ORDER_VAR:
            return [(key, ".".join(map(self._sort_key, argument.raw)))]
        if key == SEARCH_VAR or key in self.shape.custom_filters:
            if len(argument.values) != 1 or argument.operator not in (Operator.EQUALS, Operator.CONTAINS):
                raise NotExpressibleError(_("This filter takes one value at a time."))
            return [(key, str(argument.raw[0]))]
        rows = listed_rows(self.caller, self.admin)
        query = FacetQuery(self.shape.facets[key], rows, self.has_mixin, self.context.time_zone, self.time_limit)
        try:
            return query.pairs(argument)
        except LookupTimeoutError:
            raise NotExpressibleError(_("The search took too long, and was cut off.")) from None

    def _adds_up(self, argument: Argument, pairs: Query) -> bool:
        """Whether a key may come twice. The admin reads a repeated lookup as OR, and of other keys takes the last."""
        if argument.operator is Operator.NOT_EQUALS:
            return pairs[0][0].startswith(EXCLUDE_PREFIX)
        is_choice = argument.operator is Operator.EQUALS and not isinstance(argument.raw[0], date)
        return is_choice and self._key(argument.slot.parameter) in self.shape.facets

    def _page_size(self, size: int) -> Query:
        if size == self.admin.list_per_page:
            return []
        if not self.has_mixin or not 0 < size <= self.admin.list_max_show_all:
            raise NotExpressibleError(
                _("This list shows %(size)s rows to a page.") % {"size": self.admin.list_per_page}
            )
        return [(PER_PAGE_VAR, str(size))]

    def _sort_key(self, value: str) -> str:
        column = self.shape.sort_columns[value.removeprefix("-")]
        sign = "-" if value.startswith("-") != column.is_reversed else ""
        return f"{sign}{self.shape.first_column + column.position}"

    def _key(self, parameter: ParameterSpec) -> str:
        """What a parameter is called in the query string, before any lookup."""
        path = parameter.field_path or parameter.name
        by_type = {ParameterType.ROWS_PER_PAGE: PER_PAGE_VAR, ParameterType.ORDERED_BY: ORDER_VAR}
        return by_type.get(parameter.parameter_type, SEARCH_VAR if path == SEARCH else path)

    def _owner(self, key: str) -> str:
        """The longest path of a facet that a key of the query string starts with."""
        key = key.removeprefix(EXCLUDE_PREFIX)
        return max(
            (path for path in self.shape.facets if key.startswith(f"{path}__") or key == path), key=len, default=key
        )
