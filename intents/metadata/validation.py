"""What a resolver needs from the project's code and from the rest of the metadata."""

from collections.abc import Callable, Container, Iterator, Mapping

from django.utils.translation import gettext as _

from intents.enums import TermKind
from intents.language.units import dimension_of
from intents.metadata.specs import ParameterSpec, ResolverSpec, TermSpec
from intents.programs import find_program, program_names
from intents.query import serialization
from intents.query.errors import InvalidQueryError
from realms.columns import field_at
from realms.specs import RealmSpec
from realms.validation import Problem
from security.scopes import find_scope
from security.specs import SecuritySpec, find_model, model_of_permission


def resolver_problems(resolver: ResolverSpec, realms: Mapping[str, RealmSpec]) -> Iterator[Problem]:
    program = find_program(resolver.program)
    if program is None:
        problem = _("unknown program %(name)r; use one of %(names)s, or register it")
        yield "program", problem % {"name": resolver.program, "names": ", ".join(program_names())}
    else:
        yield from (("object_name", problem) for problem in program.problems(resolver))
    yield from ((f"security.{field}", problem) for field, problem in _security_problems(resolver.security))
    for number, parameter in enumerate(resolver.parameters):
        for field, problem in _parameter_problems(parameter, realms, bool(program and program.needs_scopes)):
            yield f"parameters[{number}].{field}", problem


def _security_problems(security: SecuritySpec) -> Iterator[Problem]:
    if "." in security.transaction_name and not find_model(security.transaction_name):
        problem = _("there is no model %(model)r; name an installed one as app_label.model")
        yield "transaction_name", problem % {"model": security.transaction_name}
    elif security.standard_permission and not model_of_permission(security.standard_permission):
        problem = _("there is no permission %(name)r; add it to the model")
        yield "standard_activity_type", problem % {"name": security.standard_permission}
    yield from _permission_problems(security.permission)


def _permission_problems(permission: str) -> Iterator[Problem]:
    if permission and not model_of_permission(permission):
        problem = _("unknown permission %(name)r; name one that a model declares, as app_label.codename")
        yield "permission", problem % {"name": permission}


def _parameter_problems(
    parameter: ParameterSpec, realms: Mapping[str, RealmSpec], needs_scope: bool
) -> Iterator[Problem]:
    realm = realms.get(parameter.realm)
    if parameter.realm and realm is None:
        yield "realm", _("unknown realm %(name)r; define it under `realms`") % {"name": parameter.realm}
    elif needs_scope and realm and realm.model_class and not find_scope(realm.model_class):
        problem = _("%(model)s has no scope; register one with @scope in an app's usher.py, or give it an admin")
        yield "realm", problem % {"model": realm.model}
    if parameter.unit and not dimension_of(parameter.unit):
        problem = _("unknown unit %(name)r; use a singular English one, such as minute or byte")
        yield "unit", problem % {"name": parameter.unit}
    yield from _permission_problems(parameter.permission)


def term_problems(term: TermSpec, resolvers: Callable[[], Container[str]]) -> Iterator[Problem]:
    if term.kind is TermKind.PAGE:
        if term.target not in resolvers():
            yield "target", f"there is no resolver {term.target!r}; generate or load it first"
    elif not (model := find_model(term.target)) or model._meta.label_lower != term.target:
        yield "target", f"there is no model {term.target!r}; write it as app_label.model, in lower case"
    elif term.is_defined:
        yield from _query_problems(term)
    elif term.field and (field := field_at(model, term.field)) is None:
        yield "field", f"{term.target} has no field {term.field!r}; give the field's name in the model"
    elif term.value and term.value not in (
        choices := [str(value) for value, _label in getattr(field, "flatchoices", ())]
    ):
        yield "value", f"{term.field} has no choice {term.value!r}; use one of {', '.join(choices[:20]) or 'its own'}"


def _query_problems(term: TermSpec) -> Iterator[Problem]:
    try:
        query = serialization.load(term.query)
    except InvalidQueryError as error:
        yield "query", f"{str(error).rstrip('.')}; remove it to have the definition read again"
        return
    if term.kind is TermKind.CONDITION and (query.columns or not query.where):
        yield "query", "a condition has a `where` and no `columns`; remove it to have the definition read again"
    if term.kind is TermKind.MEASURE and [item.kind for item in query.columns] != ["measure"]:
        yield "query", "a measure has one measure in `columns`; remove it to have the definition read again"
