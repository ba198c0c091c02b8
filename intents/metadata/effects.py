"""Finds the parameters and constants that an admin page would ignore, or apply to the wrong records."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime
from functools import cached_property
from typing import Any

from django.contrib.admin import ModelAdmin
from django.utils.translation import gettext as _

from intents.enums import DataType, ParameterType
from intents.introspection.entities import ONLY_PARAMETERS
from intents.introspection.field_realms import Realms
from intents.introspection.names import admin_named
from intents.metadata.generation.admins import admin_resolvers
from intents.metadata.generation.run import superuser
from intents.metadata.specs import ParameterSpec, ResolverSpec
from realms.columns import field_at, is_secret
from realms.specs import RealmSpec
from realms.validation import Problem
from security.caller import Caller
from security.errors import contained
from security.specs import ActivityType, find_model

_LISTS = (ParameterType.FILTER, ParameterType.ORDERED_BY, ParameterType.ROWS_PER_PAGE)
_FORMS = (ParameterType.ATTRIBUTE_DEFAULT,)
_PARSERS = {DataType.DATE: date.fromisoformat, DataType.DATETIME: datetime.fromisoformat}
_CLASSES = {DataType.BOOLEAN: (bool,), DataType.INTEGER: (int,), DataType.NUMERIC: (int, float)}


def effect_problems(resolver: ResolverSpec, realms: Mapping[str, RealmSpec], generated: Any) -> Iterator[Problem]:
    """`generated` is what generation last made of the resolver, if anything."""
    model_admin = admin_named(resolver.object_name)
    if model_admin and resolver.program in ("work_with", "entity_manager"):
        page = _Page(resolver, model_admin, realms, ResolverSpec.model_validate(generated) if generated else None)
        for number, parameter in enumerate(resolver.parameters):
            if problem := page.parameter_problem(parameter):
                yield f"parameters[{number}].{problem[0]}", problem[1]
        problems = (page.constant_problem(name, value) for name, value in resolver.constants.items())
        yield from (("constants", problem) for problem in problems if problem)


class _Page:
    def __init__(
        self,
        resolver: ResolverSpec,
        model_admin: ModelAdmin,
        realms: Mapping[str, RealmSpec],
        generated: ResolverSpec | None,
    ) -> None:
        self.resolver, self.admin, self.realms = resolver, model_admin, realms
        self.is_list = resolver.program == "work_with"
        self.generated = generated.parameters if generated and self._is_this_page(generated) else ()

    def _is_this_page(self, other: ResolverSpec) -> bool:
        is_same_object = other.program == self.resolver.program and admin_named(other.object_name) is self.admin
        return is_same_object and (self.is_list or other.operation is self.resolver.operation)

    @cached_property
    def live(self) -> tuple[ParameterSpec, ...] | None:
        """What generation would make of the page now. None if a hook of the admin fails."""
        with contained(self.resolver.name):
            made = admin_resolvers(self.admin, Caller.for_user(superuser()).request, Realms())
            return next((other.parameters for other in made if self._is_this_page(other)), ())
        return None

    def offered(self, path: str) -> ParameterSpec | None:
        def among(parameters: tuple[ParameterSpec, ...]) -> ParameterSpec | None:
            return next((parameter for parameter in parameters if parameter.path == path), None)

        return among(self.generated) or among(self.live or ())

    def parameter_problem(self, parameter: ParameterSpec) -> Problem | None:
        kind, realm = parameter.parameter_type, self.realms.get(parameter.realm)
        if kind is ParameterType.OBJECT_PARAMETER and not self.is_list:
            if self.resolver.operation is ActivityType.INSERT or not parameter.required:
                return "parameter_type", _("only an existing record's page takes one, and there it must be required")
            return self._rows_problem(realm, self.admin.model)
        if kind not in (*(_LISTS if self.is_list else _FORMS), ParameterType.OBJECT_PARAMETER):
            return "parameter_type", _("this page takes no parameter of this type; choose another, or delete it")
        if kind is ParameterType.ORDERED_BY and not (realm and realm.known_values):
            return "realm", _("an order needs a realm whose known values are the list's columns")
        if kind in (ParameterType.ORDERED_BY, ParameterType.ROWS_PER_PAGE):
            return None
        return self._field_problem(parameter, realm)

    def _field_problem(self, parameter: ParameterSpec, realm: RealmSpec | None) -> Problem | None:
        path = parameter.path
        field, offered = field_at(self.admin.model, path), self.offered(path)
        is_related = self.is_list and field and not is_secret(field) and self.offered(path.partition("__")[0])
        if not (offered or is_related or self.live is None):
            problem = _("the admin's page has no field or filter “%(path)s”; name one that it shows, or delete this")
            return "field_path" if parameter.field_path else "name", problem % {"path": path}
        related = find_model(offered.realm.removeprefix("att:")) if offered else field and field.related_model
        if related:
            return self._rows_problem(realm, related)
        if field and realm and realm.holds_keys:
            return "realm", _("“%(path)s” is no relation; choose a realm of values, or none") % {"path": path}
        if offered and not realm and offered.data_type is not parameter.data_type:
            return "data_type", _("the field's data type is %(type)s") % {"type": offered.data_type.label}
        return None

    def _rows_problem(self, realm: RealmSpec | None, model: Any) -> Problem | None:
        """A key of another model's row would open whichever record has that key here."""
        found = realm.model_class if realm and realm.holds_keys else None
        if found and (issubclass(found, model._meta.concrete_model) or issubclass(model, found)):
            return None
        problem = _("the realm does not fit; choose a realm of the rows of %(model)s")
        return "realm", problem % {"model": model._meta.label_lower}

    def constant_problem(self, name: str, value: Any) -> str | None:
        if name == (ONLY_PARAMETERS if self.is_list else "mode"):
            return None
        if not self.is_list:
            return _("a form takes no constant but “mode”; remove “%(name)s”") % {"name": name}
        filters = {p.name: p for p in self.resolver.parameters if p.parameter_type is ParameterType.FILTER}
        if not (parameter := filters.get(name)):
            problem = _("the list has no filter “%(name)s”; use one of %(names)s")
            return problem % {"name": name, "names": ", ".join(filters) or "-"}
        realm = self.realms.get(parameter.realm)
        if known := [known.value for known in realm.known_values] if realm else []:
            problem = _("“%(name)s” has no such value; use one of %(values)s")
            return None if value in known else problem % {"name": name, "values": ", ".join(map(str, known[:20]))}
        if _is_of_type(value, parameter.data_type):
            return None
        problem = _("“%(name)s” needs a value of the type %(type)s; write it like true, 10, 2.5 or 2025-12-31")
        return problem % {"name": name, "type": parameter.data_type.label}


def _is_of_type(value: Any, data_type: DataType) -> bool:
    if data_type in _CLASSES:
        return type(value) in _CLASSES[data_type]
    try:
        _PARSERS.get(data_type, str)(str(value))
    except ValueError:
        return False
    return True
