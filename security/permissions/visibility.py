"""What one admin shows one caller: which rows, which of their fields, and under what names.

A field is readable where the admin prints its value to her: in the list, or on the pages that she may open.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar

from django.contrib.admin import ModelAdmin
from django.contrib.admin.options import InlineModelAdmin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from security.caller import Caller
from security.declarations import admin_option
from security.errors import contained
from security.page_requests import page_request
from security.permissions.admin_pages import listed_rows, may_open, openable_rows
from security.permissions.declared_forms import Form, declared_form, is_declared
from security.permissions.inlines import InlineVisibility, is_plain
from security.permissions.list_pages import NAME, filtered_paths, printed_paths
from security.permissions.probes import DependsOnRowError, for_any_row
from security.permissions.record_pages import Label, Widgets, fields_of, overrides, read_widgets, shown_names
from security.permissions.rows import Rows
from security.specs import ActivityType

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
Keys = frozenset[Any] | None
"""Some rows, or with None all of them."""

MOST_ROWS_ASKED = 200
"""A hook that decides row by row is asked about this many. With more rows, what depends on it is not readable."""


class Visibility:
    def __init__(self, caller: Caller, model_admin: ModelAdmin) -> None:
        self.caller, self.admin, self.model = caller, model_admin, model_admin.model

    @classmethod
    def of(cls, caller: Caller, model_admin: ModelAdmin) -> "Visibility":
        return caller.remember(("visibility", model_admin), lambda: cls(caller, model_admin))

    @cached_property
    def request(self) -> HttpRequest:
        """Hers, as if for the list."""
        return page_request(self.caller.request, self.admin)

    @cached_property
    def has_list(self) -> bool:
        return may_open(self.caller, self.admin, ActivityType.LIST)

    @cached_property
    def rows(self) -> QuerySet[Any]:
        return listed_rows(self.caller, self.admin) if self.has_list else self.model._default_manager.none()

    @cached_property
    def list_display(self) -> list[Any]:
        return list(self.admin.get_list_display(self.request))

    @cached_property
    def list_filter(self) -> list[Any]:
        return list(self.admin.get_list_filter(self.request))

    @cached_property
    def listed(self) -> frozenset[str]:
        """The paths that the list prints, and those that the host declares readable."""
        declared = admin_option(self.admin, "readable")
        return self._ask(lambda: [*printed_paths(self.admin, self.list_display), *declared])

    @cached_property
    def filtered(self) -> frozenset[str]:
        """The paths whose values the sidebar offers. She can filter by them, readable or not."""
        return self._ask(lambda: filtered_paths(self.admin, self.list_filter))

    @property
    def on_pages(self) -> Mapping[str, Keys]:
        """The paths that records' pages print, each with the rows whose pages do."""
        return self._form[0]

    def reads(self, path: str) -> bool:
        """Whether she can read a field in every row of hers."""
        return path in self.listed or self.on_pages.get(path, ()) is None

    def label(self, relation: str) -> Label | None:
        """What her form calls a relation's rows, if she is never shown their own names there."""
        is_named = relation in self.filtered or (relation in self.listed and relation not in self.admin.list_editable)
        return None if is_named else self._form[1].get(relation)

    def sees_name(self, row: Model | None = None) -> bool:
        """Whether she is shown the `__str__` of this row, or of every row."""
        if NAME in self.listed or self._opened is None:
            return True
        return row is not None and bool(self._ask(lambda: self._pages.among([row.pk])))

    def writable(self) -> frozenset[str]:
        """The fields of her change form. They may differ by row, so whoever writes one asks its own form again."""
        if (row := openable_rows(self.caller, self.admin, ActivityType.UPDATE).sample()) is None:
            return frozenset()
        request = page_request(self.request, self.admin, "change", row.pk)
        shown = shown_names(self.admin, request, row)
        fields = fields_of(self.admin.get_form(request, row, change=True), row)
        return frozenset(name for name, field in fields.items() if name in shown and not field.disabled)

    @cached_property
    def inlines(self) -> list[InlineVisibility]:
        if not (self.admin.inlines or overrides(self.admin, "get_inlines", "get_inline_instances")):
            return []
        instances: dict[type, InlineModelAdmin] = {}

        def shown(request: HttpRequest, row: Model) -> list[type]:
            if overrides(self.admin, "get_formsets_with_inlines"):
                found = [inline for _formset, inline in self.admin.get_formsets_with_inlines(request, row)]
            else:
                found = self.admin.get_inline_instances(request, row)
            viewed = {
                type(one): one for one in found if is_plain(one) and one.has_view_or_change_permission(request, row)
            }
            instances.update(viewed)
            return list(viewed)

        with contained(f"the inlines of {self.admin}"):
            return [InlineVisibility(self, instances[kind], keys) for kind, keys in self.by_page(shown).items()]
        return []

    def by_page(self, ask: Callable[[HttpRequest, Model], Iterable[H]]) -> dict[H, Keys]:
        """What a hook gives for the pages that she may open, each with the rows for which it does."""
        if self._opened == frozenset():
            return {}
        try:
            return dict.fromkeys(self._for_any_page(ask), self._opened)
        except DependsOnRowError:
            found = defaultdict(set)
            for row in self._opened_rows:
                for item in ask(page_request(self.request, self.admin, "change", row.pk), row):
                    found[item].add(row.pk)
            return {item: self._some(keys) for item, keys in found.items()}

    def read_form(self, model_admin: Any) -> tuple[dict[str, Keys], Mapping[str, Label]]:
        """The paths that her pages print of this admin's form or of an inline's, and the relations that it relabels."""
        with contained(f"the form of {model_admin}"):
            if form := self._declared_form(model_admin):
                names, widgets = form
                entries = self._on_every_page(names)
            elif entries := self.by_page(lambda request, row: shown_names(model_admin, request, row)):
                widgets = self._widgets(model_admin)
            else:
                return {}, {}
            title = self._on_every_page([NAME])
            printed = {
                path: keys
                for entry, keys in (*entries.items(), *title.items())
                if entry not in widgets.concealing
                for path in printed_paths(model_admin, [entry])
            }
            return printed, widgets.labels
        return {}, {}

    @cached_property
    def _form(self) -> tuple[dict[str, Keys], Mapping[str, Label]]:
        return self.read_form(self.admin)

    @cached_property
    def _pages(self) -> Rows:
        return openable_rows(self.caller, self.admin, ActivityType.DISPLAY)

    @cached_property
    def _opened(self) -> Keys:
        """The rows whose pages she may open."""
        with contained(str(self.admin)):
            if self.has_list and self._pages.queryset is self.rows and not self._pages.allows:
                return None
            return self._some({row.pk for row in self._opened_rows})
        return frozenset()

    @cached_property
    def _few_rows(self) -> list[Model]:
        rows = list(self.rows[: MOST_ROWS_ASKED + 1])
        return rows if len(rows) <= MOST_ROWS_ASKED else []

    @cached_property
    def _opened_rows(self) -> list[Model]:
        return self._pages.among(row.pk for row in self._few_rows)

    def _ask(self, hooks: Callable[[], Iterable[H]]) -> frozenset[H]:
        """A list whose hooks raise shows her nothing."""
        with contained(str(self.admin)):
            return frozenset(hooks() if self.has_list else ())
        return frozenset()

    def _some(self, keys: set[Any]) -> Keys:
        return None if keys and keys == {row.pk for row in self._few_rows} else frozenset(keys)

    def _for_any_page(self, ask: Callable[[HttpRequest, Model], T]) -> T:
        return for_any_row(lambda row: ask(page_request(self.request, self.admin, "change", row), row))

    def _on_every_page(self, entries: Iterable[H]) -> dict[H, Keys]:
        return {} if self._opened == frozenset() else dict.fromkeys(entries, self._opened)

    def _declared_form(self, model_admin: Any) -> Form | None:
        with suppress(DependsOnRowError):
            return self._for_any_page(partial(declared_form, model_admin)) if is_declared(model_admin) else None
        return None

    def _widgets(self, model_admin: Any) -> Widgets:
        """Building a form is slow, so one row stands in for all. With no rows, there is no value to conceal."""
        try:
            return self._for_any_page(partial(read_widgets, model_admin))
        except DependsOnRowError:
            if (row := self._pages.sample()) is None:
                return Widgets(frozenset(), {})
            return read_widgets(model_admin, page_request(self.request, self.admin, "change", row.pk), row)
