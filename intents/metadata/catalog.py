"""All of the metadata, held in memory until any of it changes."""

import copy
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.db.models import Model

from intents.enums import ParameterType
from intents.metadata import store
from intents.metadata.names import OtherNames
from intents.metadata.specs import ProfileSpec, ResolverSpec, TermSpec
from intents.models import Index, SearchProfile, Term
from intents.programs import Program, find_program
from intents.vocabulary.declarations import declared_terms
from realms.columns import field_at, naming_fields, shown_fields
from realms.domains import Domain
from realms.specs import Feedback, RealmSpec
from realms.validation import realm_problems
from security.caller import Caller
from security.errors import contained, logger
from security.revision import Revised
from security.savepoints import savepoint
from security.specs import ActivityType, model_of_permission, permission_name

T = TypeVar("T")
Source = Callable[[], Iterable[ResolverSpec | RealmSpec]]

MOST_TENANTS_KEPT = 32
"""A tenant that has terms has a catalog of its own, with its own indexes of names."""

_sources: list[Source] = []


def register_source(source: Source) -> Source:
    """Let a higher app add resolvers and realms. Its tables must be watched: see `security.revision`."""
    _sources.append(source)
    return source


@register_source
def _stored() -> Iterator[ResolverSpec | RealmSpec]:
    for realm in store.stored_realms().defer("generated"):
        with contained(realm.name):
            yield store.realm_spec(realm)
    for resolver in store.stored_resolvers().filter(is_retired=False).defer("generated"):
        with contained(resolver.name):
            yield store.resolver_spec(resolver)


def _stored_terms() -> Iterator[TermSpec]:
    for row in Term.objects.filter(is_active=True):
        with contained(f"the term {row.words}"):
            yield store.term_spec(row)


class Catalog:
    def __init__(self) -> None:
        specs = [spec for source in _sources for spec in source()]
        self._resolvers = [spec for spec in specs if isinstance(spec, ResolverSpec)]
        realms = [spec for spec in specs if isinstance(spec, RealmSpec)]
        self._protected = _protected_columns(realms)
        self._realms = {realm.name: self._guarded(realm) for realm in realms if _is_usable(realm)}

        active = SearchProfile.objects.filter(is_active=True).values(*ProfileSpec.model_fields).first()
        self.wanted_profile = ProfileSpec.model_validate(active or {})
        index = Index.objects.first()
        self.indexed_profile = ProfileSpec.model_validate(index.profile) if index else None

        self._tenants_terms: dict[str, list[TermSpec]] = defaultdict(list)
        for term in (*declared_terms(), *_stored_terms()):
            self._tenants_terms[term.tenant].append(term)
        self._of_tenant = lru_cache(MOST_TENANTS_KEPT)(lambda key: self.with_terms(self._tenants_terms[key]))
        self._arrange(self._tenants_terms[""])

    def for_tenant(self, tenant: str) -> "Catalog":
        """This catalog with a tenant's own terms."""
        return self._of_tenant(tenant) if tenant and tenant in self._tenants_terms else self

    def with_terms(self, terms: Iterable[TermSpec]) -> "Catalog":
        """A copy with further terms, which replace those of the same words and target."""
        other = copy.copy(self)
        other._arrange({term.key[1:]: term for term in (*self.terms, *terms)}.values())
        return other

    def _arrange(self, terms: Iterable[TermSpec]) -> None:
        self.terms = tuple(terms)
        self.names = names = OtherNames(self.terms)
        self.resolvers = {resolver.name: names.in_resolver(resolver) for resolver in self._resolvers}
        self.realms = names.in_realms(self._realms, self._resolvers)
        self._memory: dict[Hashable, Any] = {}
        self._by_guard: dict[tuple[type[Program], Hashable], list[ResolverSpec]] = defaultdict(list)
        self._model_wide = {name: self._unbound(resolver) for name, resolver in self.resolvers.items()}
        self._families: dict[str, list[ResolverSpec]] = defaultdict(list)
        for resolver in self.resolvers.values():
            self._families[resolver.object_name].append(resolver)
            if program := find_program(resolver.program):
                self._by_guard[program, program.guard(resolver)].append(resolver)

    @property
    def profile(self) -> ProfileSpec:
        """The active profile, unless the index still holds another model's vectors."""
        indexed, wanted = self.indexed_profile, self.wanted_profile
        return indexed if indexed and indexed.encoder != wanted.encoder else wanted

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something that depends on the metadata alone, once."""
        if key not in self._memory:
            self._memory[key] = compute()
        return cast(T, self._memory[key])

    def domain(self, realm: RealmSpec) -> Domain:
        return self.remember(("domain", realm.name), lambda: Domain(realm))

    def realm_of(self, model: type[Model], path: str = "") -> RealmSpec:
        """The realm of a model's rows or of one column's values, whether or not it is stored."""
        label = model._meta.label_lower
        name = f"att:{label}.{path}" if path else f"att:{label}"
        return self.realms.get(name) or self.remember(
            ("realm", name), lambda: self._guarded(RealmSpec(name=name, model=label, value_field=path))
        )

    def _guarded(self, realm: RealmSpec) -> RealmSpec:
        """A realm that would show a protected realm's descriptions is protected too."""
        shows = _shows(realm, self._protected)
        return realm.model_copy(update={"feedback": Feedback.EXTRACTED_DESCRIPTION}) if shows else realm

    def family(self, object_name: str) -> list[ResolverSpec]:
        """The resolvers that open one object: a model's list and its forms, say."""
        return self._families.get(object_name, [])

    def permitted(self, caller: Caller, *, pages_only: bool = True) -> dict[str, ResolverSpec]:
        return dict(caller.remember((self, pages_only), lambda: self._permitted(caller, pages_only)))

    def _permitted(self, caller: Caller, pages_only: bool) -> dict[str, ResolverSpec]:
        guards = [
            (program, some) for (program, _), some in self._by_guard.items() if program.opens_page or not pages_only
        ]
        try:
            with savepoint():
                return self._passing(caller, guards)
        except Exception:
            # Containing each guard costs more than asking it, so that is done only once one has failed.
            permitted: dict[str, ResolverSpec] = {}
            for program, some in guards:
                with contained(some[0].name):
                    permitted |= self._passing(caller, [(program, some)])
            return permitted

    def _passing(
        self, caller: Caller, guards: list[tuple[type[Program], list[ResolverSpec]]]
    ) -> dict[str, ResolverSpec]:
        return {
            resolver.name: resolver
            for program, some in guards
            if program.permits(caller, some[0])
            for resolver in some
            if not (needed := self._model_wide[resolver.name]) or all(map(caller.holds, needed))
        }

    def _unbound(self, resolver: ResolverSpec) -> list[str]:
        """The permissions to act that no record of the resolver carries. A grant on some other row won't do."""
        security = resolver.security
        required = (p for p in resolver.parameters if p.parameter_type is ParameterType.OBJECT_PARAMETER and p.required)
        records = {realm.model_class for p in required if (realm := self.realms.get(p.realm)) and realm.holds_keys}
        acts = security.standard_activity_type in (ActivityType.UPDATE, ActivityType.DELETE)
        return [
            permission
            for permission in filter(None, [security.permission, security.standard_permission if acts else None])
            if (model := model_of_permission(permission))
            and model not in records
            and permission != permission_name(model, "view")
        ]


def _is_usable(realm: RealmSpec) -> bool:
    """Whether it still fits the code."""
    if problem := next(realm_problems(realm), None):
        logger.warning("The realm %r is not used: %s.", realm.name, problem[1])
    return not problem


def _protected_columns(realms: list[RealmSpec]) -> dict[Any, type[Model]]:
    return {
        field: model
        for realm in realms
        if realm.is_protected and (model := realm.model_class)
        for path in ((realm.value_field,) if realm.value_field else realm.description_fields or naming_fields(model))
        if (field := field_at(model, path))
    }


def _shows(realm: RealmSpec, protected: Mapping[Any, type[Model]]) -> bool:
    if not (model := realm.model_class) or (realm.holds_keys and realm.feedback is Feedback.MAPPED_VALUE):
        return False
    if realm.value_field:
        return field_at(model, realm.value_field) in protected
    # A second realm of the same rows is the operator's own choice.
    shown = [field_at(model, path) for path in realm.description_fields] or shown_fields(model)
    return any(protected.get(field, model) is not model for field in shown)


current_catalog = Revised(Catalog).get
