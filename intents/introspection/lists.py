"""What a change list lets one request filter and sort by. Generation and every request read it the same way."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.contrib.admin import ModelAdmin
from django.contrib.admin.utils import get_fields_from_path, label_for_field
from django.db import models
from django.http import HttpRequest
from django.utils.inspect import func_supports_parameter

from realms.columns import field_at, has_secret_key, is_secret, is_secret_name, naming_fields, shown_fields
from security.caller import Caller
from security.permissions.admin_pages import listed_rows
from security.permissions.visibility import Visibility

SEARCH = "_search"
"""The field path of the parameter that fills the search box."""


class Origin(Enum):
    FILTER = auto()
    COLUMN = auto()
    SEARCH = auto()
    PAGE = auto()


@dataclass(frozen=True)
class Facet:
    """A field or an annotation that the list can be filtered by."""

    path: str
    field: Any
    origin: Origin
    column: Any = None
    """The entry of `list_display` that shows it."""
    has_empty_filter: bool = False
    has_plain_filter: bool = False
    """`list_filter` names it with no class of its own."""


@dataclass(frozen=True)
class SortColumn:
    position: int
    column: Any
    path: str | None
    is_reversed: bool


class ListShape:
    def __init__(self, model_admin: ModelAdmin, request: HttpRequest) -> None:
        self.visibility = visibility = Visibility.of(Caller.of(request), model_admin)
        self.admin, self.request, self.model = model_admin, visibility.request, model_admin.model
        self.list_display, self.list_filter = visibility.list_display, visibility.list_filter
        self.search_fields = search_fields(model_admin, self.request)

    @cached_property
    def facets(self) -> dict[str, Facet]:
        """Those of the mentioned paths that she can read, or that the sidebar offers."""
        visibility = self.visibility
        return {
            path: facet
            for path, facet in self.mentioned.items()
            if path in visibility.filtered or (visibility.reads(path) and not visibility.label(path))
        }

    @cached_property
    def mentioned(self) -> dict[str, Facet]:
        """What the list filters by, has a column for or searches: by path, in that order."""
        facets: dict[str, Facet] = {}
        for facet in (*self._from_filters(), *self._from_columns(), *self._from_search()):
            # A custom filter that is named like a column takes that key of the query string for itself.
            if not (facet.path in facets or facet.path in self.custom_classes or self.is_secret(facet.path)):
                facets[facet.path] = facet
        return facets

    @cached_property
    def custom_filters(self) -> dict[str, admin.SimpleListFilter]:
        return {name: kind(self.request, {}, self.model, self.admin) for name, kind in self.custom_classes.items()}

    @cached_property
    def sort_columns(self) -> dict[str, SortColumn]:
        sortable = self.admin.get_sortable_by(self.request)
        columns = {}
        for position, column in enumerate(self.list_display):
            ordering = self.ordering(column)
            if ordering is None or (sortable is not None and column not in sortable):
                continue
            path = ordering.removeprefix("-") if isinstance(ordering, str) else None
            if not (path and self.is_secret(path)):
                name = column if isinstance(column, str) else column.__name__
                columns[name] = SortColumn(position, column, path, bool(path) and path != ordering)
        return columns

    @property
    def first_column(self) -> int:
        """`o` counts the action checkbox, which only a user with actions has."""
        return 1 if self.admin.get_actions(self.request) else 0

    def label(self, column: Any) -> str:
        return str(label_for_field(column, self.model, self.admin))

    def field(self, path: str) -> Any:
        """The field at a path, or the output field of an annotation."""
        field = field_at(self.model, path)
        if field is None and (annotation := self._annotations.get(path)) is not None:
            return annotation.output_field
        return field

    def shows_secret(self, column: Any) -> bool:
        ordering = self.ordering(column)
        if column == "__str__":
            return any(map(is_secret, shown_fields(self.model)))
        if isinstance(column, str) and (field := field_at(self.model, column)):
            return is_secret(field) or (field.is_relation and any(map(is_secret, shown_fields(field.related_model))))
        is_sorted_by_one = isinstance(ordering, str) and self.is_secret(ordering.removeprefix("-"))
        return is_sorted_by_one or is_secret_name(getattr(column, "__name__", str(column)))

    def is_secret(self, path: str) -> bool:
        if not (field := field_at(self.model, path)):
            return is_secret_name(path)
        return has_secret_key(field.related_model) if field.related_model else is_secret(field)

    @cached_property
    def custom_classes(self) -> dict[str, type[admin.SimpleListFilter]]:
        return {
            entry.parameter_name: entry
            for entry in self.list_filter
            if isinstance(entry, type) and issubclass(entry, admin.SimpleListFilter) and entry.parameter_name
        }

    @cached_property
    def _annotations(self) -> dict[str, Any]:
        return listed_rows(self.visibility.caller, self.admin).query.annotations

    def ordering(self, column: Any) -> Any:
        if isinstance(column, str) and field_at(self.model, column):
            return column
        attribute = (
            column if callable(column) else getattr(self.admin, column, None) or getattr(self.model, column, None)
        )
        ordering = getattr(getattr(attribute, "fget", attribute), "admin_order_field", None)
        sign = ""
        if isinstance(ordering, models.OrderBy) and isinstance(ordering.expression, models.F):
            sign, ordering = "-" if ordering.descending else "", ordering.expression
        return sign + vars(ordering)["name"] if isinstance(ordering, models.F) else ordering

    def _from_filters(self) -> Iterator[Facet]:
        for entry in filter(None, [self.admin.date_hierarchy, *self.list_filter]):
            path, kind = entry if isinstance(entry, list | tuple) else (entry, object)
            if isinstance(path, str) and (field := field_at(self.model, path)):
                is_empty_filter = isinstance(kind, type) and issubclass(kind, admin.EmptyFieldListFilter)
                yield Facet(
                    path, field, Origin.FILTER, has_empty_filter=is_empty_filter, has_plain_filter=kind is object
                )

    def _from_columns(self) -> Iterator[Facet]:
        for column in self.list_display:
            if column == "__str__":
                yield from (f for name in naming_fields(self.model) for f in self._reachable(name, Origin.COLUMN))
            elif isinstance(ordering := self.ordering(column), str):
                yield from self._reachable(ordering.removeprefix("-"), Origin.COLUMN, column)

    def _from_search(self) -> Iterator[Facet]:
        for entry in self.search_fields:
            path = entry.lstrip("^=@")
            yield from self._reachable(path if self.field(path) else path.rpartition("__")[0], Origin.SEARCH)

    def _reachable(self, path: str, origin: Origin, column: Any = None) -> Iterator[Facet]:
        """The facet for a path, if the admin allows the lookup. A related row's name stands for the relation."""
        if (field := self.field(path)) is None:
            return
        if "__" in path and not field.is_relation and (field.primary_key or field.name in naming_fields(field.model)):
            path, field = path.rpartition("__")[0], get_fields_from_path(self.model, path)[-2]
        if allows_lookup(self.admin, f"{path}__isnull", "False", self.request):
            yield Facet(path, field, origin, column)


def allows_lookup(model_admin: ModelAdmin, lookup: str, value: str, request: HttpRequest) -> bool:
    """Django 5 still calls a `lookup_allowed` that takes no request."""
    hook: Any = model_admin.lookup_allowed
    return bool(hook(lookup, value, request) if func_supports_parameter(hook, "request") else hook(lookup, value))


def search_fields(model_admin: ModelAdmin, request: HttpRequest) -> list[str]:
    """The fields that plain words in the search box are looked for in."""
    # Without any, djangoql puts a marker there to show the box, and reads what is typed as its own query language.
    return [name for name in model_admin.get_search_fields(request) if name != "_djangoql"]
