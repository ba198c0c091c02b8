"""The gate that every GraphQL operation passes, in a synchronous view or an asynchronous one."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any, Self

from asgiref.sync import sync_to_async
from django.utils.translation import gettext as _
from graphql import FieldNode, GraphQLError, ValidationRule
from strawberry.extensions import SchemaExtension
from strawberry.schema.exceptions import InvalidOperationTypeError
from strawberry.types import get_object_definition

from security.api.fields import PREVIEW, Blocking, Rule, caller_in, caller_of, is_in_event_loop, rules_of
from security.api.limits import Operation, read_operation
from security.api.meter import Meter
from security.api.refusals import logging_only_faults, refusal_for, sendable
from security.errors import Code, UsherError

__all__ = ["Blocking", "Gate", "Rule", "caller_of"]


class _DeclaresRule(ValidationRule):
    def enter_field(self, node: FieldNode, *args: Any) -> None:
        schema, field, name = self.context.schema, self.context.get_field_def(), node.name.value
        is_root = self.context.get_parent_type() in (schema.query_type, schema.mutation_type, schema.subscription_type)
        if is_root and field and not name.startswith("__") and not rules_of(field.extensions["strawberry-definition"]):
            message = _("The field %(name)s declares no rule, so nobody may use it.") % {"name": name}
            self.report_error(refusal_for(UsherError(Code.FORBIDDEN, message)))


class Gate(SchemaExtension):
    """Requires a signed-in user and a rule, applies the limits, and lets only coded errors out."""

    _operation: Operation

    def __new__(cls, **kwargs: Any) -> Self:
        """Strawberry makes one for each operation, and reads from its class whether the hooks are asynchronous."""
        chosen: Any = _AsyncGate if cls is Gate and is_in_event_loop() else cls
        return super().__new__(chosen)

    def on_operation(self) -> Any:
        with self._masking():
            self._admit()
            with self._meter.measuring():
                yield

    def on_parse(self) -> Iterator[None]:
        context = self.execution_context
        try:
            self._operation = read_operation(context.query or "", context.operation_name)
        except GraphQLError as error:
            raise sendable(error) from None
        context.graphql_document = self._operation.document
        yield

    def on_validate(self) -> Any:
        self._pay()  # First, because validating a hostile query takes time too.
        with self._validating_once():
            yield

    @property
    def _meter(self) -> Meter:
        return Meter.of(caller_in(self.execution_context.context))

    def _admit(self) -> None:
        """Before parsing, so that a stranger costs nothing and learns nothing of the schema."""
        context = self.execution_context
        context.validation_rules += (_DeclaresRule,)
        caller_in(context.context).require_sign_in()
        if not context.query:
            raise UsherError(Code.BAD_INPUT, _("The request has no query."))

    @contextmanager
    def _masking(self) -> Iterator[None]:
        try:
            with logging_only_faults():
                yield
        except InvalidOperationTypeError:
            raise  # A mutation sent with GET, which the view answers with an HTTP status.
        except Exception as error:
            raise refusal_for(error) from None
        if (result := self.execution_context.result) and result.errors:
            result.errors = [sendable(error) for error in result.errors]

    @contextmanager
    def _validating_once(self) -> Iterator[None]:
        context = self.execution_context
        validator = (context.schema, context.validation_rules)
        if self._operation.validated_by == validator and context.pre_execution_errors is None:
            context.pre_execution_errors = []  # To Strawberry, validation has run.
        yield
        if context.pre_execution_errors:
            context.pre_execution_errors = [sendable(error) for error in context.pre_execution_errors]
        else:
            self._operation.validated_by = validator

    def _pay(self) -> None:
        context, operation = self.execution_context, self._operation
        root = get_object_definition(getattr(context.schema, context.operation_type.value))
        costly = [
            field
            for field in operation.root_fields
            if root
            and any(rule.is_costly for rule in rules_of(context.schema.get_field_for_type(field.name.value, root.name)))
        ]
        previews = sum(operation.argument(field, PREVIEW, context.variables) is True for field in costly)
        self._meter.pay(costly_fields=len(costly), previews=previews)


class _AsyncGate(Gate):
    """The event loop's time is not one request's, so here each field measures its own work."""

    async def on_operation(self) -> AsyncIterator[None]:
        with self._masking():
            await sync_to_async(self._admit)()
            yield

    async def on_validate(self) -> AsyncIterator[None]:
        await sync_to_async(self._pay)()
        with self._validating_once():
            yield
