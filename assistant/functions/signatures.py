"""Reads a handler's parameters from its signature and docstring, and holds values to their types."""

import inspect
import json
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, date, datetime
from decimal import Decimal
from enum import Enum
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import docstring_parser
from django.db.models import Model
from django.utils.functional import Promise
from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from assistant.functions import Declaration, Parameter

LARGEST_NUMBER = 2**63 - 1
MOST_LEADING_ZEROS = 30


@dataclass(frozen=True)
class Input:
    """One of a handler's parameters."""

    name: str
    type: Any
    notes: Parameter
    constraints: tuple[Any, ...]
    """The rest of its `Annotated`, for pydantic."""
    has_default: bool
    is_nullable: bool
    is_list: bool = False
    """It takes several rows, and `type` is their model."""
    field: FieldInfo | None = None
    """Where pydantic's `Field` gives its default, which Python would not pass by itself."""

    @property
    def required(self) -> bool:
        return not (self.has_default or self.is_nullable)

    @property
    def model(self) -> "type[Model] | None":
        return self.type if inspect.isclass(self.type) and issubclass(self.type, Model) else None

    def default(self) -> Any:
        """What the handler must be given when the argument is left out."""
        return self.field.get_default(call_default_factory=True, validated_data={}) if self.field else None

    @cached_property
    def choices(self) -> dict[str, Any]:
        """An enumeration's members, by the text of their values."""
        if get_origin(self.type) is Literal:
            return {str(value): value for value in get_args(self.type)}
        is_enum = inspect.isclass(self.type) and issubclass(self.type, Enum)
        return {str(member.value): member for member in self.type} if is_enum else {}

    def convert(self, value: object) -> Any:
        """The handler's value for a JSON one. Raises ValueError, and guesses nothing: "3" is no integer."""
        if self.choices:
            if str(value) not in self.choices:
                raise ValueError("not one of the choices")
            return self.choices[str(value)]
        if self.type is int and isinstance(value, float) and value.is_integer():
            value = int(value)
        if self.type in (date, datetime) and str(value)[4:5] != "-":
            raise ValueError("pydantic would read digits as a timestamp")
        converted = self._adapter.validate_json(json.dumps(value, allow_nan=False), strict=True)
        if not _is_storable(converted):
            raise ValueError("beyond what a database holds")
        return converted

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        annotation: Any = Annotated[self.type, *self.constraints] if self.constraints else self.type
        return TypeAdapter(annotation)


def _is_storable(value: object) -> bool:
    if isinstance(value, Decimal) and value.adjusted() < -MOST_LEADING_ZEROS:
        return False
    if isinstance(value, int | float | Decimal):
        return -LARGEST_NUMBER <= value <= LARGEST_NUMBER
    if isinstance(value, datetime):
        return MINYEAR < value.year < MAXYEAR  # It must survive a change of time zone.
    return not (isinstance(value, str) and "\0" in value)


@cache
def inputs_of(declaration: Declaration) -> dict[str, Input]:
    """Every parameter after `call`. One with no annotation is a string."""
    hints = get_type_hints(declaration.handler, include_extras=True)
    documented = {item.arg_name: item.description or "" for item in _docstring(declaration).params}
    _call, *parameters = inspect.signature(declaration.handler).parameters.values()
    return {p.name: _input(p, hints.get(p.name, str), documented.get(p.name, "")) for p in parameters}


def summary_of(declaration: Declaration) -> str:
    """The docstring's first paragraph."""
    return (_docstring(declaration).description or "").partition("\n\n")[0]


def _docstring(declaration: Declaration) -> docstring_parser.Docstring:
    return docstring_parser.parse(inspect.getdoc(declaration.handler) or "")


def _input(parameter: inspect.Parameter, annotation: Any, documented: str) -> Input:
    annotation, extras, is_nullable = _unwrap(annotation)
    default = parameter.default
    extras += [default] if isinstance(default, FieldInfo) else []
    has_plain_default = default is not parameter.empty and not isinstance(default, FieldInfo)
    fields = [extra for extra in extras if isinstance(extra, FieldInfo)]
    field = None if has_plain_default else next((one for one in reversed(fields) if not one.is_required()), None)
    notes = next((extra for extra in extras if isinstance(extra, Parameter)), Parameter())
    texts = [extra.description if isinstance(extra, FieldInfo) else extra for extra in extras]
    annotated = next((text for text in texts if isinstance(text, str | Promise)), "")
    label = notes.label or next((one.title for one in fields if one.title), "")
    item = get_args(annotation)[0] if get_origin(annotation) is list and get_args(annotation) else None
    is_list = inspect.isclass(item) and issubclass(item, Model)
    others = [extra for extra in extras if not isinstance(extra, Parameter | str | Promise)]
    return Input(
        name=parameter.name,
        type=item if is_list else annotation,
        notes=Parameter(notes.description or annotated or documented, label=label, permission=notes.permission),
        constraints=tuple(c for extra in others for c in (extra.metadata if isinstance(extra, FieldInfo) else [extra])),
        has_default=has_plain_default or field is not None,
        is_nullable=is_nullable,
        is_list=is_list,
        field=field,
    )


def _unwrap(annotation: Any) -> tuple[Any, list[Any], bool]:
    """The type within `Annotated` and `| None`, in either order; the annotations; and whether None is allowed."""
    origin, members = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner, extras, is_nullable = _unwrap(members[0])
        return inner, [*extras, *members[1:]], is_nullable
    if origin in (Union, UnionType) and len(members) == 2 and NoneType in members:
        inner, extras, _is_nullable = _unwrap(next(member for member in members if member is not NoneType))
        return inner, extras, True
    return annotation, [], False
