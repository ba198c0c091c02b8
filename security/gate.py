"""The gate that every GraphQL operation passes, and the rule that every root field declares."""

from collections.abc import Callable, Iterator
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from graphql import FieldNode, GraphQLError, ValidationRule
from strawberry import Info
from strawberry.extensions import FieldExtension, SchemaExtension
from strawberry.schema.exceptions import InvalidOperationTypeError
from strawberry.types import get_object_definition
from strawberry.types.field import StrawberryField

from security.api.limits import Operation, read_operation
from security.api.meter import Meter
from security.api.refusals import forbidden, logging_only_faults, refusal_for, sendable
from security.caller import Caller
from security.errors import Code, UsherError

__all__ = ["Gate", "Rule", "caller_of"]

PREVIEW = "preview"
"""A costly field whose argument of this name is true counts against the rate for previews."""


def caller_of(info: Info) -> Caller:
    return _caller(info.context)


def _caller(context: Any) -> Caller:
    request: HttpRequest = context["request"] if isinstance(context, dict) else getattr(context, "request", context)
    return Caller.of(request)


class Rule(FieldExtension):
    """Who may use a root field, and at what cost. It travels with the field, so it holds in a host's schema too."""

    def __init__(self, permission: str | None = None, *, is_costly: bool = False) -> None:
        self.permission = permission
        self.is_costly = is_costly
        """Whether the field resolves a sentence, runs a function or calls a model."""

    def resolve(self, next_: Callable[..., Any], source: Any, info: Info, **kwargs: Any) -> Any:
        try:
            caller = caller_of(info)
            caller.require_sign_in()
            meter = Meter.of(caller)
            with meter.measuring():
                meter.use(is_costly=self.is_costly, is_preview=kwargs.get(PREVIEW) is True)
                if self.permission and not caller.holds(self.permission):
                    raise forbidden()
                return next_(source, info, **kwargs)
        except Exception as error:
            raise refusal_for(error) from None


def _rules(field: StrawberryField | None) -> list[Rule]:
    return [extension for extension in field.extensions if isinstance(extension, Rule)] if field else []


class _DeclaresRule(ValidationRule):
    def enter_field(self, node: FieldNode, *args: Any) -> None:
        schema, field, name = self.context.schema, self.context.get_field_def(), node.name.value
        is_root = self.context.get_parent_type() in (schema.query_type, schema.mutation_type, schema.subscription_type)
        if is_root and field and not name.startswith("__") and not _rules(field.extensions["strawberry-definition"]):
            message = _("The field %(name)s declares no rule, so nobody may use it.") % {"name": name}
            self.report_error(refusal_for(UsherError(Code.FORBIDDEN, message)))


class Gate(SchemaExtension):
    """Requires a signed-in user and a rule, applies the limits, and lets only coded errors out."""

    _operation: Operation

    def on_operation(self) -> Iterator[None]:
        context = self.execution_context
        context.validation_rules += (_DeclaresRule,)
        try:
            # Before parsing, so that a stranger costs nothing and learns nothing of the schema.
            caller = _caller(context.context)
            caller.require_sign_in()
            if not context.query:
                raise UsherError(Code.BAD_INPUT, _("The request has no query."))
            with logging_only_faults(), Meter.of(caller).measuring():
                yield
        except InvalidOperationTypeError:
            raise  # A mutation sent with GET, which the view answers with an HTTP status.
        except Exception as error:
            raise refusal_for(error) from None
        if context.result and context.result.errors:
            context.result.errors = [sendable(error) for error in context.result.errors]

    def on_parse(self) -> Iterator[None]:
        context = self.execution_context
        try:
            self._operation = read_operation(context.query or "", context.operation_name)
        except GraphQLError as error:
            raise sendable(error) from None
        context.graphql_document = self._operation.document
        yield

    def on_validate(self) -> Iterator[None]:
        context = self.execution_context
        self._pay()  # First, because validating a hostile query takes time too.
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
            and any(rule.is_costly for rule in _rules(context.schema.get_field_for_type(field.name.value, root.name)))
        ]
        previews = sum(operation.argument(field, PREVIEW, context.variables) is True for field in costly)
        Meter.of(_caller(context.context)).pay(costly_fields=len(costly), previews=previews)
