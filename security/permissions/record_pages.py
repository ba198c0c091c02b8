"""Which fields a record's page prints, in its form or in an inline."""

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.admin.options import InlineModelAdmin
from django.contrib.admin.utils import flatten_fieldsets
from django.db.models import Model
from django.http import HttpRequest

from security.permissions.probes import DependsOnRowError, for_any_row, printed_by, printed_in_name

Label = Callable[[Model], object]

_DJANGOS = ("django.contrib.admin.options", "django.contrib.auth.admin", "django.contrib.auth.forms")
"""The modules whose hooks and forms show every user and row the same fields."""


@dataclass(frozen=True)
class Widgets:
    concealing: frozenset[str]
    """The fields whose widgets do not print their values."""
    labels: Mapping[str, Label]
    """What a relation's widget calls its rows, where that is not their name."""


def overrides(model_admin: object, *hooks: str) -> bool:
    """Whether any of these hooks is not Django's plain one."""
    return any(hook and not _is_djangos(hook) for hook in (getattr(model_admin, name, None) for name in hooks))


def has_own_initializer(form: type[forms.BaseForm]) -> bool:
    return _has_initializer(form) and not _is_djangos(form.__init__)


def _is_djangos(function: object) -> bool:
    """A wrapper may have taken the name and the module of the function that it wraps."""
    return getattr(function, "__module__", "") in _DJANGOS and not hasattr(function, "__wrapped__")


def shown_names(model_admin: Any, request: HttpRequest, row: Model) -> list[Any]:
    """The entries of a page's fieldsets. For an inline, the row is the parent."""
    if overrides(model_admin, "get_readonly_fields"):
        try:
            for_any_row(lambda other: model_admin.get_readonly_fields(request, other))
        except DependsOnRowError:
            # Locking some rows' fields hides none, and need not make each row a case of its own.
            model_admin = copy.copy(model_admin)
            model_admin.get_readonly_fields = lambda *_args, **_kwargs: model_admin.readonly_fields
    return flatten_fieldsets(model_admin.get_fieldsets(request, row))


def read_widgets(model_admin: Any, request: HttpRequest, row: Model, **options: list[str]) -> Widgets:
    """A form is instantiated only if that may change its fields. `fields` limits it to some, which a hook may drop."""
    disguised: set[str] = set()
    if isinstance(model_admin, InlineModelAdmin):
        formset = model_admin.get_formset(request, row, **options)
        fields = formset(instance=row).empty_form.fields if _has_initializer(formset.form) else formset.form.base_fields
    elif _has_initializer(form_class := model_admin.get_form(request, row, **options)):
        form = form_class(instance=row)
        fields, texts = form.fields, {name: text for name, text in vars(row).items() if text and isinstance(text, str)}
        disguised = {name for name, text in texts.items() if name in fields and form[name].initial != text}
    else:
        fields = form_class.base_fields
    labels = {name: label for name, field in fields.items() if (label := own_label(field))}
    concealing = {name for name, field in fields.items() if name in disguised or _conceals(field)}
    return Widgets(frozenset(concealing | (set(options.get("fields", ())) - fields.keys())), labels)


def fields_of(form_class: type[forms.ModelForm], row: Model) -> Mapping[str, forms.Field]:
    """To be read only. An instance would copy every field, and load the row's many-to-many values."""
    return form_class(instance=row).fields if _has_initializer(form_class) else form_class.base_fields


def own_label(field: forms.Field) -> Label | None:
    """What a form's field calls the related rows, unless that spells out what they are called anyway."""
    if not isinstance(field, forms.ModelChoiceField) or field.queryset is None:
        return None
    if "_choices" in vars(field):
        given = {str(value): label for value, label in _flat(field.choices)}  # type: ignore[arg-type]
        return lambda row: given.get(str(field.prepare_value(row)), "")
    label, model = field.label_from_instance, field.queryset.model
    if getattr(label, "__func__", None) is forms.ModelChoiceField.label_from_instance:
        return None
    printed, name = printed_by(label, model), printed_in_name(model)
    return None if "" in printed or (name and name <= printed) else label


def _flat(choices: Iterable[tuple[Any, Any]]) -> Iterable[tuple[Any, Any]]:
    return (pair for value, label in choices for pair in (label if isinstance(label, list) else [(value, label)]))


def _conceals(field: forms.Field) -> bool:
    widget = field.widget
    return widget.is_hidden or isinstance(widget, forms.PasswordInput) or getattr(widget, "read_only", False)


def _has_initializer(form: type[forms.BaseForm]) -> bool:
    return form.__init__ is not forms.BaseModelForm.__init__
