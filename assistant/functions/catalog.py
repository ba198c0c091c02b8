"""Puts the stored functions into the catalog, and says which of them a caller may use."""

from collections.abc import Iterator
from functools import cached_property

from django.utils.translation import gettext as _

from assistant.functions import Declaration, find_declaration, store
from assistant.functions.generation import declared_spec
from assistant.functions.lists import described_rows
from assistant.functions.problems import declaration_problems
from assistant.functions.signatures import Input, inputs_of
from assistant.functions.specs import PROGRAM, FunctionSpec, resolver_name
from assistant.models import Function
from intents.introspection.field_realms import Realms
from intents.metadata.catalog import current_catalog, register_source
from intents.metadata.specs import ResolverSpec
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.slots import Slot, Value
from intents.programs import Program, program
from security.caller import Caller
from security.errors import Code, UsherError, contained, logger
from security.specs import model_of_permission


@program(PROGRAM)
class FunctionProgram(Program):
    """One function, as one caller can use it."""

    opens_page = False
    resolver: FunctionSpec

    @classmethod
    def problems(cls, resolver: ResolverSpec) -> Iterator[str]:
        if not isinstance(resolver, FunctionSpec):
            yield _("a resolver cannot run a function; declare it with @function in an app's assistant_functions.py")

    @classmethod
    def permits(cls, caller: Caller, resolver: ResolverSpec) -> bool:
        declaration = find_declaration(resolver.object_name)
        security = resolver.security
        if not (declaration and isinstance(resolver, FunctionSpec) and resolver.is_enabled and caller.may(security)):
            return False
        # A grant on one row opens only a function that must be given such a row.
        models = {declared.model for declared in inputs_of(declaration).values() if declared.required} - {None}
        permissions = filter(None, (security.permission, security.standard_permission))
        return all(caller.holds(name) or model_of_permission(name) in models for name in permissions)

    @cached_property
    def declaration(self) -> Declaration:
        declaration = find_declaration(self.resolver.object_name)
        assert declaration, "`permits` found it"
        return declaration

    @property
    def inputs(self) -> dict[str, Input]:
        return inputs_of(self.declaration)

    def described_rows(self, inquiry: Inquiry, slot: Slot, text: str) -> list[Value]:
        return described_rows(inquiry, slot, text)

    @property
    def asks(self) -> bool:
        """An operator can add a confirmation, but not take the developer's away."""
        return self.resolver.ask_for_confirmation or self.declaration.ask_for_confirmation


def available_functions(caller: Caller) -> list[FunctionProgram]:
    catalog = current_catalog()
    return [
        FunctionProgram(caller, resolver, catalog, Context())
        for resolver in catalog.resolvers.values()
        if FunctionProgram.permits(caller, resolver)
    ]


def find_function(caller: Caller, name: str) -> FunctionProgram:
    """One that she may not use gets the same answer as one that does not exist."""
    catalog = current_catalog()
    resolver = catalog.resolvers.get(resolver_name(name))
    if not (resolver and FunctionProgram.permits(caller, resolver)):
        raise UsherError(Code.NOT_FOUND, _("No function of that name is available to you."))
    return FunctionProgram(caller, resolver, catalog, Context())


def is_current(row: Function) -> bool:
    """Whether it was generated from this very code, apart from its wording."""
    declaration = find_declaration(row.name)
    if not (declaration and row.generated) or any(declaration_problems(declaration)):
        return False
    return _terms(FunctionSpec.model_validate(row.generated)) == _terms(declared_spec(declaration, Realms()))


def _terms(function: FunctionSpec) -> object:
    # An enumeration's realm may have been stored under its class's capitals.
    parameters = {
        p.name: (p.data_type, p.realm.lower(), p.required, p.permission, p.is_collection) for p in function.parameters
    }
    return function.security.permission, parameters, [option.code for option in function.confirm_options]


@register_source
def _stored() -> Iterator[FunctionSpec]:
    for row in store.stored_functions().filter(is_retired=False):
        with contained(row.name):
            if is_current(row):
                yield store.function_spec(row)
            else:
                # Its stored permission may be one that the code no longer finds enough.
                logger.warning("The function %r changed, and is withheld until sync_intent_metadata.", row.name)
