"""Moves metadata between its specs and its tables."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import models

from intents.metadata.specs import ParameterSpec, ResolverSpec, TermSpec
from intents.models import IntentResolver, Parameter, Term
from realms.models import KnownValue, Realm
from realms.specs import KnownValueSpec, RealmSpec
from security.models import Activity
from security.specs import SecuritySpec

_BATCH_SIZE = 1000


def stored_realms() -> models.QuerySet[Realm]:
    return Realm.objects.prefetch_related("known_values")


def stored_resolvers() -> models.QuerySet[IntentResolver]:
    parameters = Parameter.objects.select_related("realm").defer("realm__generated")
    return IntentResolver.objects.select_related("activity").prefetch_related(models.Prefetch("parameters", parameters))


def realm_spec(row: Realm) -> RealmSpec:
    known_values = [KnownValueSpec.columns_of(known) for known in row.known_values.all()]
    return RealmSpec.model_validate(RealmSpec.columns_of(row, known_values=known_values))


def parameter_spec(row: Parameter) -> ParameterSpec:
    return ParameterSpec.model_validate(ParameterSpec.columns_of(row, realm=row.realm.name if row.realm else ""))


def security_spec(activity: Activity | None, permission: str = "", is_open: bool = False) -> SecuritySpec:
    if is_open and not (activity or permission):
        return SecuritySpec(access="authenticated")
    return SecuritySpec(permission=permission, **{name: getattr(activity, name) for name in Activity.KEY if activity})


def resolver_spec(row: IntentResolver) -> ResolverSpec:
    security = security_spec(row.activity, row.permission, row.is_open)
    parameters = [parameter_spec(parameter) for parameter in row.parameters.all()]
    return ResolverSpec.model_validate(ResolverSpec.columns_of(row, security=security, parameters=parameters))


def term_spec(row: Term) -> TermSpec:
    return TermSpec.model_validate(TermSpec.columns_of(row))


def save_term(spec: TermSpec) -> Term:
    """It replaces the tenant's term of the same words and target."""
    same: dict[str, Any] = {"tenant": spec.tenant, "words__iexact": spec.words, "target": spec.target}
    return Term.objects.update_or_create(**same, defaults=spec.model_dump(mode="json"))[0]


def save_realm(spec: RealmSpec) -> None:
    save_realms([spec])


def save_resolver(spec: ResolverSpec) -> None:
    save_resolvers([spec])


def save_realms(specs: Sequence[RealmSpec], generated: Sequence[Any] = ()) -> None:
    """Add or replace them by name. `generated` gives what generation made of each, and is otherwise left as it is."""
    realms = {spec.name: spec.model_dump(mode="json", exclude={"known_values"}) for spec in specs}
    keys = _upsert(Realm, realms, dict(zip((spec.name for spec in specs), generated, strict=False)))
    KnownValue.objects.filter(realm__in=keys.values()).delete()
    known_values = (
        KnownValue(realm_id=keys[spec.name], **known.model_dump(mode="json"))
        for spec in _last_of_each(specs)
        for known in spec.known_values
    )
    KnownValue.objects.bulk_create(known_values, _BATCH_SIZE)


def save_resolvers(specs: Sequence[ResolverSpec], generated: Sequence[Any] = ()) -> None:
    """As `save_realms`. Their realms must have been saved."""
    if not specs:
        return
    activities = _activities(spec.security for spec in specs)
    resolvers = {
        spec.name: spec.model_dump(mode="json", exclude={"security", "parameters"})
        | {
            "activity_id": activities[spec.security.activity_key] if spec.security.has_activity else None,
            "permission": spec.security.permission,
            "is_open": bool(spec.security.access),
        }
        for spec in specs
    }
    keys = _upsert(IntentResolver, resolvers, dict(zip((spec.name for spec in specs), generated, strict=False)))
    Parameter.objects.filter(resolver__in=keys.values()).delete()
    realms = dict(Realm.objects.values_list("name", "pk"))
    parameters = (
        Parameter(
            resolver_id=keys[spec.name], realm_id=realms.get(p.realm), **p.model_dump(mode="json", exclude={"realm"})
        )
        for spec in _last_of_each(specs)
        for p in spec.parameters
    )
    Parameter.objects.bulk_create(parameters, _BATCH_SIZE)


def _last_of_each(specs: Sequence[Any]) -> Iterable[Any]:
    """Two routes may have one name."""
    return {spec.name: spec for spec in specs}.values()


def _upsert(model: Any, rows: dict[str, dict[str, Any]], generated: dict[str, Any]) -> dict[str, int]:
    """Write these columns under each name, and return the rows' keys."""
    if not rows:
        return {}
    saved = model.objects.bulk_create(
        (model(**columns, generated=generated.get(name)) for name, columns in rows.items()),
        _BATCH_SIZE,
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=[*next(iter(rows.values())), "is_retired", *(["generated"] if generated else [])],
    )
    return {row.name: row.pk for row in saved}


def _activities(securities: Iterable[SecuritySpec]) -> dict[tuple[str, ...], int]:
    """The key of every activity, once those that are missing have been added."""

    def stored() -> dict[tuple[str, ...], int]:
        return {tuple(key): pk for pk, *key in Activity.objects.values_list("pk", *Activity.KEY)}

    known = stored()
    missing = {s.activity_key: None for s in securities if s.has_activity and s.activity_key not in known}
    rows = (Activity(**dict(zip(Activity.KEY, key, strict=True))) for key in missing)
    Activity.objects.bulk_create(rows, _BATCH_SIZE, ignore_conflicts=True)
    return stored() if missing else known
