"""Finds where a model keeps a translated field, without importing the package that translates it.

django-modeltranslation adds a column for each language. django-parler keeps a row for each in another table.
"""

from typing import Any

from django.db.models import Model
from django.utils.translation import get_language


def is_translation(field: Any) -> bool:
    return hasattr(field, "translated_field")


def translated_apart(model: type[Model]) -> dict[str, Any]:
    """The fields of the model's table of translations, by name."""
    return {
        field.name: field
        for relation in _translation_tables(model)
        for field in relation.related_model._meta.concrete_fields
        if not (field.primary_key or field.is_relation or field.name == "language_code")
    }


def stored_at(model: type[Model], name: str) -> list[str]:
    """The paths of a field's values in every language."""
    for relation in _translation_tables(model):
        if getattr(translated_apart(model).get(name), "model", None) is relation.related_model:
            return [f"{relation.name}__{name}"]
    return [name, *(field.name for field in _columns(model, name))]


def in_active_language(model: type[Model], path: str) -> str:
    """The column that a filter on this path would compare."""
    active = (get_language() or "").lower()
    columns = {field.language.lower(): field.name for field in _columns(model, path)}
    return str(columns.get(active) or columns.get(active.partition("-")[0]) or path)


def _columns(model: type[Model], name: str) -> list[Any]:
    fields: Any = model._meta.concrete_fields
    return [field for field in fields if is_translation(field) and field.translated_field.name == name]


def _translation_tables(model: type[Model]) -> list[Any]:
    relations: Any = (relation for relation in model._meta.related_objects if relation.field.name == "master")
    return [relation for relation in relations if hasattr(relation.related_model, "language_code")]
