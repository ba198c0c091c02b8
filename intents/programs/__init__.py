"""A program turns a resolver's arguments into a URL. One is chosen by its registered name."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from django.db.models import Model, QuerySet

from intents.enums import ParameterType
from intents.introspection.schema import LiveSchema
from intents.metadata.specs import ParameterSpec, ResolverSpec
from intents.pipeline.readings import Unresolved
from intents.pipeline.slots import Argument, Slot, Value
from intents.query.tree import Query
from realms.domains import Domain
from realms.lookup.tables import Table
from realms.lookup.timeouts import TimeLimit
from realms.specs import RealmSpec
from security.caller import Caller
from security.errors import contained
from security.permissions.rows import Rows
from security.scopes import find_admin
from security.specs import ActivityType, find_model, model_of_permission, permission_name

if TYPE_CHECKING:
    from intents.metadata.catalog import Catalog
    from intents.pipeline.context import Context
    from intents.pipeline.inquiry import Inquiry

__all__ = ["Link", "Program", "program"]


@dataclass(frozen=True)
class Link:
    url: str
    dropped: Sequence[tuple[Argument, str]] = ()
    """The arguments that the page cannot take, each with the reason."""
    query: Query | None = None
    """What a list shows, for a follow-up to add to."""

    @property
    def unresolved(self) -> list[Unresolved]:
        return [Unresolved(argument.text, reason) for argument, reason in self.dropped]


class Program:
    """One resolver, as one caller can use it. A subclass needs only `link`."""

    opens_page: ClassVar[bool] = True
    needs_scopes: ClassVar[bool] = True

    def __init__(self, caller: Caller, resolver: ResolverSpec, catalog: "Catalog", context: "Context") -> None:
        self.caller = caller
        self.resolver = resolver
        self.catalog = catalog
        self.context = context

    def described_rows(self, inquiry: "Inquiry", slot: Slot, text: str) -> list[Value]:
        """For a slot that takes several records, those that some words describe by a condition."""
        return []

    def link(self, arguments: Sequence[Argument]) -> Link:
        """The page for these arguments, all of which she may use."""
        raise NotImplementedError

    @classmethod
    def problems(cls, resolver: ResolverSpec) -> Iterator[str]:
        """What is wrong with the resolver's object name, and how to repair it."""
        return iter(())

    @classmethod
    def permits(cls, caller: Caller, resolver: ResolverSpec) -> bool:
        return caller.may(resolver.security)

    @classmethod
    def guard(cls, resolver: ResolverSpec) -> Hashable:
        """All that `permits` reads of a resolver, so that it is asked once for those that share it."""
        return resolver.name

    @cached_property
    def slots(self) -> dict[str, Slot]:
        """The parameters that she can fill."""
        with contained(self.resolver.name):
            return {slot.name: slot for slot in self.find_slots()}
        return {}

    def find_slots(self) -> Iterator[Slot]:
        for parameter in self.resolver.parameters:
            realm = self.catalog.realms.get(parameter.realm)
            if realm and (model := realm.model_class):
                yield Slot(parameter, self.table(parameter, realm, Rows(self._rows(parameter, model))))
            elif parameter.realm:
                # A realm that no longer fits the code offers nothing, rather than taking any words.
                yield Slot(parameter, self.catalog.domain(realm) if realm else Domain(RealmSpec(name=parameter.realm)))
            else:
                yield Slot(parameter)

    @property
    def time_limit(self) -> TimeLimit:
        return TimeLimit.of(self.caller)

    def table(self, parameter: ParameterSpec, realm: RealmSpec, rows: Rows) -> Table:
        model, naming = rows.queryset.model, None
        # Where no admin says what she is shown of a model, its scope and her permission do.
        if realm.holds_keys and (find_admin(model) or not self.needs_scopes):
            naming = LiveSchema.of(self.caller, self.catalog).naming(model)
        return Table(realm, rows, self.resolver.name, parameter.name, self.time_limit, naming)

    def _rows(self, parameter: ParameterSpec, model: type[Model]) -> QuerySet[Any]:
        """A record needs the resolver's own permissions where they are on its model. Other rows must be viewable."""
        security, caller = self.resolver.security, self.caller
        needed = [parameter.permission]
        if parameter.parameter_type is ParameterType.OBJECT_PARAMETER:
            on_rows = security.standard_permission if security.standard_activity_type is not ActivityType.INSERT else ""
            needed += [name for name in (on_rows, security.permission) if name and model_of_permission(name) is model]
            if on_rows and find_model(security.transaction_name) is model and security.model is not model:
                # The permission is borrowed from another model, so a grant on one of that model's rows won't do.
                if not caller.holds(on_rows):
                    return caller.scope(model).none()
                if not any(needed):
                    return caller.scope(model)
        permissions = tuple(filter(None, needed)) or (permission_name(model, "view"),)

        def narrow() -> QuerySet[Any]:
            rows = caller.scope(model)
            for permission in permissions:
                rows = caller.narrow(rows, permission)
            return rows

        return caller.remember((model, permissions), narrow)


P = TypeVar("P", bound=type[Program])

_programs: dict[str, type[Program]] = {}


def program(name: str) -> Callable[[P], P]:
    """Register a program under the name that resolvers choose it by."""

    def register(cls: P) -> P:
        _programs[name] = cls
        return cls

    return register


def find_program(name: str) -> type[Program] | None:
    return _programs.get(name)


def program_names() -> list[str]:
    return sorted(name for name, cls in _programs.items() if cls.opens_page)
