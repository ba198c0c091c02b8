"""The parameter that a Python type stands for."""

from datetime import date, datetime
from decimal import Decimal
from enum import Enum
from typing import Any

from django.apps import apps
from django.db import models

from intents.enums import DataType
from intents.metadata.generation.fields import key_type_of
from intents.metadata.generation.realms import Realms
from intents.metadata.specs import humanize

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
        realm = realms.of_choices(f"{_app_label(annotation)}.{annotation.__qualname__}", choices)
        return {"data_type": DataType.INTEGER if is_numbered else DataType.CHARACTER, "realm": realm}
    return {"data_type": _SCALARS[annotation]} if annotation in _SCALARS else None


def _app_label(enumeration: type) -> str:
    app = apps.get_containing_app_config(enumeration.__module__)
    return app.label if app else enumeration.__module__
