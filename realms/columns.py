"""Reads a model's columns: where a path leads, which columns are secret, and which name a row."""

import re
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any, TypeVar, cast

from django.contrib.admin.utils import NotRelationField, get_fields_from_path
from django.core.exceptions import FieldDoesNotExist
from django.db import models

from realms.translated_models import is_translation, stored_at, translated_apart
from security.permissions.probes import printed_in_name
from security.scopes import find_admin

_SECRET = re.compile(
    r"pass(word|wd|phrase|code)|secret|token|credential|checksum|signature|verifier|challenge|nonce|card_?number"
    r"|(^|_)(pass|pwd|pin|otp|totp|salt|hash|digest|jti|cvv|cvc|ssn|key|apikey|session_data)(_|$)",
    re.IGNORECASE,
)
# A code or a number is a name, unless its model hands out credentials or holds payment cards.
_SECRET_ON_MODEL = re.compile(
    r"(grant|token|otp|verification|confirmation|invitation|reset)\w*\.(\w+_)?code$"
    r"|(bank|credit|debit|payment)card\.number$",
    re.IGNORECASE,
)
# A short `key` is a reference such as "AB-12", unless its model's name says otherwise.
_LONGEST_REFERENCE = 16
_CREDENTIALS = re.compile(
    r"key|token|secret|credential|auth|otp|device|licen[cs]e|invit|confirm|verif|reset", re.IGNORECASE
)
_CONVENTIONAL_NAMES = ("name", "title", "label", "subject", "first_name", "last_name", "username", "code", "number")

F = TypeVar("F", bound=Callable[..., Any])


def _cached(function: F) -> F:
    """Keeps the signature, which `lru_cache` replaces with one that mypy refuses model classes for."""
    return cast(F, lru_cache(maxsize=10_000)(function))


@_cached
def field_at(model: type[models.Model], path: str) -> Any:
    """The field or relation at the end of a lookup path, or None."""
    try:
        return get_fields_from_path(model, path)[-1]
    except (FieldDoesNotExist, NotRelationField):
        return None


def is_text(field: Any) -> bool:
    return isinstance(field, models.CharField | models.TextField) and not field.choices


def is_secret(field: Any) -> bool:
    if isinstance(field, models.BinaryField) or "encrypt" in type(field).__name__.lower():
        return True
    if not isinstance(field, models.CharField | models.TextField | models.UUIDField | models.IntegerField):
        return False
    if not field.name:  # An annotation's.
        return False
    if field.name == "key" and isinstance(field, models.CharField) and not _CREDENTIALS.search(field.model.__name__):
        return (field.max_length or _LONGEST_REFERENCE + 1) > _LONGEST_REFERENCE
    return is_secret_name(field.name) or bool(_SECRET_ON_MODEL.search(f"{field.model.__name__}.{field.name}"))


@_cached
def is_secret_name(name: str) -> bool:
    return bool(_SECRET.search(name))


def naming_fields(model: type[models.Model]) -> tuple[str, ...]:
    """The columns that people name a row by: those that `__str__` reads, and identifiers that the admin searches."""
    model_admin = find_admin(model)
    return _naming_fields(model, tuple(model_admin.search_fields or ()) if model_admin else ())


@_cached
def _naming_fields(model: type[models.Model], search_fields: tuple[str, ...]) -> tuple[str, ...]:
    own = {f.name: f for f in model._meta.concrete_fields if not is_translation(f)}
    columns = {name: f for name, f in (translated_apart(model) | own).items() if _can_name(f)}
    searched = [name.lstrip("^=@").split("__")[0] for name in search_fields]
    names = [name for name in _attributes_read(model, "__str__") if name in columns]
    names += [name for name in _CONVENTIONAL_NAMES if name in columns and (not names or name in searched)]
    if "first_name" in columns and "last_name" in columns:
        names += ["first_name", "last_name"]
    for name, field in columns.items():
        is_identifier = field.unique or isinstance(field, models.EmailField)
        if field.primary_key or (is_identifier and name in searched):
            names.append(name)
    names += [name for name in columns if name in printed_in_name(model)]
    return tuple(dict.fromkeys(path for name in names for path in stored_at(model, name)))


def _can_name(field: Any) -> bool:
    return (is_text(field) or isinstance(field, models.GenericIPAddressField)) and not is_secret(field)


@_cached
def shown_fields(model: type[models.Model], depth: int = 2) -> frozenset[Any]:
    """The columns that a row's `__str__` may show, those of related rows included."""
    names = _attributes_read(model, "__str__")
    shown = set()
    for field in filter(None, (model._meta.pk if name == "pk" else field_at(model, name) for name in names)):
        if not field.is_relation:
            shown.add(field)
        elif field.related_model and depth:
            related = field.related_model
            shown |= {*shown_fields(related, depth - 1), *(f for f in related._meta.concrete_fields if f.name in names)}
    return frozenset(shown)


@_cached
def read_by_name(model: type[models.Model]) -> frozenset[str]:
    """The attributes that a row's `__str__` reads, whether or not it prints them."""
    # A user's is read with `getattr`, so the code does not name it.
    read = (*_attributes_read(model, "__str__"), *printed_in_name(model))
    # A translation that is kept apart is often asked for by a name in quotes, which is not among those.
    return frozenset(path for name in (*read, *translated_apart(model)) for path in stored_at(model, name))


def has_secret_key(model: type[models.Model]) -> bool:
    """Whether a link to one of its rows would spell out a secret."""
    return is_secret(model._meta.pk)


def describe(row: models.Model) -> str:
    """What a row is called: its `__str__`, unless that shows a secret."""
    model = type(row)
    if any(map(is_secret, shown_fields(model))):
        names = (name for name in naming_fields(model) if name in printed_in_name(model))
        return " ".join(str(getattr(row, name)) for name in names) or str(model._meta.verbose_name)
    return str(row)


def _attributes_read(model: type[models.Model], method: str, depth: int = 2) -> list[str]:
    """The attribute names in a method's code, and in the methods and properties that it uses."""
    attribute = getattr(model, method, None)
    code = getattr(getattr(attribute, "fget", attribute), "__code__", None)
    if not isinstance(code, CodeType) or depth < 0:
        return []
    nested = (name for inner in code.co_consts if isinstance(inner, CodeType) for name in inner.co_names)
    names = (*code.co_names, *nested)
    return [found for name in names for found in (name, *_attributes_read(model, name, depth - 1))]
