"""What the pages of realms and of resolvers share."""

from functools import cached_property
from typing import Any, ClassVar

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.options import BaseModelAdmin, InlineModelAdmin
from django.core.paginator import Page, Paginator
from django.db import models
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from realms.admin.fields import Typed, languages
from realms.admin.forms import RowsFormSet, TypedForm
from realms.text.tokens import clean
from security.admin.base import OperatorAdmin

_OWN_INPUTS = 100
"""Kept for the parent's own fields, out of the most that Django accepts in one request."""


class TypedColumns(BaseModelAdmin):
    typed_fields: ClassVar[dict[str, type[Typed]]] = {}

    def formfield_for_dbfield(self, db_field: models.Field, request: HttpRequest, **kwargs: Any) -> Any:
        if typed := self.typed_fields.get(db_field.name):
            label, help_text = capfirst(db_field.verbose_name), kwargs.get("help_text", db_field.help_text)
            return typed(label=label, help_text=help_text, required=not db_field.blank)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @cached_property
    def _shown(self) -> dict[Any, Any]:
        return {name: _in_words(self.model._meta.get_field(name), typed) for name, typed in self.typed_fields.items()}

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*super().get_readonly_fields(request, obj), *self._shown.values()]

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        """The admin would show JSON to someone who may only view."""
        fieldsets = super().get_fieldsets(request, obj)
        if obj is None or obj.pk is None or self.has_change_permission(request, obj):
            return fieldsets
        shown = self._shown
        return [(title, {**its, "fields": [shown.get(f, f) for f in its["fields"]]}) for title, its in fieldsets]


def _in_words(field: Any, typed: type[Typed]) -> Any:
    @admin.display(description=field.verbose_name)
    def shown(row: models.Model) -> str:
        return typed().show(getattr(row, field.name)) or "-"

    shown.__name__ = f"shown_{field.name}"
    return shown


class RowsInline(TypedColumns, InlineModelAdmin):
    """Child rows, a page at a time. They are part of their parent, so its permissions decide."""

    form = TypedForm
    formset = RowsFormSet
    template = "usher/operator/rows.html"
    extra = 0
    rows_template: ClassVar[str]
    searched: ClassVar[tuple[str, ...]]
    per_page: ClassVar[int]
    inputs_per_row: ClassVar[int]
    """At most, with one language. Each typed field adds one for every other language."""

    def page_of(self, request: HttpRequest, rows: models.QuerySet[Any]) -> Page:
        for word in clean(request.GET.get("q", "")).split():
            rows = rows.filter(models.Q(*((f"{name}__icontains", word) for name in self.searched), _connector="OR"))
        size = self.per_page
        if limit := settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:
            inputs = self.inputs_per_row + len(self.typed_fields) * max(len(languages()) - 1, 1)
            size = max(min(size, (limit - _OWN_INPUTS) // inputs), 1)
        return Paginator(rows.values_list("pk", flat=True), size).get_page(request.GET.get("p"))

    def _may_edit(self, request: HttpRequest, obj: Any = None) -> bool:
        parent = self.admin_site.get_model_admin(self.parent_model)
        return parent.has_change_permission(request, obj) if obj and obj.pk else parent.has_add_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = _may_edit

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class OriginFilter(admin.SimpleListFilter):
    title = _("origin")
    parameter_name = "origin"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("generated", _("Generated")), ("written", _("Typed in or loaded")), ("retired", _("Retired"))]

    def queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> models.QuerySet[Any]:
        return queryset.filter(origin=clean(origin)) if (origin := self.value()) else queryset


class SpecAdmin(TypedColumns, OperatorAdmin):
    change_form_template = "usher/operator/spec_form.html"

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        origin = models.Case(
            models.When(is_retired=True, then=models.Value("retired")),
            models.When(generated__isnull=False, then=models.Value("generated")),
            default=models.Value("written"),
        )
        return super().get_queryset(request).defer("generated").annotate(origin=origin)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        # Generation finds its rows by name, and would make a renamed one again.
        is_generated = getattr(obj, "origin", "written") != "written"
        return [*super().get_readonly_fields(request, obj), *(["name"] if is_generated else [])]

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> dict[str, Any]:
        kwargs = super().get_formset_kwargs(request, obj, inline, prefix)
        if obj.pk:
            page = obj.rows_page = inline.page_of(request, kwargs["queryset"].filter(**{inline.fk_name: obj}))
            obj.rows_page_numbers = page.paginator.get_elided_page_range(page.number)
            if request.method != "POST":
                kwargs["queryset"] = kwargs["queryset"].filter(pk__in=list(page))
        return kwargs

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        # Coming from a filtered list, the admin would post to an address that has lost the rows' page and search.
        kwargs["form_url"] = f"?{request.GET.urlencode()}" if request.GET else ""
        context["list_filters"] = request.GET.get("_changelist_filters")
        return super().render_change_form(request, context, *args, **kwargs)
