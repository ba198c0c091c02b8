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

_FORM_HOOKS = (
    *("get_fieldsets", "get_fields", "get_exclude", "get_readonly_fields", "get_form", "get_formset"),
    *(f"formfield_for_{kind}" for kind in ("dbfield", "foreignkey", "manytomany", "choice_field")),
)
_FORM_OPTIONS = ("fields", "fieldsets", "exclude", "readonly_fields", "form", "formfield_overrides")


@dataclass(frozen=True)
class Widgets:
    concealing: frozenset[str]
    """The fields whose widgets do not print their values."""
    labels: Mapping[str, Label]
    """What a relation's widget calls its rows, where that is not their name."""


def overrides(model_admin: object, *hooks: str) -> bool:
    """Whether any of these hooks is not Django's plain one."""
    found = (getattr(model_admin, hook, None) for hook in hooks)
    # A wrapper may have taken the name and the module of the hook that it wraps.
    return any(
        hook and (getattr(hook, "__module__", "") != InlineModelAdmin.__module__ or hasattr(hook, "__wrapped__"))
        for hook in found
    )


def fixed_form_key(model_admin: Any) -> tuple[object, ...] | None:
    """All that a form depends on, if it is declared and so is the same for every user and row."""
    if overrides(model_admin, *_FORM_HOOKS) or _has_initializer(model_admin.form):
        return None
    return type(model_admin), model_admin.model, repr([getattr(model_admin, name) for name in _FORM_OPTIONS])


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


def read_widgets(model_admin: Any, request: HttpRequest, row: Model) -> Widgets:
    """A form is instantiated only if that may change its fields."""
    disguised: set[str] = set()
    if isinstance(model_admin, InlineModelAdmin):
        formset = model_admin.get_formset(request, row)
        fields = formset(instance=row).empty_form.fields if _has_initializer(formset.form) else formset.form.base_fields
    elif _has_initializer(form_class := model_admin.get_form(request, row)):
        form = form_class(instance=row)
        fields, texts = form.fields, {name: text for name, text in vars(row).items() if text and isinstance(text, str)}
        disguised = {name for name, text in texts.items() if name in fields and form[name].initial != text}
    else:
        fields = form_class.base_fields
    labels = {name: label for name, field in fields.items() if (label := own_label(field))}
    return Widgets(frozenset(name for name, field in fields.items() if name in disguised or _conceals(field)), labels)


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
