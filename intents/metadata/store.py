"""Moves metadata between its specs and its tables."""

from typing import Any

from django.db import models

from intents.metadata.specs import ParameterSpec, ResolverSpec
from intents.models import IntentResolver, Parameter
from realms.models import KnownValue, Realm
from realms.specs import KnownValueSpec, RealmSpec
from security.models import Activity
from security.specs import SecuritySpec, Spec


def _columns(spec: type[Spec], row: models.Model, **others: Any) -> dict[str, Any]:
    return {name: others[name] if name in others else getattr(row, name) for name in spec.model_fields}


def stored_realms() -> models.QuerySet[Realm]:
    return Realm.objects.prefetch_related("known_values")


def stored_resolvers() -> models.QuerySet[IntentResolver]:
    parameters = Parameter.objects.select_related("realm").defer("realm__generated")
    return IntentResolver.objects.select_related("activity").prefetch_related(models.Prefetch("parameters", parameters))


def realm_spec(row: Realm) -> RealmSpec:
    known_values = [_columns(KnownValueSpec, known) for known in row.known_values.all()]
    return RealmSpec.model_validate(_columns(RealmSpec, row, known_values=known_values))


def parameter_spec(row: Parameter) -> ParameterSpec:
    return ParameterSpec.model_validate(_columns(ParameterSpec, row, realm=row.realm.name if row.realm else ""))


def security_spec(activity: Activity | None, permission: str = "", is_open: bool = False) -> SecuritySpec:
    if is_open and not (activity or permission):
        return SecuritySpec(access="authenticated")
    return SecuritySpec(permission=permission, **{name: getattr(activity, name) for name in Activity.KEY if activity})


def resolver_spec(row: IntentResolver) -> ResolverSpec:
    security = security_spec(row.activity, row.permission, row.is_open)
    parameters = [parameter_spec(parameter) for parameter in row.parameters.all()]
    return ResolverSpec.model_validate(_columns(ResolverSpec, row, security=security, parameters=parameters))


def save_realm(spec: RealmSpec, **extra: Any) -> None:
    columns = spec.model_dump(mode="json")
    known_values = columns.pop("known_values")
    row, is_new = Realm.objects.update_or_create(name=spec.name, defaults={**columns, "is_retired": False, **extra})
    if not is_new:
        row.known_values.all().delete()
    KnownValue.objects.bulk_create(KnownValue(realm=row, **known) for known in known_values)


def save_resolver(spec: ResolverSpec, **extra: Any) -> None:
    """Its realms must have been saved."""
    columns = spec.model_dump(mode="json", exclude={"security"})
    parameters = columns.pop("parameters")
    security = spec.security
    columns |= {"activity": None, "permission": security.permission, "is_open": bool(security.access)}
    if security.has_activity:
        key: dict[str, Any] = dict(zip(Activity.KEY, security.activity_key, strict=True))
        columns["activity"], _is_new = Activity.objects.get_or_create(**key)
    row, is_new = IntentResolver.objects.update_or_create(
        name=spec.name, defaults={**columns, "is_retired": False, **extra}
    )
    if not is_new:
        row.parameters.all().delete()
    names = {parameter.realm for parameter in spec.parameters} - {""}
    realms = dict(Realm.objects.filter(name__in=names).values_list("name", "pk"))
    Parameter.objects.bulk_create(
        Parameter(resolver=row, realm_id=realms.get(parameter.pop("realm")), **parameter) for parameter in parameters
    )
