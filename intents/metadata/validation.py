"""What a resolver needs from the project's code and from the rest of the metadata."""

from collections.abc import Iterator, Mapping

from intents.language.units import dimension_of
from intents.metadata.specs import ParameterSpec, ResolverSpec
from intents.programs import find_program, program_names
from realms.specs import RealmSpec
from security.scopes import find_scope
from security.specs import SecuritySpec, find_model, model_of_permission

Problem = tuple[str, str]
"""The path of a field, and what to do about it."""


def resolver_problems(resolver: ResolverSpec, realms: Mapping[str, RealmSpec]) -> Iterator[Problem]:
    program = find_program(resolver.program)
    if program is None:
        yield (
            "program",
            f"unknown program {resolver.program!r}; use one of {', '.join(program_names())}, or register it",
        )
    else:
        yield from (("object_name", problem) for problem in program.problems(resolver))
    yield from ((f"security.{field}", problem) for field, problem in _security_problems(resolver.security))
    for number, parameter in enumerate(resolver.parameters):
        for field, problem in _parameter_problems(parameter, realms, bool(program and program.needs_scopes)):
            yield f"parameters[{number}].{field}", problem


def _security_problems(security: SecuritySpec) -> Iterator[Problem]:
    if "." in security.transaction_name and not find_model(security.transaction_name):
        yield "transaction_name", f"there is no model {security.transaction_name!r}; name one as app_label.model"
    elif security.standard_permission and not model_of_permission(security.standard_permission):
        yield "standard_activity_type", f"there is no permission {security.standard_permission!r}; add it to the model"
    yield from _permission_problems(security.permission)


def _permission_problems(permission: str) -> Iterator[Problem]:
    if permission and not model_of_permission(permission):
        yield "permission", f"unknown permission {permission!r}; name one that a model declares, as app_label.codename"


def _parameter_problems(
    parameter: ParameterSpec, realms: Mapping[str, RealmSpec], needs_scope: bool
) -> Iterator[Problem]:
    realm = realms.get(parameter.realm)
    if parameter.realm and realm is None:
        yield "realm", f"unknown realm {parameter.realm!r}; define it under `realms`"
    elif needs_scope and realm and realm.model_class and not find_scope(realm.model_class):
        yield "realm", f"{realm.model} has no scope; register one with @scope in an app's usher.py, or give it an admin"
    if parameter.unit and not dimension_of(parameter.unit):
        yield "unit", f"unknown unit {parameter.unit!r}; use a singular English one, such as minute or byte"
    yield from _permission_problems(parameter.permission)
