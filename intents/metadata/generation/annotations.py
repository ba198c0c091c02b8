"""The parameter that a Python type stands for."""

from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from typing import Any

from django.apps import apps
from django.db import models

from intents.enums import DataType
from intents.introspection.field_realms import Realms
from intents.introspection.field_types import key_type_of
from intents.introspection.forms import choices_of, has_live_choices
from intents.metadata.specs import humanize
from realms.columns import field_at
from security.specs import find_model

_SCALARS = {
    str: DataType.CHARACTER,
    int: DataType.INTEGER,
    float: DataType.NUMERIC,
    Decimal: DataType.NUMERIC,
    bool: DataType.BOOLEAN,
    date: DataType.DATE,
    datetime: DataType.DATETIME,
}


def kind_of(annotation: Any, realms: Realms) -> dict[str, Any] | None:
    """The `data_type` and `realm` of a model, an enumeration or a scalar type. None for any other."""
    if not isinstance(annotation, type):
        return None
    if issubclass(annotation, models.Model):
        return {"data_type": key_type_of(annotation), "realm": realms.of_rows(annotation)}
    if issubclass(annotation, Enum):
        choices = [(member.value, getattr(member, "label", humanize(member.name))) for member in annotation]
        is_numbered = all(isinstance(value, int) for value, _label in choices)
        realm = realms.of_choices(_domain(annotation, choices), choices)
        return {"data_type": DataType.INTEGER if is_numbered else DataType.CHARACTER, "realm": realm}
    return {"data_type": _SCALARS[annotation]} if annotation in _SCALARS else None


def _domain(enumeration: type, choices: list[tuple[Any, object]]) -> str:
    """`File.Status` shares the realm of the field `File.status` whose choices it gives."""
    name = f"{_app_label(enumeration)}.{enumeration.__qualname__}"
    label, _dot, field_name = name.lower().rpartition(".")
    field = field_at(model, field_name) if (model := find_model(label)) else None
    is_its_own = getattr(field, "choices", None) and not has_live_choices(field)
    return name.lower() if is_its_own and dict(choices_of(field)).keys() == dict(choices).keys() else name


def _app_label(enumeration: type) -> str:
    app = apps.get_containing_app_config(enumeration.__module__)
    return app.label if app else enumeration.__module__
