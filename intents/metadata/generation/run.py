"""Generates the metadata from the project's code, keeping edits and retiring what has gone."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from django.contrib.admin import ModelAdmin
from django.contrib.auth import get_user_model
from django.db import router, transaction
from django.utils import translation

from intents.introspection.field_realms import Realms
from intents.introspection.names import object_name_of
from intents.introspection.texts import languages
from intents.metadata import store
from intents.metadata.generation.admins import admin_resolvers
from intents.metadata.generation.merge import Document, merge
from intents.metadata.generation.panels import panel_problems, panel_resolver
from intents.metadata.specs import ResolverSpec
from intents.models import IntentResolver
from intents.panels import marked_routes
from intents.programs import find_program
from realms.models import Generated, Realm
from realms.specs import RealmSpec
from realms.validation import realm_problems
from security.caller import Caller
from security.errors import Code, UsherError, logger
from security.savepoints import savepoint
from security.specs import Spec

S = TypeVar("S", bound=Spec)


@dataclass
class Report:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    kept: dict[str, list[str]] = field(default_factory=dict)
    """The edited fields of each resolver or realm."""
    skipped: dict[str, str] = field(default_factory=dict)

    def reconcile(
        self, name: str, new: S, row: Generated | None, read: Callable[[Any], S], save: Callable[..., None]
    ) -> None:
        """Save `new` over the stored row, less the fields that someone edited there."""
        generated = new.model_dump(mode="json")
        if row is None:
            self.added.append(name)
            save(new, generated=generated)
            return
        stored = read(row).model_dump(mode="json")
        merged, kept = merge(row.generated or generated, stored, generated)
        if kept:
            self.kept[name] = kept
        if merged != stored or row.is_retired:
            self.updated.append(name)
        if merged != stored or row.is_retired or row.generated != generated:
            save(type(new).model_validate(merged), generated=generated)


class Batch(Generic[S]):
    """Specs to save together, each with what generation made of it."""

    def __init__(self) -> None:
        self.specs: list[S] = []
        self.generated: list[Document] = []

    def add(self, spec: S, generated: Document) -> None:
        self.specs.append(spec)
        self.generated.append(generated)


Step = Callable[[Realms], Callable[[Report], None]]
_steps: list[Step] = []


def register_step(step: Step) -> Step:
    """Let a higher app generate too. It asks for its realms, and returns what saves the rest once they exist."""
    _steps.append(step)
    return step


def generate(admins: Iterable[ModelAdmin], user: Any = None) -> Report:
    """Generate from these admins, as `user` or a superuser sees them, and from every marked view."""
    report, realms, resolvers = Report(), Realms(), list[ResolverSpec]()
    request = Caller.for_user(user or superuser()).request
    with translation.override(languages()[0]):
        for model_admin in admins:
            try:
                with savepoint():
                    resolvers += list(admin_resolvers(model_admin, request, realms))
            except Exception as error:  # One broken hook must not cost the other admins their resolvers.
                logger.debug("Generation skipped %s.", model_admin, exc_info=True)
                report.skipped[object_name_of(model_admin)] = repr(error)
        for route in marked_routes():
            if problem := next(panel_problems(route), None):
                raise UsherError(Code.INVALID_METADATA, f"The view {route.view}: {problem}.")
            resolvers.append(panel_resolver(route, realms))
        finishers = [step(realms) for step in _steps]
    with transaction.atomic(router.db_for_write(IntentResolver)):
        _save(report, realms, resolvers)
        for finish in finishers:
            finish(report)
    return report


def _save(report: Report, realms: Realms, resolvers: list[ResolverSpec]) -> None:
    realm_rows, changed_realms = {row.name: row for row in store.stored_realms()}, Batch[RealmSpec]()
    for name, realm in realms.items():
        report.reconcile(name, realm, realm_rows.pop(name, None), store.realm_spec, changed_realms.add)
    store.save_realms(changed_realms.specs, changed_realms.generated)
    for row in realm_rows.values():
        if row.generated and not row.is_retired and row.name.lower() in realms:
            _hand_over(row)
    rows, changed = {row.name: row for row in store.stored_resolvers()}, Batch[ResolverSpec]()
    for resolver in resolvers:
        report.reconcile(resolver.name, resolver, rows.pop(resolver.name, None), store.resolver_spec, changed.add)
    store.save_resolvers(changed.specs, changed.generated)

    gone = [name for name, row in rows.items() if row.generated and not row.is_retired and _has_vanished(row)]
    IntentResolver.objects.filter(name__in=gone).update(is_retired=True)
    used = set(Realm.objects.filter(parameters__resolver__is_retired=False).values_list("name", flat=True))
    unused = [
        name
        for name, row in realm_rows.items()
        if row.generated and not row.is_retired and (name not in used or any(realm_problems(store.realm_spec(row))))
    ]
    Realm.objects.filter(name__in=unused).update(is_retired=True)
    report.retired += gone + unused


def _hand_over(twin: Realm) -> None:
    """An enumeration once had a realm beside its field's, named alike but for case. What was edited there moves."""
    heir = store.realm_spec(store.stored_realms().get(name=twin.name.lower())).model_dump(mode="json")
    merged, _kept = merge(twin.generated or {}, store.realm_spec(twin).model_dump(mode="json"), heir)
    store.save_realm(RealmSpec.model_validate(merged))


def _has_vanished(row: IntentResolver) -> bool:
    """An admin that was only left out of this run keeps its resolvers."""
    resolver = ResolverSpec.model_validate(row.generated)
    program = find_program(resolver.program)
    return resolver.program == "web_panel" or program is None or any(program.problems(resolver))


def superuser() -> Any:
    """A real one, whose related rows a hook may read, or else one that is never saved."""
    model: Any = get_user_model()
    flags = dict.fromkeys(("is_superuser", "is_staff", "is_active"), True)
    columns = {name: True for name in flags if name in {field.name for field in model._meta.fields}}
    if "is_superuser" in columns and (found := model._default_manager.filter(**columns).order_by("pk").first()):
        return found
    user = model(**columns)
    user.pk = user.pk or 0
    return user
