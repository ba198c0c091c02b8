"""Which fields of an admin's form one request can fill in."""

from typing import Any

from django import forms
from django.contrib.admin import ModelAdmin
from django.contrib.admin.utils import flatten_fieldsets
from django.db.models import Model
from django.http import HttpRequest
from django.utils.choices import CallableChoiceIterator

from realms.columns import field_at, has_secret_key, is_secret, is_secret_name
from security.page_requests import page_request

_FILLABLE = (
    forms.CharField,
    forms.BooleanField,
    forms.ChoiceField,
    forms.IntegerField,
    forms.DateField,
    forms.DateTimeField,
    forms.SplitDateTimeField,
)


def form_fields(model_admin: ModelAdmin, request: HttpRequest, row: Model | None = None) -> dict[str, forms.Field]:
    """The fields of the add form, or of a row's change form, as the admin's own view builds them."""
    request = page_request(request, model_admin, *(("change", row.pk) if row else ("add",)))
    shown = flatten_fieldsets(model_admin.get_fieldsets(request, row))
    form_class = model_admin.get_form(request, row, change=row is not None, fields=shown)
    # A form may narrow its choices only when it is instantiated.
    fields = (form_class(instance=row) if row else form_class(initial={})).fields
    return {name: fields[name] for name in shown if name in fields and is_fillable(model_admin, name, fields[name])}


def widget_of(field: forms.Field) -> Any:
    """The widget inside the admin's wrapper of add and change links."""
    return getattr(field.widget, "widget", field.widget)


def choices_of(field: Any) -> list[tuple[object, object]]:
    """A choice field's values and labels, without its groups and its blank."""
    groups = (label if isinstance(label, list | tuple) else [(value, label)] for value, label in field.choices)
    return [(value, label) for group in groups for value, label in group if value not in ("", None)]


def has_live_choices(field: Any) -> bool:
    """Whether a function gives a model field's choices. They may be rows' data, so they are never stored."""
    return isinstance(getattr(field, "choices", None), CallableChoiceIterator)


def is_fillable(model_admin: ModelAdmin, name: str, field: forms.Field) -> bool:
    if not isinstance(field, _FILLABLE) or isinstance(field, forms.JSONField) or field.disabled:
        return False
    if field.widget.is_hidden or isinstance(field.widget, forms.PasswordInput):
        return False
    if isinstance(field, forms.ModelChoiceField) and (field.queryset is None or has_secret_key(field.queryset.model)):
        return False
    column = field_at(model_admin.model, name)
    return not (is_secret(column) if column else is_secret_name(name))
