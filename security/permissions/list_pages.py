"""Which values a change list prints, and which its sidebar filters by."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import NotRelationField, get_fields_from_path
from django.core.exceptions import FieldDoesNotExist

from security.permissions.probes import printed_by, printed_in_name

NAME = "__str__"
"""Among paths, the row's own name."""

_FILTER_HOOKS = ("__init__", "choices", "field_choices", "queryset")


def printed_paths(model_admin: Any, entries: Iterable[Any]) -> Iterator[str]:
    """The paths whose values these columns or read-only fields print whole."""
    model = model_admin.model
    for entry in entries:
        if isinstance(entry, str) and (field := _field(model, entry)):
            if entry.endswith(field.name):  # `user_id` prints a key, and not whose it is.
                yield entry
        elif function := _function(model_admin, entry):
            paths = {""} if entry == NAME else printed_by(function, model)
            yield from filter(None, paths)
            yield from (NAME, *printed_in_name(model)) if "" in paths else ()
        elif isinstance(entry, str):
            yield entry


def filtered_paths(model_admin: admin.ModelAdmin, list_filter: Iterable[Any]) -> Iterator[str]:
    """The paths whose values the sidebar or the date hierarchy offers. A host's own filter may disguise them."""
    for entry in filter(None, [model_admin.date_hierarchy, *list_filter]):
        path, kind = entry if isinstance(entry, list | tuple) else (entry, None)
        if isinstance(path, str) and (kind is None or _lists_values(kind)):
            yield path


def _lists_values(kind: type) -> bool:
    hooks = filter(None, (getattr(kind, name, None) for name in _FILTER_HOOKS))
    is_stock = all(hook.__module__ == admin.FieldListFilter.__module__ for hook in hooks)
    return is_stock and not issubclass(kind, admin.EmptyFieldListFilter)


@lru_cache(maxsize=10_000)
def _field(model: Any, path: str) -> Any:
    with suppress(FieldDoesNotExist, NotRelationField):
        return get_fields_from_path(model, path)[-1]
    return None


def _function(model_admin: Any, entry: Any) -> Callable[[Any], object] | None:
    """Found in the order in which the admin looks."""
    if callable(entry):
        return entry
    found = getattr(model_admin, entry, None) if entry != NAME else None
    found = found or getattr(model_admin.model, entry, None)
    # What is there but cannot be called, such as a cached property, proves nothing.
    return getattr(found, "fget", found) if found is not None else None
