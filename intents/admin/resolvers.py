"""A resolver's page, with its parameters, constants and security."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from intents.admin.index import ShowsIndex, index_state, reindex_and_report
from intents.admin.resolver_forms import OperatorsField, ParameterForm, ResolverForm
from intents.enums import Operator
from intents.metadata.catalog import current_catalog
from intents.models import IntentResolver, Parameter
from realms.admin.fields import ConstantsField, LongTextField, TextField, TextListField
from realms.admin.specs import OriginFilter, RowsInline, SpecAdmin
from realms.text.translations import localize
from security.permissions.access import register_guarded
from security.specs import SecuritySpec, permission_name


@register_guarded
def _guarded() -> Iterator[tuple[SecuritySpec, str]]:
    return ((resolver.security, localize(resolver.title)) for resolver in current_catalog().resolvers.values())


class ParameterInline(RowsInline):
    model = Parameter
    fk_name = "resolver"
    form = ParameterForm
    rows_template = "admin/edit_inline/stacked.html"
    autocomplete_fields = ("realm",)
    typed_fields = {
        "label": TextField,
        "synonyms": TextListField,
        "description": LongTextField,
        "operators": OperatorsField,
    }
    fieldsets = (
        (None, {"fields": (("name", "parameter_type", "realm"),), "classes": ("usher-summary",)}),
        (
            _("Wording and values"),
            {
                "classes": ("collapse",),
                "fields": (
                    *("label", "synonyms", "description", "data_type", ("required", "is_collection")),
                    *("field_path", "operators", "unit", "permission"),
                ),
            },
        ),
    )
    searched = ("name", "label", "synonyms", "field_path", "realm__name")
    per_page = 25
    inputs_per_row = 15 + len(Operator)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("realm").defer("realm__generated")

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        realms = db_field.related_model.objects.defer("generated")
        return super().formfield_for_foreignkey(db_field, request, queryset=realms, **kwargs)


class IndexFilter(admin.SimpleListFilter):
    title = _("index")
    parameter_name = "index"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("stale", _("Needs reindexing"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(name__in=index_state(request).stale) if self.value() else queryset


@admin.register(IntentResolver)
class ResolverAdmin(ShowsIndex, SpecAdmin):
    form = ResolverForm
    change_form_template = "usher/operator/resolver_form.html"
    inlines = (ParameterInline,)
    autocomplete_fields = ("activity",)
    typed_fields = {
        "title": TextField,
        "description": LongTextField,
        "examples": TextListField,
        "nouns": TextListField,
        "index_notes": LongTextField,
        "constants": ConstantsField,
    }
    fieldsets = (
        (None, {"fields": ("name", "title", "description", "examples")}),
        (_("More wording"), {"fields": ("nouns", "index_notes"), "classes": ("collapse",)}),
        (_("Page"), {"fields": ("program", "object_name", "constants")}),
        (_("Security"), {"fields": ("activity", "permission", "is_open")}),
    )
    list_filter = (IndexFilter, "program", OriginFilter)
    list_select_related = ("activity",)
    search_fields = ("name", "title", "description", "examples", "object_name", "parameters__name")
    search_help_text = _("Searches names, titles, descriptions, examples and parameters.")
    actions = ("reindex_resolvers",)

    def get_list_display(self, request: HttpRequest) -> Any:
        @admin.display(description=_("index"))
        def index(resolver: IntentResolver) -> str:
            if resolver.is_retired:
                return gettext("Retired")
            is_stale = resolver.name in index_state(request).stale
            kind, label = ("partial", _("Stale")) if is_stale else ("resolved", _("Current"))
            return format_html('<span class="usher-badge usher-{}">{}</span>', kind, label)

        return ("name", "shown_as", "access", index)

    @admin.display(description=_("title"))
    def shown_as(self, resolver: IntentResolver) -> str:
        return str(resolver)

    @admin.display(description=_("security"))
    def access(self, resolver: IntentResolver) -> str:
        needs = " + ".join(str(need) for need in (resolver.activity, resolver.permission) if need)
        return needs or (gettext("Every signed-in user") if resolver.is_open else gettext("Nobody"))

    @admin.action(description=_("Reindex resolvers"), permissions=["reindex"])
    def reindex_resolvers(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        """The index is replaced as a whole, whatever was selected."""
        reindex_and_report(request)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reindex_view)
        return [path("reindex/", view, name="usher_intents_intentresolver_reindex"), *super().get_urls()]

    @method_decorator(require_POST)
    def reindex_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_reindex_permission(request):
            raise PermissionDenied
        reindex_and_report(request)
        back = request.POST.get("next", "")
        return HttpResponseRedirect(back if url_has_allowed_host_and_scheme(back, None) else "../")

    def save_model(self, request: HttpRequest, obj: IntentResolver, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        for problem in form.warnings:
            self.message_user(
                request, gettext("This still cannot work. %(problem)s.") % {"problem": problem}, messages.WARNING
            )

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        reindexes = "_reindex" in request.POST and self.has_reindex_permission(request)
        if reindexes:
            post: Any = request.POST.copy()
            post["_continue"] = "on"
            request.POST = post
        response = super().changeform_view(request, *args, **kwargs)
        # After the form's transaction, which should not stay open while texts are embedded.
        if reindexes and isinstance(response, HttpResponseRedirect):
            reindex_and_report(request)
        return response

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context |= self.index_context(request) | {"permission_names": sorted(_permission_names())}
        if context["reindex_url"] and (
            not context["original"] or self.has_change_permission(request, context["original"])
        ):
            # The banner's own button would leave the page, and the edits with it.
            context |= {"reindex_url": None, "saves_and_reindexes": True}
        return super().render_change_form(request, context, *args, **kwargs)


def _permission_names() -> Iterator[str]:
    for model in apps.get_models():
        yield from (permission_name(model, action) for action in model._meta.default_permissions)
        yield from (f"{model._meta.app_label}.{codename}" for codename, _title in model._meta.permissions)
