"""Moves functions between their specs and their tables."""

from typing import Any

from django.db.models import Model, QuerySet

from assistant.functions.specs import PROGRAM, FunctionSpec, OptionSpec, resolver_name
from assistant.models import Function, FunctionOption, FunctionParameter
from intents.metadata.store import security_spec
from realms.models import Realm

_FUNCTION = ("title", "description", "examples", "is_enabled", "ask_for_confirmation")
_PARAMETER = (
    "name",
    "label",
    "synonyms",
    "description",
    "parameter_type",
    "data_type",
    "required",
    "permission",
    "is_collection",
)


def stored_functions() -> QuerySet[Function]:
    return Function.objects.select_related("activity").prefetch_related("parameters__realm", "confirm_options")


def function_spec(row: Function) -> FunctionSpec:
    parameters = [
        {**_read(parameter, *_PARAMETER), "realm": parameter.realm.name if parameter.realm else ""}
        for parameter in row.parameters.all()
    ]
    return FunctionSpec.model_validate(
        {
            **_read(row, *_FUNCTION),
            "name": resolver_name(row.name),
            "program": PROGRAM,
            "object_name": row.name,
            "security": security_spec(row.activity, row.permission),
            "parameters": parameters,
            "confirm_options": [_read(option, *OptionSpec.model_fields) for option in row.confirm_options.all()],
        }
    )


def save_function(spec: FunctionSpec, **extra: Any) -> None:
    """Its realms must have been saved. The activity is an operator's, and stays."""
    columns = spec.model_dump(mode="json", include=set(_FUNCTION))
    columns |= {"permission": spec.security.permission, "is_retired": False, **extra}
    row, _is_new = Function.objects.update_or_create(name=spec.object_name, defaults=columns)
    realms = Realm.objects.in_bulk([parameter.realm for parameter in spec.parameters], field_name="name")
    row.parameters.all().delete()
    FunctionParameter.objects.bulk_create(
        FunctionParameter(function=row, realm=realms.get(p.realm), **p.model_dump(mode="json", include=set(_PARAMETER)))
        for p in spec.parameters
    )
    row.confirm_options.all().delete()
    FunctionOption.objects.bulk_create(FunctionOption(function=row, **o.model_dump()) for o in spec.confirm_options)


def _read(row: Model, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
