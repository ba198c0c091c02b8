"""The parameters of an admin's forms."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Model

from intents.enums import DataType, ParameterType
from intents.introspection.field_realms import Realms
from intents.introspection.field_types import data_type_of, key_type_of, names_at, unit_of
from intents.introspection.forms import choices_of, form_fields, has_live_choices
from intents.introspection.lists import ListShape
from intents.introspection.texts import say, say_others
from intents.metadata.specs import ParameterSpec, humanize
from realms.columns import field_at, naming_fields


def record_parameter(model: type[Model], realms: Realms) -> ParameterSpec:
    return ParameterSpec(
        name="_record",
        label=say(model._meta.verbose_name),
        parameter_type=ParameterType.OBJECT_PARAMETER,
        data_type=key_type_of(model),
        required=True,
        realm=realms.of_rows(model),
    )


def form_parameters(shape: ListShape, row: Model | None, realms: Realms) -> Iterator[ParameterSpec]:
    model = shape.model
    for name, field in form_fields(shape.admin, shape.request, row).items():
        column = field_at(model, name)
        # A form capitalizes its labels once, in one language. The model's own name is still lazy.
        # On a change form they may also quote the row.
        label = (field.label or "") if row is None else ""
        names = names_at(model, name) if column else [label or humanize(name)]
        if kind := _kind(model, name, field, realms, is_listed=name in shape.mentioned):
            yield ParameterSpec(
                name=name,
                label=say(names[0]),
                synonyms=say_others([*names[1:], label], say(names[0])),
                description=say(column.help_text if hasattr(column, "help_text") else ""),
                parameter_type=ParameterType.ATTRIBUTE_DEFAULT,
                is_collection=isinstance(field, forms.ModelMultipleChoiceField),
                field_path=name,
                **kind,
            )


def _kind(model: type[Model], name: str, field: Any, realms: Realms, *, is_listed: bool) -> dict[str, Any] | None:
    column = field_at(model, name)
    if isinstance(field, forms.ModelChoiceField):
        assert field.queryset is not None, "it would not be fillable"
        return {"data_type": key_type_of(field.queryset.model), "realm": realms.of_rows(field.queryset.model)}
    if isinstance(field, forms.MultipleChoiceField) or not (data_type := data_type_of(field)):
        return None
    if isinstance(field, forms.ChoiceField):
        # Choices that only the form has may be rows' data, so they are read from the live form and never stored.
        stored = choices_of(column) if getattr(column, "choices", None) and not has_live_choices(column) else []
        realm = realms.of_choices(f"{model._meta.label_lower}.{name}", stored)
        return {"data_type": data_type_of(column) or data_type, "realm": realm}
    listed = f"att:{model._meta.label_lower}.{name}"
    if data_type is DataType.CHARACTER and listed in realms and is_listed and name not in naming_fields(model):
        return {"realm": listed}
    return {"data_type": data_type, "unit": unit_of(data_type, name, field.label, field.help_text)}
