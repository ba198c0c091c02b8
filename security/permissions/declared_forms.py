"""Reads a form that Django builds from an admin's options without building it for each request.

What Django makes of the options is the same for everyone, and is kept. The host's own hooks are asked every time.
"""

import copy
from functools import partial
from typing import Any

from django.contrib.admin.options import BaseModelAdmin
from django.db.models import Model
from django.http import HttpRequest

from security.permissions.probes import DependsOnRowError
from security.permissions.record_pages import Widgets, has_own_initializer, overrides, read_widgets, shown_names

Form = tuple[list[Any], Widgets]
"""The entries of a page's fieldsets, and their widgets."""

_BUILDING_HOOKS = ("get_fieldsets", "get_fields", "get_exclude", "get_form", "get_formset", "formfield_for_dbfield")
_CHOICE_HOOKS = ("formfield_for_foreignkey", "formfield_for_manytomany", "formfield_for_choice_field")
_OPTIONS = ("fields", "fieldsets", "exclude", "form", "formfield_overrides")

_kept: dict[tuple[object, ...], Form] = {}


def is_declared(model_admin: Any) -> bool:
    """Whether the host's hooks decide no more than what is read-only, and how choices are offered."""
    if overrides(model_admin, *_BUILDING_HOOKS) or has_own_initializer(model_admin.form):
        return False
    # Django leaves out a relation that has a model of its own in between, and this hook may put it back.
    through = (field.remote_field.through for field in model_admin.model._meta.many_to_many)
    return all(model._meta.auto_created for model in through) or not overrides(model_admin, "formfield_for_manytomany")


def declared_form(model_admin: Any, request: HttpRequest, row: Model) -> Form:
    locked = list(model_admin.get_readonly_fields(request, row))
    if not all(isinstance(entry, str) or entry in model_admin.readonly_fields for entry in locked):
        raise DependsOnRowError  # A function that is made for each request would fill the memory.
    key = type(model_admin), model_admin.model, repr([locked, *(getattr(model_admin, name) for name in _OPTIONS)])
    if key not in _kept:
        _kept[key] = _without_hooks(model_admin, request, locked)
    names, widgets = _kept[key]
    if not overrides(model_admin, *_CHOICE_HOOKS):
        return names, widgets
    opts = model_admin.model._meta
    offering = {field.name for field in (*opts.fields, *opts.many_to_many) if field.is_relation or field.choices}
    asked = [name for name in names if name in offering and name not in locked]
    hers = read_widgets(model_admin, request, row, fields=asked)
    labels = {name: label for name, label in widgets.labels.items() if name not in asked}
    return names, Widgets(widgets.concealing.difference(asked) | hers.concealing, {**labels, **hers.labels})


def _without_hooks(model_admin: Any, request: HttpRequest, locked: list[Any]) -> Form:
    plain, blank = copy.copy(model_admin), getattr(model_admin, "parent_model", model_admin.model)()
    plain.get_readonly_fields = lambda *_args, **_kwargs: locked
    for hook in _CHOICE_HOOKS:
        setattr(plain, hook, partial(getattr(BaseModelAdmin, hook), plain))
    return shown_names(plain, request, blank), read_widgets(plain, request, blank)
