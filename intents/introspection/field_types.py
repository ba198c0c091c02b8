"""What a model's or a form's field makes of a parameter: its data type, its unit and its names."""

from typing import Any

from django import forms
from django.contrib.admin.utils import get_fields_from_path
from django.db import models
from django.utils.text import format_lazy

from intents.enums import DataType
from intents.language.languages import DEFAULT, get_language
from intents.language.units import unit_in
from intents.metadata.specs import humanize
from realms.columns import field_at

# The first row that fits decides, so a subclass stands before its base.
DATA_TYPES: list[tuple[Any, DataType]] = [
    (models.BooleanField | forms.BooleanField, DataType.BOOLEAN),
    (models.DateTimeField | forms.DateTimeField | forms.SplitDateTimeField, DataType.DATETIME),
    (models.DateField | forms.DateField, DataType.DATE),
    (models.DecimalField | models.FloatField | forms.DecimalField | forms.FloatField, DataType.NUMERIC),
    (models.IntegerField | forms.IntegerField, DataType.INTEGER),
    (models.CharField | models.TextField | forms.CharField | forms.ChoiceField, DataType.CHARACTER),
]


def data_type_of(field: Any) -> DataType | None:
    return next((data_type for classes, data_type in DATA_TYPES if isinstance(field, classes)), None)


def key_type_of(model: type[models.Model]) -> DataType:
    key = model._meta.pk
    return data_type_of(getattr(key, "target_field", key)) or DataType.CHARACTER


def unit_of(data_type: DataType, *texts: object) -> str:
    if data_type not in (DataType.INTEGER, DataType.NUMERIC):
        return ""
    return next(filter(None, (unit_in(str(text), get_language(DEFAULT)) for text in texts)), "")


def label_of(field: Any) -> object:
    return getattr(field, "verbose_name", None) or field.related_model._meta.verbose_name


def names_at(model: type[models.Model], path: str) -> list[object]:
    """What the field at a path is called, best first."""
    if not field_at(model, path):
        return [humanize(path)]
    *steps, field = get_fields_from_path(model, path)
    related = field.related_model
    is_reverse_to_many = isinstance(field, models.ForeignObjectRel) and field.multiple
    label = related._meta.verbose_name_plural if related and is_reverse_to_many else label_of(field)
    names = [label, humanize(field.name)]
    if steps:
        names.append(format_lazy("{} {}", label_of(steps[-1]), label_of(field)))
    if related:
        names += [related._meta.verbose_name] if related is not model else []
    return names
