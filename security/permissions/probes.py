"""Learns what a host's code does with a row by handing it a stand-in, so that no row need be read."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from html import unescape
from inspect import getattr_static, isfunction
from types import MethodType
from typing import Any, NoReturn, TypeVar

from django.core.exceptions import FieldDoesNotExist
from django.db.models import Model
from django.utils.html import strip_tags

from security.page_requests import UnknownKey
from security.savepoints import savepoint

T = TypeVar("T")

# A mask or a cut of any usual kind changes it.
_MARK = "\u2e22{} Abcdefghij 0123456789 klmnopqrst@uvw.xyz 98765-43210\u2e23"
_WHOLE_FORMAT = re.compile(r"[^.]*|.*\.\d+[f%]")


class DependsOnRowError(Exception):
    """The answer may differ from row to row."""


def for_any_row(hook: Callable[[Any], T]) -> T:
    """What a hook answers for every row alike. It may ask whether it has a row, and nothing about it."""
    uses: list[object] = []
    try:
        with savepoint():
            answer = hook(_AnyRow(uses))
    except Exception as error:
        raise DependsOnRowError from error
    if uses:  # The hook caught the error itself.
        raise DependsOnRowError
    return answer


class _AnyRow(UnknownKey):
    def __init__(self, uses: list[object]) -> None:
        self.uses = uses

    def __getattribute__(self, *used: object) -> NoReturn:
        object.__getattribute__(self, "uses").append(used)
        raise DependsOnRowError

    __eq__ = __hash__ = __str__ = __repr__ = __format__ = __int__ = __getattribute__


def printed_by(function: Callable[[Any], object], model: type[Model]) -> frozenset[str]:
    """The paths whose values a function of a row always prints whole. The empty path is the row's own name.

    Nothing counts if it computes with a value, or reads one that it does not print, as a mask does.
    """
    read: set[str] = set()
    with suppress(Exception), savepoint():
        text = unescape(strip_tags(str(function(_Value(model, "", read)))))
        printed = {path for path in ("", *read) if _MARK.format(path) in text}
        # A key is read to make a link.
        others = (path for path in read - printed if not re.search(r"(^|_)(pk|id)$", path))
        if all(any(shown.startswith(f"{path}__") for shown in printed) for path in others):
            return frozenset(printed)
    return frozenset()


def printed_in_name(model: Any) -> frozenset[str]:
    """The paths that every row's `__str__` prints whole."""
    return _printed_by_method(model.__str__, model)


_printed_by_method: Callable[[Any, Any], frozenset[str]] = lru_cache(maxsize=10_000)(printed_by)


class _Value:
    """A row or one of its values. It can only be printed, or followed to another."""

    def __init__(self, model: type[Model] | None, path: str, read: set[str]) -> None:
        self.__model, self.__path, self.__read = model, path, read

    def __getattr__(self, name: str) -> Any:
        if self.__model is None or name.startswith("__"):
            raise AttributeError(name)
        attribute = getattr_static(self.__model, name, None)
        if isinstance(attribute, str):
            return attribute
        if isfunction(attribute):
            return MethodType(attribute, self)
        if isinstance(attribute, property) and attribute.fget and name != "pk":
            return attribute.fget(self)
        related: Any = None
        with suppress(FieldDoesNotExist):
            field = self.__model._meta.get_field(name)
            related = field.related_model if field.name == name and (field.many_to_one or field.one_to_one) else None
        path = f"{self.__path}__{name}" if self.__path else name
        self.__read.add(path)
        return _Value(related, path, self.__read)

    def __str__(self) -> str:
        return _MARK.format(self.__path)

    def __format__(self, spec: str) -> str:
        return str(self) if _WHOLE_FORMAT.fullmatch(spec) and not spec.startswith("%") else ""

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError

    __hash__ = None  # type: ignore[assignment]
