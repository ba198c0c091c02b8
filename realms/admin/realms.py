"""A realm's page, with its known values."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from realms.admin.fields import LinesField, LongTextField, ScalarField, TextField, TextListField
from realms.admin.forms import SpecForm, choices_with
from realms.admin.specs import OriginFilter, RowsInline, SpecAdmin
from realms.admin.uses import is_in_use, uses_of
from realms.mappers import mapper_names
from realms.models import KnownValue, Realm
from realms.specs import KnownValueSpec, RealmSpec
from realms.validation import Problem, realm_problems
from security.admin.base import count_of, holds

MOST_USES = 30


class RealmForm(SpecForm):
    class Meta:
        help_texts = {"description_fields": _("The columns that name a row, one a line.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        labels = sorted(model._meta.label_lower for model in apps.get_models())
        hosts = [label for label in labels if not label.startswith("usher_")]
        for name, names in {"model": hosts, "description_mapper": sorted(mapper_names())}.items():
            if name in self.fields:
                self.fields[name].widget = forms.Select(choices=choices_with(names, getattr(self.instance, name)))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = Realm.objects.exclude(pk=self.instance.pk)
        if "name" in self.changed_data and (twin := others.filter(name__iexact=name).first()):
            raise forms.ValidationError(_("There is a realm named %(name)s already."), params={"name": twin.name})
        return name

    def clean(self) -> None:
        super().clean()
        # The keys of one table would be taken for those of another.
        for name in {"model", "value_field"} & self.cleaned_data.keys():
            if self.cleaned_data[name].lower() != getattr(self.instance, name).lower() and is_in_use(self.instance):
                self.add_error(name, _("This realm is in use, so its source cannot change. Add another realm instead."))

    def problems(self, rows: Sequence[Any]) -> Iterable[Problem]:
        known_values = [KnownValueSpec.columns_of(row) for row in rows]
        return realm_problems(RealmSpec(**RealmSpec.columns_of(self.instance, known_values=known_values)))


class KnownValueInline(RowsInline):
    model = KnownValue
    fk_name = "realm"
    rows_template = "admin/edit_inline/tabular.html"
    fields = searched = ("value", "description", "synonyms")
    typed_fields = {"value": ScalarField, "description": TextField, "synonyms": TextListField}
    per_page = 50
    inputs_per_row = 6


@admin.register(Realm)
class RealmAdmin(SpecAdmin):
    form = RealmForm
    change_form_template = "usher/operator/realm_form.html"
    inlines = (KnownValueInline,)
    typed_fields = {"instructions": LongTextField, "description_fields": LinesField}
    fieldsets = (
        (None, {"fields": ("name", "feedback", "instructions")}),
        (
            _("Related table"),
            {
                "fields": ("model", "description_fields", "description_mapper", "value_field"),
                "description": _("A realm takes its values from a model, or else from the known values below."),
            },
        ),
    )
    list_display = ("name", "source", "feedback")
    list_filter = ("feedback", OriginFilter)
    search_fields = ("name", "model", "known_values__value", "known_values__description", "known_values__synonyms")
    search_help_text = _("Searches names, models and known values.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).annotate(size=count_of(KnownValue.objects.all(), "realm"))

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        realm, listed, count = context["original"], list[Any](), 0
        for parameters, key in uses_of(realm) if realm else ():
            count += parameters.count()
            for parameter in parameters[: MOST_USES - len(listed)]:
                owner = getattr(parameter, key)
                if holds(request, type(owner), "view", "change") and (
                    url := self.url_of(type(owner), "change", owner.pk)
                ):
                    listed.append((owner, url, parameter.name))
        context |= {"uses": listed, "other_uses": count - len(listed)}
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("values"))
    def source(self, realm: Any) -> str:
        if realm.is_retired:
            return gettext("Retired")
        if realm.model:
            return ".".join(filter(None, [realm.model, realm.value_field]))
        return gettext("%(count)d known") % {"count": realm.size}
