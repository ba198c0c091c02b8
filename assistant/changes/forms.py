"""Fills in an admin's forms as a browser would, so that only the named fields change.

A round trip through a form is lossy: it trims text, drops microseconds, and forgets related rows that the form does
not offer. So the other fields are validated as usual, and then keep exactly what is stored.
"""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import FieldDoesNotExist
from django.forms.formsets import INITIAL_FORM_COUNT, TOTAL_FORM_COUNT
from django.http import QueryDict

from intents.introspection.forms import widget_of


class ReadOnlyError(Exception):
    """This row's form does not let her edit one of the fields."""


class _Wrapper:
    """Stands in for a form's or a formset's class. A subclass would lose what a host did to `base_fields`."""

    def __init__(self, wrapped: Any) -> None:
        self.wrapped = wrapped

    def __getattr__(self, name: str) -> Any:
        return getattr(self.wrapped, name)


class FilledForm(_Wrapper):
    def __init__(self, wrapped: Any, values: Mapping[str, Any], *, is_exact: bool = False) -> None:
        """With `is_exact` the values were stored before, and are to come back as they were."""
        super().__init__(wrapped)
        self.values, self.is_exact = values, is_exact

    def __call__(self, data: QueryDict | None = None, files: Any = None, **options: Any) -> Any:
        shown = self.wrapped(**options)
        if data is None:
            return shown
        if any(name not in shown.fields or shown.fields[name].disabled for name in self.values):
            raise ReadOnlyError
        _fill(data, shown, self.values)
        form = self.wrapped(data, files, **options)
        _hold(form, self.values, is_exact=self.is_exact)
        return form


class FilledFormSet(_Wrapper):
    """An inline with its rows as they are, and no extra ones."""

    def __init__(self, wrapped: Any, post: QueryDict) -> None:
        super().__init__(wrapped)
        self.post = post

    def __call__(self, data: QueryDict | None = None, files: Any = None, **options: Any) -> Any:
        shown = self.wrapped(**options)
        if data is None:
            return shown
        for count in (TOTAL_FORM_COUNT, INITIAL_FORM_COUNT):
            self.post[shown.add_prefix(count)] = str(shown.initial_form_count())
        for form in shown.initial_forms:
            _fill(self.post, form, {})
        formset = self.wrapped(data=self.post, files=files, **options)
        for form in formset.forms:
            _hold(form, {})
        return formset


def _fill(data: QueryDict, form: Any, values: Mapping[str, Any]) -> None:
    """The host's own code may read the post, so it holds every field."""
    for bound in form:
        field = bound.field
        if not (isinstance(field, forms.FileField) or _is_write_only(field)):
            value = values.get(bound.name, bound.initial)
            if isinstance(field, forms.ModelMultipleChoiceField) and bound.name in values:
                value = _offered_or_new(field, value, _stored(form, bound.name))
            _enter(data, widget_of(field), bound.html_name, field.prepare_value(value))


def _enter(data: QueryDict, widget: Any, name: str, value: Any) -> None:
    if isinstance(widget, forms.MultiWidget):
        parts: Any = value if isinstance(value, list | tuple) else widget.decompress(value)
        for inner, suffix, part in zip(widget.widgets, vars(widget)["widgets_names"], parts, strict=False):
            _enter(data, inner, name + suffix, part)
    elif isinstance(widget, forms.CheckboxInput):
        if widget.check_test(value):
            data[name] = "on"
    elif isinstance(written := widget.format_value(value), list):
        data.setlist(name, written)
    else:
        data[name] = "" if written is None else str(written)


def _hold(form: Any, values: Mapping[str, Any], *, is_exact: bool = False) -> None:
    for name, field in form.fields.items():
        field.show_hidden_initial = False
        if isinstance(field, forms.FileField) or _is_write_only(field):
            continue  # Left blank, as in the browser.
        stored, is_set = _stored(form, name), name in values
        if isinstance(field, forms.ModelMultipleChoiceField) and stored is not None:
            field.clean = _with_members(field, values.get(name, stored), stored)  # type: ignore[method-assign, assignment]
        elif not isinstance(field, forms.ModelChoiceField) and _model_field(form, name) and (is_exact or not is_set):
            field.clean = _keeping(field.clean, values.get(name, stored), _model_field(form, name))
        if not is_set:
            field.disabled = True  # Django then takes its initial value, whatever its widget would have posted.
            field.has_changed = lambda *_values: False  # A JSON field compares them even so.


def _keeping(clean: Callable[[Any], Any], kept: Any, column: Any) -> Callable[[Any], Any]:
    def keep(value: Any) -> Any:
        cleaned = clean(value)
        if cleaned is None and kept == "" and column.get_prep_value(kept) is None:
            return None  # The column reads NULL as blank text, which would count as a duplicate where it is unique.
        # A form that holds the value in another type converts it back by itself.
        is_alike = isinstance(kept, type(cleaned)) or (cleaned in (None, "") and not str(kept or "").strip())
        return kept if is_alike or (kept is None and not cleaned) else cleaned

    return keep


def _with_members(field: Any, wanted: list[Any], stored: list[Any]) -> Callable[[Any], Any]:
    """Members that the form does not offer stay, since she could neither see nor choose them."""
    clean = field.clean

    def keep(_value: Any) -> Any:
        chosen = _offered_or_new(field, wanted, stored)
        cleaned = clean(field.prepare_value(chosen))
        if len(chosen) == len(wanted):
            return cleaned
        return field.queryset.model._base_manager.filter(pk__in=[row.pk for row in wanted])

    return keep


def _offered_or_new(field: Any, wanted: list[Any], stored: list[Any] | None) -> list[Any]:
    """A new member that is not offered is left in, for the form to refuse."""
    present = {row.pk for row in stored or ()}
    hidden = present - set(field.queryset.filter(pk__in=present).values_list("pk", flat=True))
    return [row for row in wanted if row.pk not in hidden]


def _model_field(form: Any, name: str) -> Any:
    try:
        field = form.instance._meta.get_field(name)
    except FieldDoesNotExist:
        return None
    return field if hasattr(field, "value_from_object") else None


def _stored(form: Any, name: str) -> Any:
    field = _model_field(form, name)
    return field.value_from_object(form.instance) if field else None


def _is_write_only(field: forms.Field) -> bool:
    return isinstance(field.widget, forms.PasswordInput) and not field.widget.render_value


def write_only_fields(form: Any) -> list[str]:
    """The model's fields whose stored value the form never shows, so that saving it may blank them."""
    return [name for name, field in form.fields.items() if _is_write_only(field) and _model_field(form, name)]
